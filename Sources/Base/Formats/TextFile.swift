/// A file's text, however an editor saved it. It is written back as UTF-8, with CRLF endings if it had any CR.
package struct TextFile: Sendable {
    enum Encoding: Equatable {
        case utf8
        case utf16(isBigEndian: Bool)

        /// Tells UTF-16 by its byte-order mark, or by the zero half of a first ASCII character.
        init(detectingIn bytes: [UInt8]) {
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

        func decode(_ bytes: ArraySlice<UInt8>) -> String {
            guard case .utf16(let isBigEndian) = self else { return String(decoding: bytes, as: UTF8.self) }
            let units = stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).map { index in
                let unit = UInt16(bytes[index]) | UInt16(bytes[index + 1]) << 8
                return isBigEndian ? unit.byteSwapped : unit
            }
            return String(decoding: units, as: UTF16.self)
        }

        func bytes(ofASCII byte: UInt8) -> [UInt8] {
            guard case .utf16(let isBigEndian) = self else { return [byte] }
            return isBigEndian ? [0, byte] : [byte, 0]
        }
    }

    /// The lines, without their endings.
    package var lines: [String] = []
    private var lineEnding: String = "\n"

    package init() {}

    package init(_ saved: [UInt8]) {
        self.init()
        let encoding = Encoding(detectingIn: saved)
        let bytes = encoding == .utf8 ? saved : Array(encoding.decode(saved[...]).utf8)
        var start = bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0
        for index in bytes.indices where bytes[index] == 10 || bytes[index] == 13 {
            if bytes[index] == 13 { lineEnding = "\r\n" }
            let endsCRLF = bytes[index] == 10 && index > 0 && bytes[index - 1] == 13
            if !endsCRLF { lines.append(Self.line(bytes[start..<index])) }
            start = index + 1
        }
        if start < bytes.count { lines.append(Self.line(bytes[start...])) }
    }

    /// What is not UTF-8 is taken as Latin-1, which has a letter for every byte.
    private static func line(_ bytes: ArraySlice<UInt8>) -> String {
        let text = String(decoding: bytes, as: UTF8.self)
        return text.isASCII || text.utf8.elementsEqual(bytes)
            ? text : String(decoding: bytes.map(UInt16.init), as: UTF16.self)
    }

    package var text: String { lines.joined(by: "\n") }

    package var bytes: [UInt8] { lines.isEmpty ? [] : Array((lines.joined(by: lineEnding) + lineEnding).utf8) }
}
