import Prices
import Providers

/// Asking one provider, batch by batch.
extension Round {
    /// After the first batch, batches this close together are published as one, since every publication rewrites the
    /// cache and makes each reader read it. It is shorter than a courier's wait for more notices, so that a round's
    /// notices can share one summary.
    private static let gatherSeconds = 0.5

    /// So many bad replies in a row mean that the service is down, and not that some batch is at fault.
    private static let mostBadReplies = 3

    /// Gives the symbols that need no other provider. A bad reply loses its own batch, and any other failure the rest.
    mutating func ask(providerAt rank: Int, for symbols: [Symbol]) -> Set<Symbol> {
        let connection = connections[rank]
        let provider = connection.provider
        var settled = Set<Symbol>()
        var gathered: (asked: [Symbol], quotes: [Quote]) = ([], [])
        var lastPublishing = -Double.infinity
        func publishGathered() {
            guard !gathered.asked.isEmpty else { return }
            settled.formUnion(publish(settling(gathered.quotes, fromProviderAt: rank), fromProviderAt: rank))
            // A fallback with nothing newer, as on a holiday, has missed, and so is asked less and less often.
            let reserved = gathered.quotes.map(\.symbol).filter { symbol in
                reserves[symbol].map { $0.rank == rank || provider.knowsEverySymbol } == true
            }
            connection.record(asked: gathered.asked, settled: settled.union(reserved)) { [report] symbol in
                report.rejections.last { $0.symbol == symbol }?.reason
            }
            gathered = ([], [])
            lastPublishing = connection.now
        }
        let batches = stride(from: 0, to: symbols.count, by: provider.batchSize).map {
            Array(symbols[$0...].prefix(provider.batchSize))
        }
        let run = connection.expecting { run in batches.map { provider.request(for: $0, via: run) } }
        var (badReplies, hasGivenPrices) = (0, false)
        for batch in batches where badReplies < Self.mostBadReplies {
            let answer: Answer
            do {
                // A bad reply has just started a back-off, which a good one ends.
                answer = try self.answer(
                    from: run, for: batch, isUrgent: plan.isForced || badReplies > 0, hasGivenPrices: hasGivenPrices)
            } catch {
                report.failures.append((provider.title, error))
                // The connection logs the failures that start a back-off.
                if error.isLocal { connection.log(error.message) }
                badReplies += error.isServiceFault || error == .connectionLost ? 1 : Self.mostBadReplies
                continue
            }
            badReplies = 0
            hasGivenPrices = hasGivenPrices || !answer.quotes.isEmpty
            noteFaults(in: answer, from: connection)
            gathered.asked += batch
            gathered.quotes += answer.quotes
            if abs(connection.now - lastPublishing) >= Self.gatherSeconds { publishGathered() }
        }
        publishGathered()
        return settled
    }

    /// Gives the quotes that settle their symbols, and keeps the others in reserve.
    private mutating func settling(_ quotes: [Quote], fromProviderAt rank: Int) -> [Quote] {
        let (provider, now) = (connections[rank].provider, connections[rank].now)
        return quotes.filter { quote in
            let reserve = reserves[quote.symbol]?.quote
            let known = reserve?.hours == nil ? plan.entries[quote.symbol]?.quote : reserve
            // A first price does not wait for the others, which are asked at the next poll.
            let isFirstPrice = known == nil && provider.knowsEverySymbol
            if isFirstPrice
                || provider.settles(quote, known: known, at: now, extendedHours: fetcher.settings.extendedHours)
            {
                return true
            }
            // Sources stamp one close differently, but never by an hour.
            if quote.latestTime - (reserve?.latestTime ?? -.infinity) > Seconds.hour {
                reserves[quote.symbol] = (quote, rank)
            }
            return false
        }
    }

    private func answer(from connection: Connection, for batch: [Symbol], isUrgent: Bool, hasGivenPrices: Bool)
        throws(FetchError) -> Answer
    {
        try connection.attempt(isUrgent: isUrgent, recordsEveryOutcome: true) { () throws(FetchError) in
            let answer = try connection.provider.quotes(for: batch, via: connection)
            guard answer.quotes.isEmpty, !hasGivenPrices else { return answer }
            // One symbol may have been delisted, but several with no price beside them are the provider's fault.
            if expectedCount(in: batch, of: answer, from: connection) > 1 { throw .noPrices }
            return answer
        }
    }

    /// How many of the symbols should have had a price: those that the provider priced the last time. If it has priced
    /// none of ours yet, those that its reply has a row for.
    private func expectedCount(in batch: [Symbol], of answer: Answer, from connection: Connection) -> Int {
        let misses = connection.state.misses
        let priced = plan.entries.filter { $0.value.quote?.source == connection.provider.name }
        return batch.count { symbol in
            misses[symbol.key] == nil && (priced.isEmpty ? answer.mentioned.contains(symbol) : priced[symbol] != nil)
        }
    }

    /// Notes what was wrong with an answer that was of some use all the same.
    private mutating func noteFaults(in answer: Answer, from connection: Connection) {
        let provider = connection.provider
        let name = provider.name
        for symbol in answer.unknown { denials[symbol, default: []].append(provider) }
        report.rejections += answer.faults.map { ($0.symbol, "\(provider.title): \($0.error.message)") }
        if let fault = answer.batchFault {
            costlyProviders.insert(name)
            connection.log(fault.message + ", so prices are fetched one by one", part: "-batch")
        } else if costlyProviders.remove(name) != nil {
            connection.log("answers again", part: "-batch")
        }
        if answer.unknown.contains(where: { plan.entries[$0]?.quote?.source == name }) {
            connection.log("no longer knows a symbol that it had a price for", part: "-symbol")
        }
        if let fault = answer.faults.first { connection.log(fault.error.message, part: "-price") }
    }
}
