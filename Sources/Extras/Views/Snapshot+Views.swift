import Alerts
import Line
import Money
import Prices
import Providers
import Snapshot
import Store

extension Snapshot {
    /// The view of all the holdings, or of `part`, such as one account. Nil while nothing is held.
    package func holdingsView(of part: Portfolio? = nil, at now: Double) -> HoldingsView? {
        guard let valuation = holdingsValuation(of: part, at: now) else { return nil }
        let total = holdingsTotal(valuation, at: now)
        return HoldingsView(
            valuation: valuation, positions: positions(in: valuation, at: now), total: total,
            doubts: doubts(about: valuation, total: total, at: now))
    }

    package func positions(in valuation: Valuation, at now: Double) -> [Ticker] {
        valuation.rows.map { ticker($0.position.symbol, heldIn: valuation, at: now) }
    }

    /// The snapshot must cover these favorites and alerts, and both portfolios. With `group`, only that is listed.
    package func overview(
        of favorites: Favorites, group: String? = nil, alerts: AlertBoard, crediting catalog: Catalog, at now: Double
    )
        -> Overview
    {
        let starred = SymbolIndex(favorites.symbols())
        let real = holdingsValuation(at: now)
        let all = tickers(of: needed + [.holdings, .portfolio].filter { !needs($0) }, markedBy: alerts, at: now)
        let index = SymbolIndex(all.map(\.symbol))
        func section(_ place: Overview.Place, _ symbols: [Symbol], held valuation: Valuation?, total: Symbol? = nil)
            -> Overview.Section
        {
            let rows = symbols.compactMap { symbol in
                index[symbol.key].map {
                    Overview.Row(ticker: all[$0], isFavorite: starred[symbol.key] != nil, held: valuation?[symbol])
                }
            }
            let sum = total.flatMap { index[$0.key] }.flatMap { place in valuation.map { ($0, all[place]) } }
            return Overview.Section(place: place, rows: rows, total: sum)
        }
        func section(_ place: Overview.Place, of valuation: Valuation) -> Overview.Section {
            section(
                place, valuation.rows.map(\.position.symbol), held: valuation, total: valuation.portfolio.total)
        }

        var sections: [Overview.Section]
        if let group {
            sections = [section(.favorites(group: group), favorites.symbols(in: group), held: nil)]
        } else {
            sections = favorites.sections.map { section(.favorites(group: $0.group), $0.symbols, held: nil) }
            sections.append(section(.alerts, alerts.symbols, held: nil))
            if let paper = paperValuation(at: now), paper.hasTraded {
                sections.insert(section(.paper, of: paper), at: 0)
            }
            if let real { sections.insert(section(.holdings, of: real), at: 0) }
        }
        return Overview(sections, credits: sections.flatMap(\.rows).compactMap { catalog.credit(for: $0.ticker) })
    }
}

extension Catalog {
    /// Nil for a ticker whose price came from no provider.
    package func credit(for ticker: Ticker) -> Credit? {
        ticker.reading?.quote.flatMap { credit(for: $0) }
    }
}
