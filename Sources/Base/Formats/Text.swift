extension Unicode.Scalar {
    @inlinable package var isASCIIDigit: Bool { value &- 48 < 10 }
    @inlinable package var isASCIILetter: Bool { (value | 32) &- 97 < 26 }
    @inlinable package var isASCIIAlphanumeric: Bool { isASCIIDigit || isASCIILetter }

    /// The scalar that starts at `index` in valid UTF-8, and how many bytes it takes.
    @inlinable package static func first(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> (
        scalar: Self, length: Int
    ) {
        let lead = bytes[index]
        if lead < 0x80 { return (Unicode.Scalar(lead), 1) }
        var rest = bytes[index...].makeIterator()
        var parser = UTF8.ForwardParser()
        guard case .valid(let encoded) = parser.parseScalar(from: &rest) else { return ("\u{FFFD}", 1) }
        return (UTF8.decode(encoded), encoded.count)
    }

    /// Whether it commands a terminal, breaks a line, reorders its neighbours or is illegal in markup.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x61C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF, 0xFFFE, 0xFFFF:
            true
        default: false
        }
    }
}

extension String {
    /// Gives `body` the UTF-8 without copying it. Scanning that is several times faster than scanning `utf8`.
    @inlinable package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        var text = self
        return text.withUTF8(body)
    }

    /// The text with each scalar replaced for which `replacement` gives something.
    @inlinable package func escaping(_ replacement: (Unicode.Scalar) -> String?) -> String {
        withBytes { bytes in
            var output: String?
            var kept = 0
            var index = 0
            while index < bytes.count {
                let (scalar, length) = Unicode.Scalar.first(in: bytes, at: index)
                if let text = replacement(scalar) {
                    if output == nil { output = "" }
                    output? +=
                        String(decoding: UnsafeBufferPointer(rebasing: bytes[kept..<index]), as: UTF8.self) + text
                    kept = index + length
                }
                index += length
            }
            guard let output else { return self }
            return output + String(decoding: UnsafeBufferPointer(rebasing: bytes[kept...]), as: UTF8.self)
        }
    }

    /// The text without control characters; tabs and line breaks become spaces.
    package var printable: String {
        escaping { scalar in
            guard scalar.isControl else { return nil }
            return scalar == "\t" || scalar == "\n" ? " " : ""
        }
    }

    package var isASCII: Bool { withBytes { $0.allSatisfy { $0 < 0x80 } } }

    /// The first `count` scalars. Counting characters would set no limit, since one can hold any number of marks.
    package func limited(to count: Int) -> String { utf8.count <= count ? self : String(unicodeScalars.prefix(count)) }

    /// Somebody's input as it is cited in a message: safe to print, and short.
    package var quoted: String {
        let start = limited(to: 40)
        return "'" + start.escaping { $0.isControl ? "?" : nil } + (start.utf8.count == utf8.count ? "'" : "...'")
    }

    /// Masks every word that has a numeral of any script, for a message that may be on a shared screen.
    package var withoutNumbers: String {
        words.map { $0.unicodeScalars.contains { $0.properties.numericType != nil } ? "***" : $0 }.joined(by: " ")
    }

    /// With a capital at the start and a full stop at the end.
    package var asSentence: String { prefix(1).uppercased() + dropFirst() + "." }

    /// As one word of a command to paste, in quotes if a shell may act on one of its characters.
    package var shellWord: String {
        let isPlain = unicodeScalars.allSatisfy { $0.isASCIIAlphanumeric || ".,-+_=@/".unicodeScalars.contains($0) }
        return isPlain && !isEmpty && !hasPrefix("=") ? self : "'" + escaping { $0 == "'" ? #"'\''"# : nil } + "'"
    }

    package var words: [String] { pieces { $0 == " " || $0 == "\t" || $0 == "\u{A0}" } }

    /// The non-empty runs between separators. Works on scalars, so a combining mark cannot hide a separator.
    package func pieces(separatedBy isSeparator: (Unicode.Scalar) -> Bool) -> [String] {
        withBytes { bytes in
            var pieces: [String] = []
            pieces.reserveCapacity(6)
            var start = 0
            var index = 0
            func endPiece() {
                guard index > start else { return }
                pieces.append(String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<index]), as: UTF8.self))
            }
            while index < bytes.count {
                let (scalar, length) = Unicode.Scalar.first(in: bytes, at: index)
                if isSeparator(scalar) {
                    endPiece()
                    start = index + length
                }
                index += length
            }
            endPiece()
            return pieces
        }
    }

    /// The text on either side of the first `separator`, or nil if there is none.
    package func cut(at separator: Unicode.Scalar) -> (before: String, after: String)? {
        guard let index = unicodeScalars.firstIndex(of: separator) else { return nil }
        return (String(unicodeScalars[..<index]), String(unicodeScalars[unicodeScalars.index(after: index)...]))
    }

    package var trimmed: String {
        var scalars = unicodeScalars[...]
        func isSpace(_ scalar: Unicode.Scalar) -> Bool { scalar.value <= 0x20 || scalar == "\u{A0}" }
        while let first = scalars.first, isSpace(first) { scalars.removeFirst() }
        while let last = scalars.last, isSpace(last) { scalars.removeLast() }
        return String(scalars)
    }

    /// Upper case for A to Z only, which needs none of the Unicode tables.
    package var asciiUppercased: String {
        withBytes { bytes in
            guard bytes.contains(where: { $0 &- 97 < 26 }) else { return self }
            return String(unsafeUninitializedCapacity: bytes.count) { capitals in
                for (index, byte) in bytes.enumerated() { capitals[index] = byte &- 97 < 26 ? byte - 32 : byte }
                return bytes.count
            }
        }
    }

    package func equalsIgnoringCase(_ other: String) -> Bool {
        func folded(_ byte: UInt8) -> UInt8 { byte &- 65 < 26 ? byte | 32 : byte }
        return utf8.count == other.utf8.count && zip(utf8, other.utf8).allSatisfy { folded($0) == folded($1) }
    }

    package func zeroPadded(to length: Int) -> String { String(repeating: "0", count: max(0, length - count)) + self }

    /// The text as one component of a URL's path or query.
    package var percentEncoded: String {
        utf8.map { byte in
            let scalar = Unicode.Scalar(byte)
            return scalar.isASCIIAlphanumeric || "-._~".utf8.contains(byte)
                ? String(scalar) : "%" + String(byte, radix: 16, uppercase: true).zeroPadded(to: 2)
        }.joined()
    }

    /// A hash that, unlike `hashValue`, is the same in every process (FNV-1a). It is not cryptographic.
    package var steadyHash: UInt64 {
        withBytes { $0.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 } }
    }

    /// The steady hash as up to 12 hex digits, for naming or comparing texts.
    package var fingerprint: String {
        let hash = steadyHash
        return String((hash ^ hash >> 48) & 0xFFFF_FFFF_FFFF, radix: 16)
    }
}

extension [String] {
    /// The first five, for a sentence.
    package var firstFew: String { Array(prefix(5)).joined(by: ", ") + (count > 5 ? " and \(count - 5) more" : "") }

    /// Stands in for `joined(separator:)`, whose first use searches every protocol conformance in the executable.
    package func joined(by separator: String) -> String {
        var output = ""
        output.reserveCapacity(reduce(0) { $0 + $1.utf8.count + separator.utf8.count })
        for index in indices {
            if index > 0 { output += separator }
            output += self[index]
        }
        return output
    }
}

/// "1 symbol", "2 symbols".
package func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }
