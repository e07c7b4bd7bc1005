import Line
import Portfolio
import Prices
import Providers
import Store
import Views

extension Snapshot {
    package func portfolioView(settings: Settings, at now: Double) -> PortfolioView {
        let valuation = valuation(settings: settings, at: now) ?? .untouched
        func ticker(of symbol: Symbol) -> Ticker {
            self.ticker(symbol, valuation: valuation, settings: settings, at: now)
        }
        return PortfolioView(
            valuation, positions: valuation.rows.map { ticker(of: $0.stake.symbol) }, total: ticker(of: .portfolio))
    }

    /// For a snapshot of the favorites, with holdings.
    package func overview(settings: Settings, in world: World) -> Overview {
        let now = world.now
        let favorites = tickers(settings: settings, at: now)
        let portfolio = portfolioView(settings: settings, at: now)
        let credits = (portfolio.positions + favorites).compactMap(world.credit(for:))
        return Overview(favorites: favorites, portfolio: portfolio, credits: credits)
    }
}

extension World {
    /// Nil for a ticker whose price came from no provider.
    package func credit(for ticker: Ticker) -> Credit? {
        ticker.reading.flatMap { network.catalog().credit(for: $0.quote) }
    }
}
