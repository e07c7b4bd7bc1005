import Formats
import Store

/// Reads `config.jsonc`, which tickline never writes.
package struct SettingsFile: Sendable {
    package var settings: Settings
    package let warnings: [Problem]
    /// Set if the file is broken, in which case `settings` are the defaults.
    package let fault: Problem?
    /// Whether the file is missing or empty.
    package private(set) var isBlank: Bool = false

    package static func file(in home: Home) -> StoredFile { home.file("config.jsonc", in: .config) }

    package init(home: Home) {
        do {
            let file = Self.file(in: home)
            let bytes = try file.contents() ?? []
            isBlank = bytes.isEmpty
            (settings, warnings) = bytes.isEmpty ? (Settings(), []) : try Self.read(bytes, of: file)
            fault = nil
        } catch {
            settings = Settings()
            warnings = []
            fault = error
        }
    }

    private static func read(_ bytes: [UInt8], of file: StoredFile) throws(Problem) -> (
        settings: Settings, warnings: [Problem]
    ) {
        let document: JSON
        do { document = try JSON(parsing: TextFile(bytes).text, dialect: .relaxed) } catch { throw file.fault(error) }
        let root = SettingsReader()
        let settings = Settings(root.reader(of: JSON.Member("the settings", document, line: 1)) ?? root)
        if let first = root.faults.inLineOrder.first { throw file.fault(first) }
        let warnings = root.warnings
        return (settings, warnings.isEmpty ? [] : warnings.inLineOrder.map(file.fault))
    }
}
