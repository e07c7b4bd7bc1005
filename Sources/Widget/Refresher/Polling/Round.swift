import Prices
import Providers
import Snapshot

/// One pass down the providers, in which each is asked for what those before it left unsettled.
struct Round {
    /// After the first batch, batches this close together are published as one, since every publication rewrites the
    /// cache and makes each reader read it. It is shorter than a courier's wait for more notices, so that a round's
    /// notices can share one summary.
    private static let gatherSeconds = 0.5

    private(set) var report = FetchReport()
    /// Providers whose last answer took a request for each symbol.
    private(set) var costlyProviders: Set<String>
    private let plan: RoundPlan
    private let fetcher: Fetcher
    private let publisher: Publisher
    private let stream: StreamLink?
    private let connections: [Connection]
    private var screen: SplitScreen
    private var remaining: [Symbol]
    /// For each symbol, the providers that said that they do not know it.
    private var denials: [Symbol: [any Provider]] = [:]

    init(
        _ plan: RoundPlan, fetcher: Fetcher, inputs: Inputs, costlyProviders: Set<String> = [],
        stream: StreamLink? = nil
    ) {
        self.plan = plan
        self.fetcher = fetcher
        self.costlyProviders = costlyProviders
        self.stream = stream
        publisher = Publisher(inputs, settings: fetcher.settings)
        connections = plan.due.isEmpty ? [] : fetcher.pool.forPrices
        screen = SplitScreen(fetcher, inputs: inputs, entries: plan.entries)
        remaining = plan.candidates
    }

    mutating func run() {
        report.rejections = plan.fed.map { ($0, "its fed price is still fresh") }
        guard !plan.due.isEmpty else { return }
        guard !fetcher.pool.isOffline else { return report.failures.append(("", .offline)) }
        for rank in connections.indices where !remaining.isEmpty { consult(providerAt: rank) }
        giveUpOnTheRest()
    }

    private mutating func consult(providerAt rank: Int) {
        let connection = connections[rank]
        let pace = pace(of: connection)
        // A price that this provider gave within its pace needs no fallback.
        remaining.removeAll { [plan] in
            connection.provider.covers($0) && plan.isResting($0, provider: connection.provider.name, pace: pace)
        }
        let symbols = symbolsToAsk(connection, pace: pace)
        // If no symbol is due, nothing is sent, and none is passed on to the next provider.
        let isWorthARequest = symbols.contains(where: plan.due.contains)
        let settled = isWorthARequest ? ask(providerAt: rank, for: symbols) : Set(symbols)
        remaining.removeAll { [plan] in
            settled.contains($0) || plan.isStreaming($0, provider: connection.provider.name)
        }
    }

    private func pace(of connection: Connection) -> Double {
        let pace = connection.pace(forSymbols: plan.symbols.count(where: connection.provider.covers))
        return costlyProviders.contains(connection.provider.name) ? max(pace, Seconds.minute) : pace
    }

    private func symbolsToAsk(_ connection: Connection, pace: Double) -> [Symbol] {
        let covered = remaining.filter(connection.provider.covers)
        guard !plan.isForced else { return covered }
        let state = connection.state
        let interval = max(pace, plan.schedule.interval)
        return covered.filter { !state.isMissed($0, interval: interval, at: plan.now) }
    }

    /// Asks batch by batch until one fails, and gives the symbols that need no other provider.
    private mutating func ask(providerAt rank: Int, for symbols: [Symbol]) -> Set<Symbol> {
        let connection = connections[rank]
        let provider = connection.provider
        var settled = Set<Symbol>()
        var gathered: (asked: [Symbol], quotes: [Quote]) = ([], [])
        var lastPublishing = -Double.infinity
        func publishGathered() {
            guard !gathered.asked.isEmpty else { return }
            settled.formUnion(publish(gathered.quotes, fromProviderAt: rank))
            connection.record(asked: gathered.asked, settled: settled) { [report] symbol in
                report.rejections.last { $0.symbol == symbol }?.reason
            }
            gathered = ([], [])
            lastPublishing = connection.now
        }
        let batches = stride(from: 0, to: symbols.count, by: provider.batchSize).map {
            Array(symbols[$0...].prefix(provider.batchSize))
        }
        let run = connection.expecting(batches)
        for batch in batches {
            guard let answer = answer(from: run, for: batch) else { break }
            noteFaults(in: answer, from: connection)
            gathered.asked += batch
            gathered.quotes += answer.quotes
            if abs(connection.now - lastPublishing) >= Self.gatherSeconds { publishGathered() }
        }
        publishGathered()
        return settled
    }

    private mutating func answer(from connection: Connection, for batch: [Symbol]) -> Answer? {
        do {
            return try connection.attempt(isUrgent: plan.isForced, recordsEveryOutcome: true) { () throws(FetchError) in
                try connection.provider.quotes(for: batch, via: connection)
            }
        } catch {
            report.failures.append((connection.provider.title, error))
            // The connection logs the failures that start a back-off.
            if error.isLocal { connection.log(error.message) }
            return nil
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

    /// Saves the quotes, and gives the symbols that need no other provider. Those that have leapt go last, since each
    /// waits for a request.
    private mutating func publish(_ quotes: [Quote], fromProviderAt rank: Int) -> [Symbol] {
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
                quote, Poll(schedule: plan.schedule, pace: pace, isFallback: isFallback, waitingTicks: ticks))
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

    private mutating func publish(_ arrivals: [Publisher.Arrival]) -> [Publisher.Verdict] {
        guard fetcher.savesPrices else { return publisher.rehearse(arrivals) }
        do { return try publisher.publish(arrivals) } catch {
            report.cacheError = error
            return []
        }
    }

    private mutating func giveUpOnTheRest() {
        let uncovered = remaining.filter { providerCount(covering: $0) == 0 }
        report.rejections += uncovered.map { ($0, "none of the providers in the settings covers it") }
        report.unknown = remaining.filter(isKnownToNobody)
        // With no providers at all, every symbol is simply waiting for a feed.
        let hopeless = report.unknown + (connections.isEmpty ? [] : uncovered)
        let arrivals = hopeless.filter { plan.entries[$0]?.quote == nil }.map { symbol in
            Publisher.Arrival.unknown(symbol, isCertain: denials[symbol]?.contains { $0.knowsEverySymbol } == true)
        }
        _ = publish(arrivals)
    }

    private func isKnownToNobody(_ symbol: Symbol) -> Bool {
        guard let deniers = denials[symbol] else { return false }
        return deniers.contains { $0.knowsEverySymbol } || deniers.count == providerCount(covering: symbol)
    }

    private func providerCount(covering symbol: Symbol) -> Int { connections.count { $0.provider.covers(symbol) } }
}
