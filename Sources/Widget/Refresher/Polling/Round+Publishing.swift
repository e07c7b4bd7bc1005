import Prices
import Providers

/// Taking a provider's quotes to the cache.
extension Round {
    /// Saves the quotes, and gives the symbols that need no other provider. Those that have leapt go last, since each
    /// waits for a request.
    mutating func publish(_ quotes: [Quote], fromProviderAt rank: Int) -> [Symbol] {
        let (calm, leapt) = screen.sort(quotes)
        let settled = save(calm, fromProviderAt: rank)
        guard !leapt.isEmpty else { return settled }
        let checked = zip(leapt, publisher.rehearse(arrivals(of: leapt, fromProviderAt: rank))).map { quote, verdict in
            screen.checked(quote, isRefused: !verdict.isPublished)
        }
        return settled + save(checked, fromProviderAt: rank)
    }

    private func arrivals(of quotes: [Quote], fromProviderAt rank: Int) -> [Publisher.Arrival] {
        // Work the pace out again: this answer may have slowed it, and the quotes must stay fresh until the next poll.
        let pace = pace(of: connections[rank])
        return quotes.map { quote in
            let isFallback = connections[..<rank].contains { $0.provider.covers(quote.symbol) }
            let ticks = stream?.waitingTicks.value[quote.symbol] ?? []
            return .polled(
                quote,
                Poll(
                    schedule: plan.schedule(for: quote.symbol), pace: pace, isFallback: isFallback, waitingTicks: ticks)
            )
        }
    }

    private mutating func save(_ quotes: [Quote], fromProviderAt rank: Int) -> [Symbol] {
        var settled = quotes.map(\.symbol)
        for (quote, verdict) in zip(quotes, publish(arrivals(of: quotes, fromProviderAt: rank))) {
            switch verdict {
            case .published(let entry): if let saved = entry.quote { report.priced.append(saved) }
            case .notNeeded: break
            case .refused(let reason):
                report.rejections.append((quote.symbol, "\(connections[rank].provider.title)'s price \(reason)"))
                settled.removeAll { $0 == quote.symbol }
            }
        }
        return settled
    }

    mutating func publish(_ arrivals: [Publisher.Arrival]) -> [Publisher.Verdict] {
        guard fetcher.savesPrices else { return publisher.rehearse(arrivals) }
        do { return try publisher.publish(arrivals) } catch {
            report.cacheError = error
            return []
        }
    }
}
