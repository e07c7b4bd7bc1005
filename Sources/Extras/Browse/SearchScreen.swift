import Formats
import Posix
import Prices
import Providers
import Research
import Spans
import Store
import Views

/// Searches as the user types.
final class SearchScreen: Screen {
    private static let shortestQuery = 3
    /// How long the keys must rest before a search is sent.
    private static let pauseSeconds = 0.3

    let keyHints = ["↑↓ select", "Enter show", "Esc back", "Ctrl-C quit"]
    let takesText = true

    private unowned let browser: Browser
    private var text: String
    private var lastKeyTime = Clock.uptime
    private var asked = ""
    private var answer: (query: String, finding: Finding<[SearchResult]>)?
    /// Nil until an arrow is pressed, so that Enter never opens a listing that nobody chose.
    private var selection: Selection?

    init(_ browser: Browser, text: String = "") {
        self.browser = browser
        self.text = text.limited(to: Limits.textLength)
    }

    private var query: String { text.trimmed.count >= Self.shortestQuery ? text.trimmed : "" }
    private var results: [SearchResult] { query.isEmpty ? [] : answer?.finding.value ?? [] }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        var status = ""
        if query.isEmpty {
            status = "Type \(Self.shortestQuery) letters of a name, or a symbol and Enter. On its page, f adds it"
        } else if answer?.query != query {
            status = "Searching" + viewport.glyphs.ellipsis
        } else if results.isEmpty {
            status = answer?.finding.problem ?? "No matches"
        }
        let rows = SearchView(results, favorites: browser.favorites.symbols()).lines(on: viewport.inset)
        let head = [[Span("Search: ", .accent), Span(text), Span("_", .muted)], [Span(status, .muted)]]
        let row = selection.map { head.count + $0.index } ?? 0
        return (head + viewport.marking(rows, selected: selection?.index), row..<row + 1)
    }

    func upkeep() {
        let query = query
        guard !query.isEmpty, query != asked, Clock.uptime - lastKeyTime >= Self.pauseSeconds else { return }
        asked = query
        let researcher = browser.fetcher.researcher
        browser.background.start({ researcher.search(query) }) { [self] finding in
            // A slow answer to an earlier query must not replace a later one.
            guard query == asked else { return }
            answer = (query, finding)
            selection = nil
        }
    }

    func handle(_ key: Key) -> Bool {
        switch key {
        case .character, .paste: edit { $0 = ($0 + (key.text ?? "")).limited(to: Limits.textLength) }
        case .backspace: edit { _ = $0.popLast() }
        case .enter: enter()
        case .escape: return false
        default:
            var moved = selection ?? Selection(index: -1)
            if !results.isEmpty, moved.move(by: key == .tab ? .down : key, count: results.count, page: results.count) {
                selection = moved
            }
        }
        return true
    }

    /// Shows the selected listing, or else the typed symbol. If a search has found only others, it selects the first.
    private func enter() {
        let symbols = results.map(\.symbol)
        let chosen = selection.flatMap { symbols.indices.contains($0.index) ? symbols[$0.index] : nil }
        let hasAnswer = answer?.query == query && !symbols.isEmpty
        guard let symbol = chosen ?? Symbol(text.trimmed), !symbol.isSeries, !hasAnswer || symbols.contains(symbol)
        else {
            if hasAnswer { selection = Selection(index: 0) }
            return
        }
        let screen = DetailScreen(symbol, among: symbols, browser) { [self] symbol in
            selection = symbols.firstIndex(of: symbol).map(Selection.init)
        }
        browser.push(screen)
    }

    private func edit(_ change: (inout String) -> Void) {
        change(&text)
        selection = nil
        lastKeyTime = Clock.uptime
    }
}
