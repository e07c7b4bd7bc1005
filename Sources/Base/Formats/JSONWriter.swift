extension JSON {
    /// The value on one line, with every control character escaped.
    package var text: String {
        var output: [UInt8] = []
        output.reserveCapacity(1_024)
        write(to: &output)
        return String(decoding: output, as: UTF8.self)
    }

    private func write(to output: inout [UInt8]) {
        switch self {
        case .null: output += "null".utf8
        case .bool(let flag): output += (flag ? "true" : "false").utf8
        case .number(let digits): output += digits.utf8
        case .string(let text): Self.write(text, to: &output)
        case .array(let elements):
            output.append(UInt8(ascii: "["))
            for index in elements.indices {
                if index > 0 { output.append(UInt8(ascii: ",")) }
                elements[index].write(to: &output)
            }
            output.append(UInt8(ascii: "]"))
        case .object(let members):
            output.append(UInt8(ascii: "{"))
            for index in members.indices {
                if index > 0 { output.append(UInt8(ascii: ",")) }
                Self.write(members[index].key, to: &output)
                output.append(UInt8(ascii: ":"))
                members[index].value.write(to: &output)
            }
            output.append(UInt8(ascii: "}"))
        }
    }

    private static func write(_ text: String, to output: inout [UInt8]) {
        output.append(UInt8(ascii: "\""))
        text.withBytes { bytes in
            var kept = 0
            for index in bytes.indices where mayNeedEscape(bytes[index]) {
                let (scalar, length) = Unicode.Scalar.first(in: bytes, at: index)
                guard let escaped = escape(scalar) else { continue }
                output += UnsafeBufferPointer(rebasing: bytes[kept..<index])
                output += escaped.utf8
                kept = index + length
            }
            output += UnsafeBufferPointer(rebasing: bytes[kept...])
        }
        output.append(UInt8(ascii: "\""))
    }

    /// False for most of ASCII, and for the bytes that continue a character.
    private static func mayNeedEscape(_ byte: UInt8) -> Bool {
        byte < 0x20 || byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\") || byte == 0x7F || byte >= 0xC0
    }

    private static func escape(_ scalar: Unicode.Scalar) -> String? {
        switch scalar {
        case "\"": #"\""#
        case "\\": #"\\"#
        case "\n": #"\n"#
        default: scalar.isControl ? #"\u"# + String(scalar.value, radix: 16).zeroPadded(to: 4) : nil
        }
    }
}
