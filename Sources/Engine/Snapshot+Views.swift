import Line
import Portfolio
import Prices
import Providers
import Store
import Views

extension Snapshot {
    package func portfolioView(at now: Double) -> PortfolioView {
        let paper = paperValuation(at: now)
        let valuation = paper ?? .untouched
        return PortfolioView(
            valuation, positions: positions(in: valuation, at: now), total: paperTotal(paper, at: now))
    }

    /// Of all the holdings, or of a part of them. Nil while there are none.
    package func holdingsView(of part: Holdings? = nil, at now: Double) -> HoldingsView? {
        holdingsValuation(of: part, at: now).map {
            HoldingsView($0, positions: positions(in: $0, at: now), total: holdingsTotal($0, at: now))
        }
    }

    private func positions(in valuation: Valuation, at now: Double) -> [Ticker] {
        valuation.rows.map { ticker($0.stake.symbol, heldIn: valuation, at: now) }
    }

    /// For a snapshot of the favorites, with all possessions.
    package func overview(in world: World) -> Overview {
        let now = world.now
        let favorites = tickers(at: now)
        let portfolio = portfolioView(at: now)
        let holdings = holdingsView(at: now)
        let credits = ((holdings?.positions ?? []) + portfolio.positions + favorites).compactMap(world.credit(for:))
        return Overview(favorites: favorites, holdings: holdings, portfolio: portfolio, credits: credits)
    }
}

extension World {
    /// Nil for a ticker whose price came from no provider.
    package func credit(for ticker: Ticker) -> Credit? {
        ticker.reading.flatMap { network.catalog().credit(for: $0.quote) }
    }
}
