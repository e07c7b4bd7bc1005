import Formats
import Posix
import Prices
import Research
import Spans
import Views

/// The holdings, the paper portfolio and the favorites, with a pane about the selected one.
final class OverviewScreen: Screen {
    var keyHints: [String] {
        let sorting = order == .file ? "s sort" : "s sorted by " + order.rawValue
        return [
            "↑↓ select", "Enter show", "/ search or add", sorting, "A alert", "d remove", "t trade", "J/K move",
            "u undo",
        ]
    }

    private unowned let browser: Browser
    private var order = Overview.Order.file
    /// The selection follows its symbol when the order changes, and stays at the same place if the symbol is removed.
    private var selected: (symbol: Symbol, place: Int)?
    private var details = DetailCache(isGlance: true)
    private var drawn: OverviewLayout?

    init(_ browser: Browser) { self.browser = browser }

    var symbols: [Symbol] {
        let portfolios = browser.snapshot.portfolios
        return ((portfolios.holdings?.symbols ?? []) + (portfolios.paper?.symbols ?? [])).withoutRepeats
    }

    private var overview: Overview {
        browser.snapshot.overview(
            of: browser.favorites, alerts: browser.alerts, crediting: browser.world.network.catalog(),
            at: browser.world.now
        ).sorted(by: order)
    }

    func select(_ symbol: Symbol) { selected = (symbol, selected?.place ?? 0) }

    /// Opens a symbol's detail, or a total's table. The symbol need not be in the list.
    func open(_ symbol: Symbol) {
        select(symbol)
        guard !symbol.isTotal else {
            browser.markSeen(symbol)
            return browser.push(TextScreen(browser) { [unowned self] in table(of: symbol, on: $0) })
        }
        browser.push(
            DetailScreen(symbol, among: overview.tickers.map(\.symbol), browser) { [unowned self] in select($0) })
    }

    /// Settles the selection for this overview. It starts on a ticker whose alert has fired, or else on the first row.
    private func selection(in overview: Overview) -> Symbol? {
        let tickers = overview.selectable
        let first = tickers.firstIndex { $0.alert != nil } ?? tickers.firstIndex { !$0.symbol.isTotal } ?? 0
        let place =
            tickers.firstIndex { $0.symbol == selected?.symbol } ?? min(selected?.place ?? first, tickers.count - 1)
        selected = tickers.indices.contains(place) ? (tickers[place].symbol, place) : nil
        return selected?.symbol
    }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        let overview = overview
        let symbol = selection(in: overview)
        let screen = OverviewLayout(overview, selected: symbol, scroll: drawn?.scroll ?? 0, on: viewport) { pane in
            guard let symbol else { return [] }
            return symbol.isTotal
                ? table(of: symbol, on: pane)
                : Preview(browser.ticker(symbol), detail: details[symbol, .day]).lines(on: pane)
        }
        drawn = screen
        return (screen.lines, 0..<1)
    }

    private func table(of total: Symbol, on viewport: Viewport) -> [[Span]] {
        guard total == .holdings else { return browser.snapshot.portfolioView(at: viewport.now).lines(on: viewport) }
        return browser.snapshot.holdingsView(at: viewport.now)?.lines(on: viewport, title: total.defaultLabel) ?? []
    }

    func upkeep() {
        guard drawn?.hasPane == true, let symbol = selected?.symbol, !symbol.isTotal else { return }
        details.load(symbol, range: .day, for: browser)
    }

    func handle(_ key: Key) throws -> Bool {
        let overview = overview
        guard let symbol = selection(in: overview) else { return false }
        let symbols = overview.selectable.map(\.symbol)
        var moved = Selection(index: selected?.place ?? 0)
        if moved.move(by: key, count: symbols.count, page: drawn?.rowCount ?? 1) {
            select(symbols[moved.index])
            return true
        }
        switch key {
        case .enter, .right: open(symbol)
        case .click(let column, let row):
            guard let clicked = drawn?.symbol(atColumn: column, row: row) else { break }
            if clicked == symbol { open(clicked) } else { select(clicked) }
        case .character("s"):
            order = order.neighbour(by: 1)
        case .character("t"): if !symbol.isTotal { browser.push(TradeScreen(symbol, browser)) }
        case .character("A"): browser.push(AlertScreen(symbol, browser))
        case .character("J"): try move(symbol, by: 1, in: overview)
        case .character("K"): try move(symbol, by: -1, in: overview)
        case .character("d"): try remove(symbol, from: overview.section(of: symbol)?.place)
        default: return false
        }
        return true
    }

    private func remove(_ symbol: Symbol, from place: Overview.Place?) throws {
        guard !browser.favorites.symbols().contains(symbol) else { return try browser.toggleFavorite(symbol) }
        switch place {
        case .holdings: throw Problem("To remove it, run: tickline hold \(symbol.text.shellWord) 0")
        case .paper: throw Problem("A position goes when it is sold: press t")
        case .alerts: throw Problem("To remove it, run: tickline alert remove \(symbol.text.shellWord)")
        case .favorites, nil: break
        }
    }

    /// Moves a row up or down, within its section.
    private func move(_ symbol: Symbol, by step: Int, in overview: Overview) throws {
        guard order == .file else {
            throw Problem("The list is sorted by \(order.rawValue); press s until it is in your own order")
        }
        guard let section = overview.section(of: symbol),
            let index = section.rows.firstIndex(where: { $0.ticker.symbol == symbol })
        else { return }
        guard section.rows.indices.contains(index + step) else {
            throw Problem("\(symbol.text) is at the edge of its section")
        }
        let other = section.rows[index + step].ticker.symbol
        let world = browser.world
        switch section.place {
        case .favorites(let group):
            try browser.favoriteEdits.move(symbol, past: other, in: group)
            browser.say("Moved \(symbol.text). Press u to undo")
        case .paper:
            try world.home.ledgerFile.edit(at: world.now) { ledger in
                guard let place = ledger.account.held.firstIndex(where: { $0.symbol == other }) else { return }
                try ledger.move(symbol, to: place + 1, at: world.now)
            }
        case .holdings, .alerts: throw Problem("These are in the order of their file")
        }
    }
}
