import Formats
import Line
import Prices
import Snapshot
import Store

/// The symbols that the line shows: those named, or the favorites.
struct SymbolSelection {
    private(set) var symbols: [Symbol]
    /// With a group, the favorites of the others too.
    private(set) var allSymbols: [Symbol]
    private(set) var groups: [Frame.Group] = []
    private(set) var warnings: [Problem] = []
    /// Why the favorites could not be read.
    private(set) var fault: Problem?

    init(_ request: LineRequest, _ inputs: Inputs) {
        symbols = request.symbols ?? []
        allSymbols = symbols
        guard request.symbols == nil else { return }
        do { try readFavorites(in: request.group, from: inputs) } catch { fault = error }
    }

    private mutating func readFavorites(in group: String?, from inputs: Inputs) throws(Problem) {
        let source = inputs.world.home.favoritesFile
        guard source.file.path != nil else {
            throw source.file.fault("cannot be found, since HOME is not set")
        }
        let favorites = try inputs.favorites.get()
        warnings = source.warnings(for: favorites)
        if let group, !favorites.has(group: group) {
            let hint = Spelling.hint(for: group, among: favorites.groups)
            throw source.file.fault("there is no group \(group.quoted)\(hint)")
        }
        symbols = favorites.symbols(in: group)
        allSymbols = group == nil ? symbols : favorites.symbols()
        guard group == nil, !favorites.groups.isEmpty else { return }
        groups = favorites.sections.map { Frame.Group(name: $0.group ?? "", symbols: $0.symbols) }
    }
}
