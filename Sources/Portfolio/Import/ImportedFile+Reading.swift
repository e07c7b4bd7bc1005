import Formats

extension ImportedFile {
    package init(_ bytes: [UInt8]) throws(Refusal) {
        guard bytes.count <= Limits.importBytes else {
            throw Refusal(
                line: nil, cause: "it is larger than \(Limits.importBytes >> 20) MB", nextStep: Refusal.whatIsRead)
        }
        let file = TextFile(bytes)
        try Self.refuseBinary(bytes, decoded: file)
        guard file.lines.count(where: { !$0.isEmpty }) <= Limits.importRows else { throw .tooManyRows }
        self = try Self.read(file)
        if items.isEmpty, cash.isEmpty, skipped.isEmpty {
            throw Refusal(line: nil, cause: "it has no symbols", nextStep: Refusal.whatIsRead)
        }
    }

    private static func read(_ file: TextFile) throws(Refusal) -> ImportedFile {
        let opening = file.lines.lazy.compactMap(\.trimmed.unicodeScalars.first).first
        if opening == "[" || opening == "{" { return try ListReader.read(json: file) }
        if opening == "<" { throw Refusal(line: nil, cause: "it is HTML or XML", nextStep: Refusal.whatIsRead) }
        if let sheet = try Sheet(lines: file.lines) { return try sheet.read() }
        try refuseYAML(file.lines)
        return try ListReader.read(lines: file.lines)
    }

    private static func refuseBinary(_ bytes: [UInt8], decoded file: TextFile) throws(Refusal) {
        let (zip, oldExcel): ([UInt8], [UInt8]) = ([0x50, 0x4B, 3, 4], [0xD0, 0xCF, 0x11, 0xE0])
        if bytes.starts(with: zip) || bytes.starts(with: oldExcel) {
            throw Refusal(
                line: nil, cause: "it is a workbook or an archive, not text",
                nextStep: "save the sheet as CSV, and import that")
        }
        if bytes.starts(with: "%PDF-".utf8) {
            throw Refusal(line: nil, cause: "it is a PDF", nextStep: Refusal.whatIsRead)
        }
        if file.lines.contains(where: { $0.utf8.contains(0) }) {
            throw Refusal(line: nil, cause: "it is not text", nextStep: Refusal.whatIsRead)
        }
    }

    private static func refuseYAML(_ lines: [String]) throws(Refusal) {
        let keys = ["watchlist:", "lots:", "groups:", "symbols:", "portfolio:"]
        guard let index = lines.firstIndex(where: { line in keys.contains(where: line.hasPrefix) }) else { return }
        throw Refusal(
            line: index + 1, cause: "it is YAML, like the settings of ticker and tickrs, which are not read",
            nextStep: Refusal.whatIsRead)
    }
}
