import Formats
import Posix
import Prices
import Providers
import Settings

/// One connection to Yahoo's streaming server: what it has been asked for, and whether it is still alive.
struct Subscription {
    private static let openingSeconds = 10.0
    /// A little longer than opening may take, so that a trial tells a slow opening from a lack of ticks.
    fileprivate static let trialSeconds = 12.0
    private static let pingSeconds = 15.0
    /// A quiet market sends nothing for hours, so only a missing pong shows that the line is dead.
    private static let silenceSeconds = 40.0
    /// A connection can answer pings and yet never deliver.
    private static let pricelessSeconds = 10 * Seconds.minute

    let start: Double
    private(set) var symbols: [Symbol] = []
    private let socket: any Socket
    /// The session in which each symbol was first asked for.
    private var sessions: [Symbol: MarketState] = [:]
    /// The symbols that are asked for, by the name under which their ticks come.
    private var streamedAs: [Symbol: [Symbol]] = [:]
    private var lastHeard: Double
    private var lastPrice: Double
    private var lastPing: Double

    init(_ socket: any Socket, at now: Double) {
        self.socket = socket
        start = now
        lastHeard = now
        lastPrice = now
        lastPing = now
    }

    var descriptor: Descriptor? { socket.descriptor }
    var isOpen: Bool { socket.isOpen }

    /// Yahoo's server can drop symbols when a session opens or closes, until we connect anew.
    func hasOutlivedASession(of plan: StreamPlan) -> Bool {
        zip(plan.symbols, plan.sessions).contains { symbol, session in sessions[symbol].map { $0 != session } == true }
    }

    /// The prices that have come for `plan`'s symbols. Throws if the connection is of no more use.
    mutating func exchange(for plan: StreamPlan, at now: Double) throws(StreamError) -> [StreamedPrice] {
        let prices = try receive(at: now)
        guard socket.isOpen else {
            guard now - start < Self.openingSeconds else { throw .timedOut }
            return []
        }
        guard now - lastHeard < Self.silenceSeconds else { throw .silent }
        guard now - lastPrice < Self.pricelessSeconds else { throw .noPrices }
        if symbols != plan.symbols {
            for message in YahooStream.messages(changing: symbols, to: plan.symbols) { try socket.send(message) }
            symbols = plan.symbols
            streamedAs = Dictionary(grouping: symbols, by: YahooStream.streamedName)
            sessions.merge(zip(plan.symbols, plan.sessions)) { first, _ in first }
        }
        if now - lastPing >= Self.pingSeconds {
            try socket.send(WebSocketMessage(.ping))
            lastPing = now
        }
        return prices.flatMap { price in
            streamedAs[price.symbol, default: []].map { symbol in
                var price = price
                price.symbol = symbol
                return price
            }
        }
    }

    private mutating func receive(at now: Double) throws(StreamError) -> [StreamedPrice] {
        var prices: [StreamedPrice] = []
        for message in try socket.receive() {
            lastHeard = now
            switch message.kind {
            case .text: if let price = YahooStream.price(in: message.payload) { prices.append(price) }
            case .ping: try socket.send(WebSocketMessage(.pong, message.payload))
            case .close: throw .dropped
            case .binary, .pong: break
            }
        }
        if !prices.isEmpty { lastPrice = now }
        return prices
    }
}

/// What `doctor --live` does to try the stream.
package enum StreamTrial {
    /// Opens a stream of its own, and waits a few seconds for a tick of the coin.
    package static func firstTick(
        of coin: Symbol, through sockets: any SocketOpener, settings: Settings, on clock: Clock
    ) throws(StreamError) -> StreamedPrice {
        var subscription = Subscription(
            try sockets.open(YahooStream.request(userAgent: settings.userAgent)), at: clock.now())
        while clock.now() - subscription.start < Subscription.trialSeconds {
            let ticks = try subscription.exchange(for: StreamPlan(coin, settings: settings), at: clock.now())
            if let tick = ticks.first { return tick }
            clock.sleep(0.02)
        }
        throw .noPrices
    }
}
