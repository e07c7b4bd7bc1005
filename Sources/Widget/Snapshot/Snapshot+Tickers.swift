import Alerts
import Formats
import Line
import Money
import Prices

extension Snapshot {
    /// The tickers of `chosen`, or else of the snapshot's symbols. Their positions come from the real holdings if there
    /// are any, and else from the paper portfolio.
    ///
    /// `splitsTotals` sets a total's after-hours move apart from its day's, so that on the line it reads like the
    /// shares beside it. A table of positions leaves it off, since its rows add up to the whole day.
    package func tickers(
        of chosen: [Symbol]? = nil, markedBy board: AlertBoard? = nil, splitsTotals: Bool = false, at now: Double
    ) -> [Ticker] {
        let real = holdingsValuation(at: now)
        let paper = paperValuation(at: now)
        let positions = portfolios.hasHoldings ? real : paper
        var tickers = (chosen ?? symbols).map { symbol in
            guard symbol.isTotal else { return ticker(symbol, heldIn: positions, at: now) }
            return symbol == .holdings
                ? holdingsTotal(real, splitsDay: splitsTotals, at: now)
                : paperTotal(paper, splitsDay: splitsTotals, at: now)
        }
        board?.flag(&tickers, at: now)
        return tickers
    }

    package func ticker(_ symbol: Symbol, at now: Double) -> Ticker { tickers(of: [symbol], at: now)[0] }

    package func ticker(_ symbol: Symbol, heldIn valuation: Valuation?, at now: Double) -> Ticker {
        var ticker = settings.ticker(symbol, entry: entry(of: symbol), at: now)
        guard let valuation, let row = valuation[symbol] else { return ticker }
        // A ticker has no mark for an old exchange rate or an unchecked count, so it shows no value that rests on one.
        let isHonest = !row.isEstimate && row.state == ticker.state && !isUnchecked(row.position)
        ticker.position = Ticker.PositionFields(
            shares: row.position.shares, value: isHonest ? row.value : nil, gain: isHonest ? row.gain : nil,
            gainPercent: isHonest ? row.gainPercent : nil, currency: valuation.currency)
        return ticker
    }

    /// The ticker of the holdings' total. A machine with no holdings of its own may be fed another machine's total.
    package func holdingsTotal(_ valuation: Valuation?, splitsDay: Bool = false, at now: Double) -> Ticker {
        if let valuation {
            var ticker = total(of: valuation, splitsDay: splitsDay, at: now)
            ticker.breakdown = { [ticker] in breakdown(of: valuation, total: ticker, at: now) }
            return ticker
        }
        let relayed = portfolios.holdingsFault == nil ? entry(of: .holdings) : nil
        var ticker = relayed.map { settings.ticker(.holdings, entry: $0, at: now) } ?? unknown(.holdings, at: now)
        if portfolios.holdingsFault != nil { ticker.brokenFile = .holdings }
        return ticker
    }

    /// The ticker of the paper portfolio's total. A machine with no ledger of its own may be fed another machine's.
    package func paperTotal(_ valuation: Valuation?, splitsDay: Bool = false, at now: Double) -> Ticker {
        guard portfolios.ledgerFault == nil else {
            return unknown(.portfolio, at: now)
        }
        if valuation == nil, let relayed = entry(of: .portfolio) {
            return settings.ticker(.portfolio, entry: relayed, at: now)
        }
        return total(of: valuation ?? .untouched, splitsDay: splitsDay, at: now)
    }

    private func total(of valuation: Valuation, splitsDay: Bool, at now: Double) -> Ticker {
        let symbol = valuation.portfolio.total
        if valuation.rows.contains(where: \.position.hasSplit) {
            var ticker = unknown(symbol, at: now)
            ticker.brokenFile = .split
            return ticker
        }
        guard !valuation.isPending else { return settings.ticker(symbol, entry: nil, at: now) }
        var total = valuation.total(at: now, splitsDay: splitsDay)
        if !valuation.portfolio.missing.isEmpty { total?.doubt = .partial }
        if hasUncheckedPositions, valuation.portfolio.positions.contains(where: isUnchecked) {
            total?.doubt = .unchecked
        }
        var ticker = total.map { settings.ticker(of: $0, at: now) } ?? unknown(symbol, at: now)
        if !valuation.portfolio.isPaper, settings.showsPositions {
            ticker.position = Ticker.PositionFields(valuation)
        }
        return ticker
    }

    /// The ticker's reading as an alert sees it. Nil while it has none.
    package func sighting(of ticker: Ticker, at now: Double) -> Sighting? {
        let valuation =
            ticker.symbol == .holdings
            ? holdingsValuation(at: now) : ticker.symbol == .portfolio ? paperValuation(at: now) : nil
        guard let valuation else { return Sighting(ticker) }
        let firstSession = valuation.rows.filter(\.isCounted).compactMap { $0.reading?.quote?.sessionStart }.min()
        return Sighting(
            ticker, parts: valuation.rows.compactMap(\.reading), makeup: valuation.portfolio.makeup,
            userDay: (valuation.day.date, firstSession ?? 0))
    }

    /// The ticker of a total that cannot be worked out.
    private func unknown(_ symbol: Symbol, at now: Double) -> Ticker {
        settings.ticker(symbol, entry: .unknown(symbol, checked: now, wait: 0), at: now)
    }

    private func breakdown(of valuation: Valuation, total: Ticker, at now: Double) -> Breakdown {
        let moves = valuation.rows.compactMap { row in row.dayChange.map { (row: row, change: $0) } }
        let largest = moves.filter { $0.change != .zero }.sorted { $0.change.magnitude > $1.change.magnitude }
        let movers = largest.prefix(Breakdown.mostMovers).compactMap { row, change in
            let ticker = ticker(row.position.symbol, heldIn: nil, at: now)
            return row.value.map { Breakdown.Mover(ticker: ticker, value: $0, change: change) }
        }
        return Breakdown(
            total: Ticker.PositionFields(valuation), movers: movers,
            doubts: doubts(about: valuation, total: total, at: now).flatMap(\.sentences))
    }
}

extension Ticker.PositionFields {
    fileprivate init(_ total: Valuation) {
        self.init(
            shares: nil, value: total.netWorth, gain: total.gain, gainPercent: total.gainPercent,
            currency: total.currency)
    }
}
