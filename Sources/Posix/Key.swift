import Formats

/// A key press.
package enum Key: Equatable, Sendable {
    case up, down, left, right, pageUp, pageDown, enter, escape, backspace, tab
    case character(Character)

    /// The keys in what a terminal sent. Sequences that mean nothing here are dropped whole.
    package static func keys(in bytes: [UInt8]) -> [Key] {
        var keys: [Key] = []
        var rest = String(decoding: bytes, as: UTF8.self).unicodeScalars[...]
        while let scalar = rest.popFirst() {
            switch scalar {
            case "\u{1B}" where rest.first == "[" || rest.first == "O":
                let parameters = rest.dropFirst().prefix { $0.value < 0x40 }
                rest = rest.dropFirst(1 + parameters.count)
                let names: [String: Key] = [
                    "A": .up, "B": .down, "C": .right, "D": .left, "5~": .pageUp, "6~": .pageDown,
                ]
                if let final = rest.popFirst(),
                    let key = names[String(final)] ?? names[String(parameters) + String(final)]
                {
                    keys.append(key)
                }
            case "\u{1B}": keys.append(.escape)
            case "\r", "\n": keys.append(.enter)
            case "\t": keys.append(.tab)
            case "\u{7F}", "\u{8}": keys.append(.backspace)
            default: if !scalar.isControl { keys.append(.character(Character(scalar))) }
            }
        }
        return keys
    }
}
