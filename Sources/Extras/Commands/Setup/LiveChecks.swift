import Formats
import Posix
import Prices
import Providers
import Refresher
import World

/// What each service answers now. It asks about the same share and coin for everybody, and shows nothing of the user's,
/// so that its report can be pasted in public.
struct LiveChecks {
    let sections: [Check.Section]
    /// The titles of the providers that gave a price.
    let working: [String]

    init(output: Output) throws {
        guard let share = Symbol("AAPL"), let coin = Symbol("BTC-USD"), !output.world.network.isOffline else {
            throw Problem(FetchError.offline.message, remedy: "Unset it, and try again.")
        }
        let fetcher = output.fetcher
        let trials = output.waiting(forEachOf: fetcher.pool.forResearch) {
            ProviderTrial($0.forTrial, share: share, coin: coin)
        }
        let stream = output.waiting { Self.stream(of: coin, with: fetcher) }
        working = trials.filter(\.gavePrice).map(\.title)
        sections =
            [("Set-up", Self.setup(in: output.world))] + trials.map { ($0.title, $0.checks) }
            + [("Stream", [stream]), ("Another source", PriceChecks.switchToAlpaca(from: fetcher.pool))]
    }

    private static func setup(in world: World) -> [Check] {
        let route = Route(YahooStream.request(userAgent: nil), environment: world.environment)
        let stops = [
            route?.hasProxy == true ? "a proxy" : nil,
            world.environment["TICKLINE_GATEWAY"].map { _ in "TICKLINE_GATEWAY" },
        ].compactMap { $0 }
        return [
            Check("version", Help.version + ", at " + CivilTime.isoText(world.now)),
            Check("route", stops.isEmpty ? "direct" : "through " + stops.joined(by: " and ")),
        ]
    }

    private static func stream(of coin: Symbol, with fetcher: Fetcher) -> Check {
        let world = fetcher.world
        guard fetcher.settings.reasonNotToStream == nil, let sockets = world.network.sockets else {
            return StreamCheck(world: world, settings: fetcher.settings).check
        }
        let start = world.now
        do {
            let tick = try StreamTrial.firstTick(
                of: coin, through: sockets, settings: fetcher.settings, on: world.clock)
            return Check("ticks", "\(coin.text) \(tick.price.text)" + took(world.now - start))
        } catch {
            return Check("ticks", error.message + took(world.now - start), remedy: error.remedy)
        }
    }
}

/// One real request for each call that a provider offers.
private struct ProviderTrial: Sendable {
    /// The start of 2020, in which Apple split four for one.
    private static let beforeASplit = 1_577_836_800.0

    private let via: Connection
    private(set) var checks: [Check] = []
    private(set) var gavePrice = false

    var title: String { via.provider.title }

    init(_ connection: Connection, share: Symbol, coin: Symbol) {
        via = connection
        if let name = via.missingKey {
            fail("key", .missingKey(name))
            return
        }
        askForPrices(of: [share, coin].filter(via.provider.covers))
        if via.provider.covers(share) { research(share) }
    }

    private mutating func askForPrices(of symbols: [Symbol]) {
        var answer = Answer()
        ask("prices") { via throws(FetchError) in
            answer = try via.attempt(isUrgent: true, recordsEveryOutcome: true) { () throws(FetchError) in
                try via.provider.quotes(for: symbols, via: via)
            }
            guard !answer.quotes.isEmpty else { throw answer.faults.first?.error ?? .notFound }
            guard !answer.quotes.contains(where: \.isDormant) else { throw .oldTrade }
            return answer.quotes.map {
                "\($0.symbol.text) \($0.price.text), traded \(Seconds.ago(via.now - $0.time))"
            }.joined(by: "; ")
        }
        gavePrice = answer.quotes.contains { !$0.isDormant }
        guard gavePrice else { return }
        for (symbol, error) in answer.faults { fail(symbol.text, error) }
        for symbol in answer.unknown { fail(symbol.text, .notFound) }
        if let error = answer.batchFault { fail("batch", error, detail: ", so prices are fetched one by one") }
    }

    private mutating func research(_ share: Symbol) {
        func some(_ count: Int, _ noun: String) throws(FetchError) -> String {
            guard count > 0 else { throw .notFound }
            return counted(count, noun)
        }
        let provider = via.provider
        ask("search") { via throws(FetchError) in try some(provider.search("Apple", via: via).count, "result") }
        ask("chart") { via throws(FetchError) in
            try some(provider.history(of: share, range: .month, via: via).points.count, "point")
        }
        ask("figures") { via throws(FetchError) in
            let figures = try provider.statistics(of: share, via: via)
            return try some(Statistics.Figure.allCases.count { figures[$0] != nil }, "figure")
        }
        ask("description") { via throws(FetchError) in
            try some(provider.description(of: share, via: via).words.count, "word")
        }
        ask("news") { via throws(FetchError) in
            try some(provider.headlines(about: share, name: nil, via: via).count, "headline")
        }
        ask("splits") { via throws(FetchError) in
            guard provider.listsSplits else { throw .unsupported }
            return try some(
                via.splits(of: share, since: Self.beforeASplit, priced: true, isUrgent: true).count, "split")
        }
    }

    private mutating func ask(_ call: String, _ job: (Connection) throws(FetchError) -> String) {
        let start = via.now
        do {
            let result = try job(via)
            checks.append(Check(call, result + took(via.now - start)))
        } catch .unsupported {
            return
        } catch {
            let status = error.message.includes("HTTP") ? nil : via.lastStatus.map { " (HTTP \($0))" }
            fail(call, error, detail: (status ?? "") + took(via.now - start))
        }
    }

    private mutating func fail(_ subject: String, _ error: FetchError, detail: String = "") {
        checks.append(Check(subject, error.message + detail, remedy: via.remedy(for: error)))
    }
}

private func took(_ seconds: Double) -> String { " [\(Int(max(0, seconds) * 1_000)) ms]" }
