/// A file's text, however an editor saved it, and the means to save it again the same way.
package struct TextFile: Sendable {
    package enum Encoding: Equatable, Sendable {
        case utf8, latin1
        case utf16(isBigEndian: Bool)

        /// Tells UTF-16 by its byte-order mark, or by the zero half of a first ASCII character.
        package init(detectingIn bytes: [UInt8]) {
            guard bytes.count >= 2 else {
                self = .utf8
                return
            }
            switch (bytes[0], bytes[1]) {
            case (0xFF, 0xFE), (1..., 0): self = .utf16(isBigEndian: false)
            case (0xFE, 0xFF), (0, 1...): self = .utf16(isBigEndian: true)
            default: self = .utf8
            }
        }

        package func decode(_ bytes: ArraySlice<UInt8>) -> String {
            switch self {
            case .utf8: return String(decoding: bytes, as: UTF8.self)
            case .latin1: return String(decoding: bytes.map(UInt16.init), as: UTF16.self)
            case .utf16(let isBigEndian):
                let units = stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).map { index in
                    let unit = UInt16(bytes[index]) | UInt16(bytes[index + 1]) << 8
                    return isBigEndian ? unit.byteSwapped : unit
                }
                return String(decoding: units, as: UTF16.self)
            }
        }

        package func encode(_ text: String) -> [UInt8] {
            switch self {
            case .utf8: Array(text.utf8)
            case .latin1: text.unicodeScalars.map { UInt8(exactly: $0.value) ?? UInt8(ascii: "?") }
            case .utf16(let isBigEndian):
                text.utf16.flatMap { unit in
                    let halves = [UInt8(unit & 0xFF), UInt8(unit >> 8)]
                    return isBigEndian ? halves.reversed() : halves
                }
            }
        }
    }

    /// The lines, without their endings.
    package var lines: [String] = []
    private var encoding: Encoding
    private var hasByteOrderMark = false
    private var lineEnding = "\n"

    package init(_ bytes: [UInt8]) {
        encoding = Encoding(detectingIn: bytes)
        var text = encoding.decode(bytes[...])
        // Latin-1 maps every byte, so text in any old code page survives being saved again.
        if encoding == .utf8, !text.utf8.elementsEqual(bytes) {
            encoding = .latin1
            hasByteOrderMark = bytes.starts(with: [0xEF, 0xBB, 0xBF])
            text = encoding.decode(bytes.dropFirst(hasByteOrderMark ? 3 : 0))
        } else if text.unicodeScalars.first == "\u{FEFF}" {
            hasByteOrderMark = true
            text.unicodeScalars.removeFirst()
        }
        let utf8 = Array(text.utf8)
        var start = 0
        for (index, byte) in utf8.enumerated() where byte == 10 || byte == 13 {
            if byte == 13 { lineEnding = "\r\n" }
            let endsCRLF = byte == 10 && index > 0 && utf8[index - 1] == 13
            if !endsCRLF { lines.append(String(decoding: utf8[start..<index], as: UTF8.self)) }
            start = index + 1
        }
        if start < utf8.count { lines.append(String(decoding: utf8[start...], as: UTF8.self)) }
    }

    package var text: String { lines.joined(by: "\n") }

    package var bytes: [UInt8] {
        let mark = hasByteOrderMark ? (encoding == .latin1 ? .utf8 : encoding).encode("\u{FEFF}") : []
        return mark + encoding.encode(lines.map { $0 + lineEnding }.joined())
    }
}
