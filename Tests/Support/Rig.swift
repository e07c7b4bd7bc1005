import Formats
import Line
import Posix
import Prices
import Store

@testable import Providers

/// The refresher and the providers, on a fake clock, with files in memory and a function for a network.
final class Rig {
    private struct Network: Transport {
        let clock: Clock
        let handler = Guarded<Server.Handler>({ _ in .hang })
        let log = Guarded<[(time: Double, request: Server.Request)]>([])

        /// Anything but a reply stands for a network that is down.
        func send(_ request: Request) throws(FetchError) -> Reply {
            let seen = Server.Request(target: "/" + request.address, headers: request.headers)
            guard case .reply(let status, let body, let headers) = handler.value(seen) else { throw .unreachable }
            log.update { $0.append((clock.now(), seen)) }
            return Reply(status: status, headers: headers, body: Array(body.utf8))
        }
    }

    static let keys = ["TIINGO_API_KEY": "tiingo-secret", "ALPHAVANTAGE_API_KEY": "vantage-secret"]

    let home: Home
    let clock: Clock
    var variables: [String: String]
    private let time: Guarded<Double>
    private let network: Network
    private var refresher: Refresher?

    init(
        favorites: String = "AAPL", settings: String = "{}", keys: [String: String] = [:],
        at start: Double = monday + 15 * hour
    ) throws {
        let time = Guarded(start)
        self.time = time
        clock = Clock(now: { time.value }, sleep: { seconds in time.update { $0 += seconds } })
        variables = keys.merging(["HOME": "/home"]) { $1 }
        home = Home(files: MemoryFiles(clock: clock), environment: Environment(variables))
        network = Network(clock: clock)
        try write(favorites, to: Sandbox.favorites)
        try write(settings, to: Sandbox.settings)
    }

    var now: Double {
        get { time.value }
        set { time.update { $0 = newValue } }
    }

    var settings: Settings { SettingsFile(home: home) { Catalog.standard.priceNames }.settings }

    var pool: ProviderPool {
        ProviderPool(
            home: home, environment: Environment(variables), clock: clock, settings: settings, transport: network)
    }

    func write(_ text: String, to file: String) throws { try home.files.touch("/home/" + file, with: Array(text.utf8)) }

    func respond(_ handler: @escaping Server.Handler) { network.handler.update { $0 = handler } }

    func market(_ prices: [String: String]) -> Market {
        var market = Market(prices)
        market.clock = clock
        return market
    }

    /// The requests that reached a host whose name has `word` in it.
    func requests(to word: String = "/") -> [(time: Double, request: Server.Request)] {
        network.log.value.filter { $0.request.path.contains(word) }
    }

    /// Lets time pass with a reader present.
    func run(for seconds: Double, step: Double = 1) {
        var refresher = refresher ?? Refresher(pool: pool)
        let end = now + seconds
        while now < end {
            _ = WantedSymbols(home: home).note([], at: now)
            _ = refresher.step()
            now += step
        }
        self.refresher = refresher
    }

    func restart() { refresher = nil }

    @discardableResult func force(_ names: String...) throws -> RefreshReport {
        pool.fetch(try names.map(symbol), isForced: true)
    }

    subscript(name: String) -> Quote? { Symbol(name).flatMap { QuoteCache(home: home)[$0]?.quote } }

    func state(_ name: String) throws -> MarketState {
        settings.ticker(try symbol(name), entry: QuoteCache(home: home)[try symbol(name)], at: now).state
    }
}
