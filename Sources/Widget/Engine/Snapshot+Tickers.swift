import Alerts
import Line
import Money
import Prices

extension Snapshot {
    /// Those of its own symbols, or of `chosen`. Once there are holdings, a ticker's shares are those really held.
    package func tickers(of chosen: [Symbol]? = nil, at now: Double) -> [Ticker] {
        let real = holdingsValuation(at: now)
        let paper = paperValuation(at: now)
        let positions = possessions.hasHoldings ? real : paper
        return (chosen ?? symbols).map { symbol in
            guard symbol.isTotal else { return ticker(symbol, heldIn: positions, at: now) }
            return symbol == .holdings ? holdingsTotal(real, at: now) : paperTotal(paper, at: now)
        }
    }

    /// The same, with a mark on each whose alert has fired.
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
        ticker.holding = Ticker.Holding(
            shares: row.stake.shares, value: isHonest ? row.value : nil, gain: isHonest ? row.gain : nil,
            currency: valuation.currency)
        return ticker
    }

    /// A machine with no holdings of its own may be fed another's total.
    package func holdingsTotal(_ valuation: Valuation?, at now: Double) -> Ticker {
        if let valuation { return total(of: valuation, at: now) }
        let relayed = possessions.holdingsFault == nil ? entry(of: .holdings) : nil
        var ticker = settings.ticker(.holdings, entry: relayed ?? .unknown(.holdings, checked: now, wait: 0), at: now)
        if possessions.holdingsFault != nil { ticker.brokenFile = .holdings }
        return ticker
    }

    /// And one with no ledger, another's net worth.
    package func paperTotal(_ valuation: Valuation?, at now: Double) -> Ticker {
        guard possessions.ledgerFault == nil else {
            return settings.ticker(.portfolio, entry: .unknown(.portfolio, checked: now, wait: 0), at: now)
        }
        if valuation == nil, let relayed = entry(of: .portfolio) {
            return settings.ticker(.portfolio, entry: relayed, at: now)
        }
        return total(of: valuation ?? .untouched, at: now)
    }

    private func total(of valuation: Valuation, at now: Double) -> Ticker {
        let symbol = valuation.assets.total
        guard !valuation.isPending else { return settings.ticker(symbol, entry: nil, at: now) }
        let entry = valuation.quote(at: now).map(CacheEntry.quote) ?? .unknown(symbol, checked: now, wait: 0)
        var ticker = settings.ticker(symbol, entry: entry, at: now)
        if !valuation.isOnPaper, settings.showsPositions {
            ticker.holding = Ticker.Holding(
                shares: nil, value: ticker.reading?.price, gain: valuation.gain, currency: valuation.currency)
        }
        return ticker
    }
}
