import Formats

extension ImportedFile {
    package init(_ bytes: [UInt8]) throws(Problem) {
        guard bytes.count <= Limits.importBytes else {
            throw .unsupported("it is larger than \(Limits.importBytes >> 20) MB")
        }
        let file = TextFile(bytes)
        try Self.refuseBinary(bytes, decoded: file)
        guard file.lines.count(where: { !$0.isEmpty }) <= Limits.importRows else { throw .tooManyRows }
        self = try Self.read(file)
        if items.isEmpty, cash.isEmpty, skipped.isEmpty { throw .unsupported("it has no symbols") }
    }

    private static func read(_ file: TextFile) throws(Problem) -> ImportedFile {
        let opening = file.lines.lazy.compactMap(\.trimmed.unicodeScalars.first).first
        if opening == "[" || opening == "{" { return try ListReader.read(json: file) }
        if opening == "<" { throw .unsupported("it is HTML or XML") }
        if let sheet = try Sheet(lines: file.lines) { return try sheet.read() }
        try refuseYAML(file.lines)
        return try ListReader.read(lines: file.lines)
    }

    private static func refuseBinary(_ bytes: [UInt8], decoded file: TextFile) throws(Problem) {
        let (zip, oldExcel): ([UInt8], [UInt8]) = ([0x50, 0x4B, 3, 4], [0xD0, 0xCF, 0x11, 0xE0])
        if bytes.starts(with: zip) || bytes.starts(with: oldExcel) {
            throw Problem("it is a workbook or an archive, not text", remedy: "save the sheet as CSV, and import that")
        }
        if bytes.starts(with: "%PDF-".utf8) { throw .unsupported("it is a PDF") }
        if file.lines.contains(where: { $0.utf8.contains(0) }) { throw .unsupported("it is not text") }
    }

    private static func refuseYAML(_ lines: [String]) throws(Problem) {
        let keys = ["watchlist:", "lots:", "groups:", "symbols:", "portfolio:"]
        guard let index = lines.firstIndex(where: { line in keys.contains(where: line.hasPrefix) }) else { return }
        throw .unsupported("it is YAML, like the settings of ticker and tickrs, which are not read", line: index + 1)
    }
}
