import Prices
import Providers
import Snapshot

/// One pass down the providers, in which each is asked for what those before it left unsettled.
struct Round {
    var report = FetchReport()
    /// Providers whose last answer took a request for each symbol.
    var costlyProviders: Set<String>
    let plan: RoundPlan
    let fetcher: Fetcher
    let publisher: Publisher
    let stream: StreamLink?
    let connections: [Connection]
    var screen: SplitScreen
    private var remaining: [Symbol]
    /// For each symbol that is not settled, the newest price so far, and the rank of the provider that gave it.
    var reserves: [Symbol: (quote: Quote, rank: Int)] = [:]
    /// For each symbol, the providers that said that they do not know it.
    var denials: [Symbol: [any Provider]] = [:]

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
        publishReserves()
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

    func pace(of connection: Connection) -> Double {
        let pace = connection.pace(forSymbols: plan.symbols.count(where: connection.provider.covers))
        return costlyProviders.contains(connection.provider.name) ? max(pace, Seconds.minute) : pace
    }

    private func symbolsToAsk(_ connection: Connection, pace: Double) -> [Symbol] {
        let covered = remaining.filter(connection.provider.covers)
        guard !plan.isForced else { return covered }
        let state = connection.state
        return covered.filter {
            !state.isMissed($0, interval: max(pace, plan.schedule(for: $0).interval), at: plan.now)
        }
    }

    /// An older price is kept only now that nobody has had a newer.
    private mutating func publishReserves() {
        let unsettled = remaining.compactMap { reserves[$0] }
        for rank in Set(unsettled.map(\.rank)).sorted() {
            _ = publish(unsettled.filter { $0.rank == rank }.map(\.quote), fromProviderAt: rank)
        }
        remaining.removeAll { [reserves] in reserves[$0] != nil }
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
