import Engine
import Posix
import Prices
import Spans
import Views

/// The portfolio and the favorites.
final class OverviewScreen: Screen {
    let keyHints = ["↑↓ select", "Enter show", "/ search", "A alert", "t trade", "J/K move", "d remove", "q quit"]

    private unowned let browser: Browser
    private var selection = Selection()

    init(_ browser: Browser) { self.browser = browser }

    private var overview: Overview { browser.snapshot.overview(in: browser.world) }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        let (lines, rows) = overview.lines(on: viewport.inset)
        selection.clamp(count: rows.count)
        let row = rows.isEmpty ? nil : rows[selection.index]
        // The first row brings the headings above it into view.
        let top = selection.index == 0 ? 0 : row ?? 0
        return (viewport.marking(lines, selected: row), top..<(row ?? 0) + 1)
    }

    func handle(_ key: Key) throws -> Bool {
        let items = overview.items
        if selection.move(by: key, count: items.count) { return true }
        selection.clamp(count: items.count)
        guard !items.isEmpty else { return false }
        let item = items[selection.index]
        switch key {
        case .enter, .right: browser.push(DetailScreen(item.symbol, browser))
        case .character("t"): browser.push(TradeScreen(item.symbol, browser))
        case .character("A"): browser.push(AlertScreen(item.symbol, browser))
        case .character("J"): try move(item, by: 1, among: items)
        case .character("K"): try move(item, by: -1, among: items)
        case .character("d") where item.place == .paper: browser.say("A position goes when it is sold: press t")
        case .character("d") where item.place == .holdings:
            browser.say("To remove it, run: tickline hold \(item.symbol.text) 0", seconds: 5)
        case .character("d"): try browser.toggleFavorite(item.symbol)
        default: return false
        }
        return true
    }

    /// A row stays within its section.
    private func move(_ item: Overview.Item, by step: Int, among items: [Overview.Item]) throws {
        guard item.place != .holdings else { throw Failure("Holdings are in the order of their file") }
        let section = items.filter { $0.place == item.place }
        guard let index = section.firstIndex(of: item), section.indices.contains(index + step) else { return }
        let place = index + step + 1
        let world = browser.world
        if item.place == .paper {
            try world.ledgerFile.edit(at: world.now) { try $0.move(item.symbol, to: place, at: world.now) }
        } else {
            try world.favoritesFile.edit { favorites in
                guard !favorites.leavesGroup(item.symbol, movingTo: place) else {
                    throw Failure("\(item.symbol.text) is at the edge of its group")
                }
                favorites.move(item.symbol, to: place)
            }
        }
        selection.index += step
    }
}
