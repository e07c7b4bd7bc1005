import Formats

/// Turns what a terminal sends into keys. A sequence or a paste may come in several parts.
package struct KeyDecoder {
    private static let escape: UInt8 = 0x1B
    private static let pasteEnd = Array("\u{1B}[201~".utf8)
    /// Far more than a field holds. The rest of a paste is dropped.
    private static let pasteBytes = 1_024

    private var unread: ArraySlice<UInt8> = []
    /// Set between the marks that a terminal puts around a paste.
    private var pasted: [UInt8]?

    package init() {}

    /// Sequences that mean nothing here are dropped whole.
    package mutating func keys(adding bytes: [UInt8]) -> [Key] {
        unread = Array(unread + bytes)[...]
        var keys: [Key] = []
        while !unread.isEmpty, let more = pasted == nil ? nextKeys() : restOfPaste() { keys += more }
        return keys
    }

    /// Nil if a sequence is incomplete, so that more bytes must come first. The methods below use nil in the same way.
    private mutating func nextKeys() -> [Key]? {
        guard unread.first == Self.escape else {
            let text = unread.prefix { $0 != Self.escape }
            unread = unread.dropFirst(text.count)
            return Self.keys(typedAs: String(decoding: text, as: UTF8.self))
        }
        guard let kind = unread.dropFirst().first, "[O".utf8.contains(kind) else {
            unread = unread.dropFirst()
            return [.escape]
        }
        let parameters = unread.dropFirst(2).prefix(32).prefix { (0x20..<0x40).contains($0) }
        guard let final = unread.dropFirst(2 + parameters.count).first else { return nil }
        let numbers = String(decoding: parameters, as: UTF8.self).pieces { !$0.isASCIIDigit }.compactMap { Int($0) }
        if final == UInt8(ascii: "M"), parameters.isEmpty, kind == UInt8(ascii: "[") { return oldMouseReport() }
        unread = unread.dropFirst(2 + parameters.count + (final == Self.escape ? 0 : 1))
        // `ESC [ 200 ~` is the mark that opens a paste.
        if final == UInt8(ascii: "~"), numbers == [200] { pasted = [] }
        return Self.key(ending: Unicode.Scalar(final), numbers: numbers).map { [$0] } ?? []
    }

    private static func key(ending final: Unicode.Scalar, numbers: [Int]) -> Key? {
        switch (final, numbers.first) {
        case ("A", _): .up
        case ("B", _): .down
        case ("C", _): .right
        case ("D", _): .left
        // xterm sends letters, and tmux and rxvt each their own numbers.
        case ("H", _), ("~", 1), ("~", 7): .home
        case ("F", _), ("~", 4), ("~", 8): .end
        case ("~", 5): .pageUp
        case ("~", 6): .pageDown
        case ("M", _): mouse(numbers)
        default: nil
        }
    }

    /// A terminal without SGR mouse reports sends three bare bytes, which may look like letters.
    private mutating func oldMouseReport() -> [Key]? {
        guard unread.count >= 6 else { return nil }
        defer { unread = unread.dropFirst(6) }
        return Self.mouse(unread.dropFirst(3).prefix(3).map { Int($0) - 32 }).map { [$0] } ?? []
    }

    /// `numbers` are the button, the column and the row.
    private static func mouse(_ numbers: [Int]) -> Key? {
        guard numbers.count == 3 else { return nil }
        return [0: .click(column: numbers[1] - 1, row: numbers[2] - 1), 64: .wheelUp, 65: .wheelDown][numbers[0]]
    }

    private mutating func restOfPaste() -> [Key]? {
        let end = unread.indices.first { unread[$0...].starts(with: Self.pasteEnd) }
        // The start of the closing mark may be among the last bytes.
        let part = end.map { unread[..<$0] } ?? unread.dropLast(Self.pasteEnd.count)
        let text = Array(((pasted ?? []) + part).prefix(Self.pasteBytes))
        unread = unread.dropFirst(part.count + (end == nil ? 0 : Self.pasteEnd.count))
        pasted = end == nil ? text : nil
        return end == nil ? nil : [Self.paste(String(decoding: text, as: UTF8.self))]
    }

    /// Not every terminal marks a paste, so three letters that arrive at once, or two with a control character such as
    /// Return, count as a paste. The same letter repeated is a key held down.
    private static func keys(typedAs text: String) -> [Key] {
        let letters = text.unicodeScalars.filter { !$0.isControl }
        let isLong = letters.count >= 3 || (letters.count == 2 && text.unicodeScalars.count > 2)
        guard !isLong || letters.allSatisfy({ $0 == letters.first }) else { return [paste(text)] }
        return text.unicodeScalars.compactMap { scalar in
            switch scalar {
            case "\r", "\n": .enter
            case "\t": .tab
            case "\u{7F}", "\u{8}": .backspace
            default: scalar.isControl ? nil : .character(Character(scalar))
            }
        }
    }

    private static func paste(_ text: String) -> Key {
        .paste(text.trimmed.escaping { $0 == "\r" ? " " : nil }.printable)
    }
}

/// Something that the user did at a terminal.
package enum Key: Equatable, Sendable {
    case up, down, left, right, pageUp, pageDown, home, end, enter, escape, backspace, tab
    case wheelUp, wheelDown
    /// Counting from 0.
    case click(column: Int, row: Int)
    case character(Character)
    /// Pasted text, made into one line. Its letters must never act as keys.
    case paste(String)

    /// What the key would add to a text field.
    package var text: String? {
        switch self {
        case .character(let character): String(character)
        case .paste(let text): text
        default: nil
        }
    }
}
