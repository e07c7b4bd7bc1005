import Alerts
import Formats
import Line
import Money
import Prices

extension Snapshot {
    /// The tickers of `chosen`, or else of the snapshot's symbols. Their positions come from the real holdings if there
    /// are any, and else from the paper portfolio.
    package func tickers(of chosen: [Symbol]? = nil, at now: Double) -> [Ticker] {
        tickers(of: chosen ?? symbols, real: holdingsValuation(at: now), paper: paperValuation(at: now), at: now)
    }

    /// The same as the line shows them, where a total stands among shares and must read as they do. A table of positions
    /// keeps the total's whole day, which its rows add up to.
    package func lineTickers(of chosen: [Symbol], at now: Double) -> [Ticker] {
        let (real, paper) = (holdingsValuation(at: now), paperValuation(at: now))
        var tickers = tickers(of: chosen, real: real, paper: paper, at: now)
        for (place, symbol) in chosen.enumerated() where symbol.isTotal {
            guard let worth = (symbol == .holdings ? real : paper)?.worthAtClose else { continue }
            tickers[place].splitDay(atClose: worth, now: now)
        }
        return tickers
    }

    private func tickers(of chosen: [Symbol], real: Valuation?, paper: Valuation?, at now: Double) -> [Ticker] {
        let positions = portfolios.hasHoldings ? real : paper
        return chosen.map { symbol in
            guard symbol.isTotal else { return ticker(symbol, heldIn: positions, at: now) }
            return symbol == .holdings ? holdingsTotal(real, at: now) : paperTotal(paper, at: now)
        }
    }

    /// The tickers of `chosen`, with a mark on each whose alert has fired.
    package func tickers(of chosen: [Symbol], markedBy board: AlertBoard, at now: Double) -> [Ticker] {
        var tickers = tickers(of: chosen, at: now)
        board.flag(&tickers, at: now)
        return tickers
    }

    package func ticker(_ symbol: Symbol, at now: Double) -> Ticker { tickers(of: [symbol], at: now)[0] }

    package func ticker(_ symbol: Symbol, heldIn valuation: Valuation?, at now: Double) -> Ticker {
        var ticker = settings.ticker(symbol, entry: entry(of: symbol), at: now)
        guard let valuation, let row = valuation[symbol] else { return ticker }
        // A ticker has no mark for an old exchange rate, so it shows no value that rests on one.
        let isHonest = !row.isEstimate && row.state == ticker.state
        ticker.position = Ticker.PositionFields(
            shares: row.position.shares, value: isHonest ? row.value : nil, gain: isHonest ? row.gain : nil,
            gainPercent: isHonest ? row.gainPercent : nil, currency: valuation.currency)
        return ticker
    }

    /// A machine with no holdings of its own may be fed another machine's total.
    package func holdingsTotal(_ valuation: Valuation?, at now: Double) -> Ticker {
        if let valuation {
            var ticker = total(of: valuation, at: now)
            ticker.breakdown = { [ticker] in breakdown(of: valuation, total: ticker, at: now) }
            return ticker
        }
        let relayed = portfolios.holdingsFault == nil ? entry(of: .holdings) : nil
        var ticker = settings.ticker(.holdings, entry: relayed ?? .unknown(.holdings, checked: now, wait: 0), at: now)
        if portfolios.holdingsFault != nil { ticker.brokenFile = .holdings }
        return ticker
    }

    /// A machine with no ledger of its own may be fed another machine's net worth.
    package func paperTotal(_ valuation: Valuation?, at now: Double) -> Ticker {
        guard portfolios.ledgerFault == nil else {
            return settings.ticker(.portfolio, entry: .unknown(.portfolio, checked: now, wait: 0), at: now)
        }
        if valuation == nil, let relayed = entry(of: .portfolio) {
            return settings.ticker(.portfolio, entry: relayed, at: now)
        }
        return total(of: valuation ?? .untouched, at: now)
    }

    private func total(of valuation: Valuation, at now: Double) -> Ticker {
        let symbol = valuation.portfolio.total
        if valuation.rows.contains(where: \.position.hasSplit) {
            var ticker = settings.ticker(symbol, entry: .unknown(symbol, checked: now, wait: 0), at: now)
            ticker.brokenFile = .split
            return ticker
        }
        guard !valuation.isPending else { return settings.ticker(symbol, entry: nil, at: now) }
        let entry = valuation.quote(at: now).map(CacheEntry.quote) ?? .unknown(symbol, checked: now, wait: 0)
        var ticker = settings.ticker(symbol, entry: entry, at: now)
        if !valuation.portfolio.isPaper, settings.showsPositions {
            ticker.position = Ticker.PositionFields(valuation)
        }
        return ticker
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
            doubts: doubts(about: valuation, total: total).flatMap(\.sentences))
    }
}

extension Ticker.PositionFields {
    fileprivate init(_ total: Valuation) {
        self.init(
            shares: nil, value: total.netWorth, gain: total.gain, gainPercent: total.gainPercent,
            currency: total.currency)
    }
}
