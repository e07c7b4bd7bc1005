import Formats
import Prices
import Providers
import Snapshot

extension Fetcher {
    /// A sentence for each reason that prices are stale. The symbols are named only if there is more than one reason.
    package func causesOfStalePrices(in snapshot: Snapshot, at now: Double) -> [String] {
        let stale = snapshot.entries.compactMap { $0?.quote }.filter {
            $0.state(at: now, extendedHours: settings.extendedHours) == .stale
        }
        let sources = pool.forPrices.map { ($0.provider, $0.state) }
        var causes: [(text: String, symbols: [Symbol])] = []
        for quote in stale {
            let text = cause(ofStale: quote, sources: sources.filter { $0.0.covers(quote.symbol) }, at: now)
            if let place = causes.firstIndex(where: { $0.text == text }) {
                causes[place].symbols.append(quote.symbol)
            } else {
                causes.append((text, [quote.symbol]))
            }
        }
        return causes.map {
            "\(causes.count == 1 ? "Grey prices are stale" : "Stale: " + $0.symbols.someNames) (\($0.text))"
        }
    }

    private func cause(ofStale quote: Quote, sources: [(any Provider, ProviderState)], at now: Double) -> String {
        if quote.symbol.isSeries || sources.isEmpty { return "no newer price has been fed" }
        if world.network.isOffline { return FetchError.offline.message }
        if quote.isDormant, now - quote.checked < Seconds.day { return "no trade for two weeks" }
        for (provider, state) in sources {
            if let failure = state.failure, failure.time >= quote.checked || state.wait(at: now) > 0 {
                return provider.title + ": " + failure.message
            }
            if let miss = state.misses[quote.symbol.key] { return miss.reason ?? provider.title + " gives no price" }
        }
        return "no newer price has been fetched"
    }
}
