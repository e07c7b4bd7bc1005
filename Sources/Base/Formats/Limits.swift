/// The largest inputs that tickline accepts. Each is far above real use, and the manual states them all.
package enum Limits {
    package static let symbolLength: Int = 32
    /// Favorites, or names in one `--symbols`.
    package static let symbols: Int = 2_000
    package static let cachedQuotes: Int = 10_000
    /// Characters kept of a name, and allowed in a label, separator or template.
    package static let textLength: Int = 200
    package static let commandBytes: Int = 4_000
    /// Arrays and objects within one another, in JSON.
    package static let nesting: Int = 32
    package static let feedLineBytes: Int = 1 << 20
    package static let holdingsRows: Int = 2_000
    package static let alerts: Int = 200
    /// Alerts that have fired, and have yet to be delivered.
    package static let waitingNotices: Int = 10_000
    /// Settings, favorites, holdings, alerts and keys.
    package static let userFileBytes: Int = 1 << 20
    package static let cacheBytes: Int = 16 << 20
    package static let ledgerBytes: Int = 64 << 20
    package static let logBytes: Int = 64_000
    package static let replyBytes: Int = 4 << 20
    /// One message of the stream, or the headers that open it.
    package static let streamMessageBytes: Int = 64 << 10
    package static let importBytes: Int = 4 << 20
    /// Lines of an imported file that are not empty, or entries of an imported list.
    package static let importRows: Int = 20_000
    package static let importColumns: Int = 500
    /// ISINs, bare symbols and names that one import searches for.
    package static let importSearches: Int = 400
    /// Cells, in `--width`.
    package static let width: Int = 10_000
}
