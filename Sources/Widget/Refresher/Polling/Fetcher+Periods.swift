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
        func periods(of quote: Quote) -> [Period] {
            quote.symbol.isSeries ? [] : extra + settings.periods(of: quote.symbol)
        }
        let lacking = snapshot.entries.prefix(snapshot.shownCount).compactMap { $0?.quote }.filter { quote in
            let starts = quote.currentStarts.flatMap { abs(now - $0.fetched) < Seconds.day ? $0 : nil }
            return periods(of: quote).contains { starts?.prices[$0] == nil }
        }
        let batch = lacking.prefix(connection.provider.batchSize)
        var charts: [Period: [Symbol: History]] = [:]
        for period in Set(batch.flatMap(periods)) {
            charts[period] = try? connection.attempt(aside: "periods", isUrgent: false) { own throws(FetchError) in
                try own.provider.histories(of: batch.map(\.symbol), range: period.range, via: own)
            }
            guard charts[period] != nil else { return false }
        }
        let arrivals = batch.map { quote in
            let prices = charts.map { period, charts in
                (period, charts[quote.symbol].flatMap { period.start(in: $0, of: quote, at: now) })
            }
            let starts = PeriodStarts(
                fetched: now, day: quote.regularDay, close: quote.previousClose,
                prices: Dictionary(uniqueKeysWithValues: prices))
            return Publisher.Arrival.started(quote.symbol, starts)
        }
        guard !arrivals.isEmpty else { return false }
        let saved = world.home.log.attempt("saving prices") {
            try Publisher(Inputs(following: world), settings: settings).publish(arrivals)
        }
        return saved != nil && lacking.count > batch.count
    }
}
