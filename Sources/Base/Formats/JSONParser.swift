extension JSON {
    package enum Dialect: Sendable {
        case strict
        /// What people type: comments, trailing commas, bare keys and single quotes.
        case relaxed
    }

    package init(parsing bytes: ArraySlice<UInt8>, dialect: Dialect = .strict) throws(Problem) {
        self = try bytes.withUnsafeBufferPointer { buffer throws(Problem) in
            var parser = JSONParser(bytes: buffer, isRelaxed: dialect == .relaxed)
            return try parser.document()
        }
    }

    package init(parsing text: String, dialect: Dialect = .strict) throws(Problem) {
        try self.init(parsing: Array(text.utf8)[...], dialect: dialect)
    }
}

/// Stands in for `JSONDecoder`, which reports no lines and whose first use costs more than a whole drawing.
private struct JSONParser {
    let bytes: UnsafeBufferPointer<UInt8>
    let isRelaxed: Bool
    var index = 0
    var line = 1

    mutating func document() throws(Problem) -> JSON {
        try skipSpace()
        // Settings that are all commented out are no settings.
        if isRelaxed, current == nil { return .object([]) }
        let result = try value(depth: 0)
        try skipSpace()
        guard current == nil else { throw expected("the end") }
        return result
    }

    private var current: Unicode.Scalar? { index < bytes.endIndex ? Unicode.Scalar(bytes[index]) : nil }

    private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
        guard current == scalar else { return false }
        index += 1
        return true
    }

    private func expected(_ what: String) -> Problem {
        let found = String(decoding: bytes[index...].prefix(12).prefix { $0 != 10 }, as: UTF8.self)
        return Problem(line: line, "expected \(what), found \(current == nil ? "the end" : found.quoted)")
    }

    private mutating func value(depth: Int) throws(Problem) -> JSON {
        guard depth < Limits.nesting else { throw Problem(line: line, "nested over \(Limits.nesting) deep") }
        if take("{") { return try object(depth: depth) }
        if take("[") { return try array(depth: depth) }
        if let text = try string() { return .string(text) }
        let start = index
        if skipNumber() { return .number(text(from: start)) }
        index = start
        let word = bareWord()
        switch isRelaxed ? word.lowercased() : word {
        case "true": return .bool(true)
        case "false": return .bool(false)
        case "null": return .null
        default:
            index = start
            throw expected("a value")
        }
    }

    private mutating func object(depth: Int) throws(Problem) -> JSON {
        var members: [JSON.Member] = []
        members.reserveCapacity(16)
        while try hasItem(before: "}", isFirst: members.isEmpty) {
            let keyLine = line
            let quoted = try string()
            let key = quoted ?? (isRelaxed ? bareWord() : "")
            guard quoted != nil || !key.isEmpty else { throw expected("a key in double quotes") }
            try skipSpace()
            guard take(":") else { throw expected("':'") }
            try skipSpace()
            members.append(JSON.Member(key, try value(depth: depth + 1), line: keyLine))
        }
        return .object(members)
    }

    private mutating func array(depth: Int) throws(Problem) -> JSON {
        var elements: [JSON] = []
        while try hasItem(before: "]", isFirst: elements.isEmpty) { elements.append(try value(depth: depth + 1)) }
        return .array(elements)
    }

    /// Moves to the next item of a list, or past its closing bracket.
    private mutating func hasItem(before close: Unicode.Scalar, isFirst: Bool) throws(Problem) -> Bool {
        try skipSpace()
        if take(close) { return false }
        if isFirst { return true }
        guard take(",") else { throw expected("',' or '\(close)'") }
        try skipSpace()
        return !(isRelaxed && take(close))
    }

    private mutating func bareWord() -> String {
        let start = index
        while let next = current, next.isASCIIAlphanumeric || next == "-" || next == "." || next == "+" || next == "_" {
            index += 1
        }
        return text(from: start)
    }

    private mutating func skipNumber() -> Bool {
        _ = take("-")
        guard skipDigits(), !take(".") || skipDigits() else { return false }
        guard take("e") || take("E") else { return true }
        _ = take("-") || take("+")
        return skipDigits()
    }

    private mutating func skipDigits() -> Bool {
        let start = index
        while current?.isASCIIDigit == true { index += 1 }
        return index > start
    }

    private func text(from start: Int) -> String {
        String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<index]), as: UTF8.self)
    }

    /// The string that starts here, or nil if none does.
    private mutating func string() throws(Problem) -> String? {
        guard let quote = current, take("\"") || (isRelaxed && take("'")) else { return nil }
        var text = ""
        while true {
            let start = index
            while let next = current, next != quote, next != "\\", next != "\n" { index += 1 }
            text = text.isEmpty ? self.text(from: start) : text + self.text(from: start)
            if take(quote) { return text }
            guard take("\\") else { throw Problem(line: line, "a string has no closing quote") }
            text += try escape()
        }
    }

    private mutating func escape() throws(Problem) -> String {
        guard let letter = current else { throw expected("an escape") }
        index += 1
        switch letter {
        case "\"", "'", "\\", "/": return String(letter)
        case "b": return "\u{8}"
        case "f": return "\u{C}"
        case "n": return "\n"
        case "r": return "\r"
        case "t": return "\t"
        case "u":
            var units = [try codeUnit()]
            if UTF16.isLeadSurrogate(units[0]), bytes[index...].starts(with: "\\u".utf8) {
                index += 2
                units.append(try codeUnit())
            }
            return String(decoding: units, as: UTF16.self)
        default: throw Problem(line: line, "unknown escape in a string; write a backslash as \\\\")
        }
    }

    private mutating func codeUnit() throws(Problem) -> UInt16 {
        let digits = bytes[index...].prefix(4).prefix { Unicode.Scalar($0).isASCIIAlphanumeric }
        guard digits.count == 4, let unit = UInt16(String(decoding: digits, as: UTF8.self), radix: 16) else {
            throw expected("four hex digits")
        }
        index += 4
        return unit
    }

    private mutating func skipSpace() throws(Problem) {
        while true {
            if take("\n") {
                line += 1
            } else if isRelaxed, take("/") {
                try skipComment()
            } else if !(take(" ") || take("\t") || take("\r")) {
                return
            }
        }
    }

    private mutating func skipComment() throws(Problem) {
        if take("/") {
            while let next = current, next != "\n" { index += 1 }
            return
        }
        guard take("*") else { throw expected("a comment after '/'") }
        let firstLine = line
        while let next = current {
            index += 1
            if next == "\n" { line += 1 }
            if next == "*", take("/") { return }
        }
        throw Problem(line: firstLine, "a comment has no closing */")
    }
}
