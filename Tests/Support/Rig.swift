import Alerts
import Commands
import Formats
import Line
import Posix
import Prices
import Refresher
import Settings
import Snapshot
import Store
import World

@testable import Providers

/// A whole tickline in this process: on a fake clock, with files in memory and a function for a network.
final class Rig {
    private struct Wire: Transport {
        let clock: Clock
        var route = ""
        let handler = Guarded<Server.Handler>({ _ in .hang })
        let exception = Guarded<@Sendable (Server.Request) -> Server.Response?>({ _ in nil })
        let log = Guarded<[(time: Double, request: Server.Request)]>([])

        /// Anything but a reply stands for a network that is down.
        func send(_ request: Request) throws(FetchError) -> Reply {
            let seen = Server.Request(target: "/" + request.address, headers: request.headers)
            let response = exception.value(seen) ?? handler.value(seen)
            guard case .reply(let status, let body, let headers) = response else { throw .unreachable }
            log.update { $0.append((clock.now(), seen)) }
            return Reply(status: status, headers: headers, body: Array(body.utf8))
        }
    }

    private struct Pipe: ByteStream {
        let descriptor: Descriptor? = nil
        private let bytes: Guarded<[UInt8]>

        init(_ text: String = "") { bytes = Guarded(Array(text.utf8)) }

        var text: String { String(decoding: bytes.value, as: UTF8.self) }

        func send(_ more: [UInt8]) { bytes.update { $0 += more } }

        func readSome() -> [UInt8] {
            defer { bytes.update { $0 = [] } }
            return bytes.value
        }
    }

    static let keys = [
        "TIINGO_API_KEY": "tiingo-secret", "ALPHAVANTAGE_API_KEY": "vantage-secret",
        "APCA_API_KEY_ID": "alpaca-id", "APCA_API_SECRET_KEY": "alpaca-secret",
    ]

    let home: Home
    let files: MortalFiles
    let clock: Clock
    let stream: FakeStreamer
    let routes: FakeRoutes
    var variables: [String: String]
    private let time: Guarded<Double>
    private var wire: Wire
    private var listings: [String: Market.Listing] = [:]
    private let link = StreamLink()
    private var refresher: Refresher?
    private var streamer: Streamer?

    init(
        favorites: String = "AAPL", settings: String = "{}", keys: [String: String] = [:],
        at start: Double = monday + 15 * hour, hoursEast: Double = 0
    ) throws {
        let time = Guarded(start)
        self.time = time
        clock = Clock(
            now: { time.value }, sleep: { seconds in time.update { $0 += seconds } },
            zoneOffset: { _ in hoursEast * hour })
        variables = keys.merging(["HOME": "/home"]) { $1 }
        files = MortalFiles(clock: clock)
        home = Home(files: files, environment: Environment(variables))
        routes = FakeRoutes(files: files)
        wire = Wire(clock: clock)
        stream = FakeStreamer(clock: clock)
        try write(favorites, to: Sandbox.favorites)
        try write(settings, to: Sandbox.settings)
    }

    var now: Double {
        get { time.value }
        set { time.update { $0 = newValue } }
    }

    var settings: Settings { SettingsFile(home: home).settings }

    var world: World { world(streams: StandardStreams(input: Pipe(), output: Pipe(), errors: Pipe())) }
    var fetcher: Fetcher { Fetcher(world, settings: settings) }
    var researcher: Researcher { fetcher.researcher }

    private func world(streams: StandardStreams) -> World {
        let bare = World(
            environment: Environment(variables), clock: clock, home: home, streams: streams, network: network)
        return World(
            environment: bare.environment, clock: clock, home: home, streams: streams, network: network,
            startCommand: { [routes] _ in _ = try? Inputs(bare).delivery(by: routes).takeTurn() })
    }

    private var network: Network { Network(catalog: { .standard }, connect: { [wire] _, _ in wire }, sockets: stream) }

    /// Runs a command in this process.
    @discardableResult func command(_ arguments: String..., input: String = "") -> Sandbox.Result {
        command(arguments, input: input)
    }

    @discardableResult func command(_ arguments: [String], input: String = "") -> Sandbox.Result {
        let (output, errors) = (Pipe(), Pipe())
        let status = runTickline(
            arguments, in: world(streams: StandardStreams(input: Pipe(input), output: output, errors: errors)))
        return Sandbox.Result(status: status, output: output.text, errors: errors.text)
    }

    /// The plain line, without its newline.
    func line(_ symbols: String? = nil) -> String {
        String(
            (symbols.map { command("--for", "plain", "--symbols", $0) } ?? command("--for", "plain")).output.dropLast())
    }

    func write(_ text: String, to file: String) throws {
        try home.files.writeInPlace("/home/" + file, with: Array(text.utf8))
    }

    func text(of file: String) -> String {
        String(decoding: (try? home.files.contents(of: "/home/" + file, limit: .max)) ?? [], as: UTF8.self)
    }

    /// The log's lines, without their times.
    var logged: [String] { home.log.lines.compactMap { $0.cut(at: " ")?.after } }

    func respond(_ handler: @escaping Server.Handler) { wire.handler.update { $0 = handler } }

    /// Answers some requests ahead of the usual handler.
    func intercept(_ handler: @escaping @Sendable (Server.Request) -> Server.Response?) {
        wire.exception.update { $0 = handler }
    }

    func market(_ prices: [String: String]) -> Market {
        var market = Market(prices)
        market.clock = clock
        return market
    }

    /// Makes every provider answer for these listings from now on, and for those named before.
    func list(_ name: String, _ listing: Market.Listing) {
        listings[name] = listing
        var market = market([:])
        market.listings = listings
        respond(market.handler)
    }

    @discardableResult func feed(_ name: String, _ price: String, _ more: String = "") -> Sandbox.Result {
        command("feed", input: #"{"symbol":"\#(name)","price":\#(price)\#(more.isEmpty ? "" : "," + more)}"#)
    }

    /// The requests that reached a host whose name has `word` in it.
    func requests(to word: String = "/") -> [(time: Double, request: Server.Request)] {
        wire.log.value.filter { $0.request.path.contains(word) }
    }

    /// Lets time pass with a reader present.
    func run(for seconds: Double, step: Double = 1) {
        var refresher = refresher ?? Refresher(world, stream: link)
        let end = now + seconds
        while now < end {
            _ = WantedSymbols(home: home).note([], at: now)
            _ = refresher.step()
            streamer?.step()
            now += step
        }
        self.refresher = refresher
    }

    /// Runs the streamer beside the refresher from now on, and lets it connect.
    func startStreaming() {
        streamer = Streamer(world, link: link)
        run(for: 2)
    }

    /// Lets the streamer take in what has been sent, with no poll beside it.
    func stepStreamer() { streamer?.step() }

    /// Streams one price, and lets a second pass.
    func tick(_ name: String, _ price: Float, ago: Double = 0, hours: UInt8 = 1, currency: String? = nil) {
        stream.send(tickMessage(name, price, at: now - ago, hours: hours, currency: currency))
        run(for: 1)
    }

    /// From now on requests go another way, as from a shell with another proxy.
    func changeRoute() {
        wire.route += "'"
        restart()
    }

    func restart() { refresher = nil }

    @discardableResult func force(_ names: String...) throws -> FetchReport {
        fetcher.fetch(try names.map(symbol), isForced: true)
    }

    subscript(name: String) -> Quote? { Symbol(name).flatMap { QuoteCache(home: home)[$0]?.quote } }

    func state(_ name: String) throws -> MarketState {
        settings.ticker(try symbol(name), entry: QuoteCache(home: home)[try symbol(name)], at: now).state
    }
}
