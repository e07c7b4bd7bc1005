import Prices
import Providers
import Snapshot

extension Fetcher {
    /// Fetches the starting prices that one batch of the snapshot's shown symbols lacks. `extra` are periods that a
    /// reader's own format names. True if more are lacking, and can be asked for at once.
    @discardableResult
    package func fetchStarts(for snapshot: Snapshot, alsoOf extra: [Period] = []) -> Bool {
        guard !(extra + settings.periods).isEmpty, !pool.isOffline,
            let connection = pool.forPrices.first(where: \.provider.knowsEverySymbol)
        else { return false }
        let now = world.now
        func knownStarts(of quote: Quote) -> PeriodStarts? {
            quote.currentStarts.flatMap { abs(now - $0.fetched) < Seconds.day ? $0 : nil }
        }
        func missingPeriods(of quote: Quote) -> [Period] {
            let named = quote.symbol.isSeries ? [] : extra + settings.periods(of: quote.symbol)
            return named.filter { knownStarts(of: quote)?.prices.keys.contains($0) != true }
        }
        // Those that lack most come first, so that a period which keeps failing holds up no other symbol.
        let lacking = snapshot.entries.prefix(snapshot.shownCount).compactMap { $0?.quote }
            .filter { !missingPeriods(of: $0).isEmpty }
            .sorted { missingPeriods(of: $0).count > missingPeriods(of: $1).count }
        let batch = lacking.prefix(connection.provider.batchSize)
        let periods = Period.allCases.filter(batch.flatMap(missingPeriods).contains)
        var charts: [Period: [Symbol: History]] = [:]
        var hasAsked = false
        for period in periods {
            // The back-off that one period's fault has just started does not hold up the next period.
            charts[period] = try? connection.attempt(aside: "periods", isUrgent: hasAsked) { own throws(FetchError) in
                hasAsked = true
                return try own.provider.histories(of: batch.map(\.symbol), range: period.range, via: own)
            }
        }
        guard !charts.isEmpty else { return false }
        let arrivals = batch.map { quote in
            let known = knownStarts(of: quote)
            var prices = known?.prices ?? [:]
            for (period, charts) in charts {
                prices.updateValue(
                    charts[quote.symbol].flatMap { period.start(in: $0, of: quote, at: now) }, forKey: period)
            }
            let starts = PeriodStarts(
                fetched: known?.fetched ?? now, day: quote.regularDay, close: quote.previousClose, prices: prices)
            return Publisher.Arrival.started(quote.symbol, starts)
        }
        let saved = world.home.log.attempt("saving prices") {
            try Publisher(Inputs(following: world), settings: settings).publish(arrivals)
        }
        return saved != nil && lacking.count > batch.count
    }
}
