import Prices
import Providers
import Store

/// Brings cached prices up to date, going down the providers symbol by symbol.
package struct Refresh {
    var fetcher: Fetcher
    private var pool: ProviderPool { fetcher.pool }
    private var costlyProviders: Set<String> = []

    init(fetcher: Fetcher) { self.fetcher = fetcher }

    /// Fetches what is due. `entries` are what the cache has for `symbols`.
    ///
    /// A forced run fetches the rest too; but never a series, nor a symbol whose fed price is fresh.
    package mutating func run(_ symbols: [Symbol], entries: [CacheEntry?], isForced: Bool = false) -> RefreshReport {
        let now = pool.clock.now()
        let plan = RefreshPlan(symbols, entries: entries, settings: fetcher.settings, now: now, isForced: isForced)
        var report = RefreshReport()
        report.rejections = plan.fed.map { ($0, "its fed price is still fresh") }
        guard !plan.due.isEmpty else { return report }
        guard !pool.isOffline else {
            report.failures = [("", .offline)]
            return report
        }
        let connections = pool.forPrices
        var remaining = plan.candidates
        var denials: [Symbol: [any Provider]] = [:]
        for (rank, connection) in connections.enumerated() where !remaining.isEmpty {
            let provider = connection.provider
            var pace = connection.pace(forSymbols: symbols.count(where: provider.covers))
            if costlyProviders.contains(provider.name) { pace = max(pace, Seconds.minute) }
            // A price that this provider gave within its pace needs no fallback.
            if !isForced { remaining.removeAll { plan.isResting($0, provider: provider.name, pace: pace) } }
            let (state, interval) = (
                connection.state, max(pace, fetcher.settings.interval ?? RefreshRule.defaultInterval)
            )
            let asked = remaining.filter {
                provider.covers($0) && (isForced || !state.isMissed($0, interval: interval, at: now))
            }
            var settled = Set(asked)
            if asked.contains(where: plan.due.contains) {
                let merge = Merge(fetcher: fetcher, provider: provider, pace: pace, rule: plan.rule) { symbol in
                    connections[..<rank].contains { $0.provider.covers(symbol) }
                }
                let result = ask(connection, for: asked, isUrgent: isForced, merge: merge, report: &report)
                settled = result.settled
                for symbol in result.unknown { denials[symbol, default: []].append(provider) }
            }
            remaining.removeAll(where: settled.contains)
        }
        let uncovered = remaining.filter { symbol in !connections.contains { $0.provider.covers(symbol) } }
        report.rejections += uncovered.map { ($0, "none of the providers in the settings covers it") }
        report.unknown = remaining.filter { symbol in
            guard let deniers = denials[symbol] else { return false }
            return deniers.contains { $0.knowsEverySymbol }
                || deniers.count == connections.count { $0.provider.covers(symbol) }
        }
        // With no providers at all, every symbol is simply waiting for a feed.
        let hopeless = (report.unknown + (connections.isEmpty ? [] : uncovered)).filter {
            plan.entries[$0]?.quote == nil
        }
        Merge.markUnknown(hopeless, pool: pool, report: &report)
        return report
    }

    private mutating func ask(
        _ connection: Connection, for symbols: [Symbol], isUrgent: Bool, merge: Merge, report: inout RefreshReport
    ) -> (settled: Set<Symbol>, unknown: [Symbol]) {
        let provider = connection.provider
        var (settled, unknown) = (Set<Symbol>(), [Symbol]())
        for start in stride(from: 0, to: symbols.count, by: provider.batchSize) {
            let batch = Array(symbols[start...].prefix(provider.batchSize))
            let answer: Answer
            do {
                answer = try connection.attempt(isUrgent: isUrgent, isForPrices: true) { () throws(FetchError) in
                    try provider.quotes(for: batch, via: connection)
                }
            } catch {
                report.failures.append((provider.title, error))
                break
            }
            if answer.wasCostly { costlyProviders.insert(provider.name) } else { costlyProviders.remove(provider.name) }
            settled.formUnion(merge.publish(answer.quotes, report: &report))
            unknown += answer.unknown
            connection.record(asked: batch, settled: settled)
        }
        return (settled, unknown)
    }
}
