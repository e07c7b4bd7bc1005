import Formats
import Prices
import Providers
import Refresher
import Settings
import Snapshot
import Store
import World

/// Whether prices are streamed, and if not, why. Polling works without the stream, so this never counts as a problem.
struct StreamCheck {
    let world: World
    let settings: Settings

    var check: Check { Check("stream", reasonToBeOff.map { "off: " + $0 } ?? status) }

    private var isRefresherRunning: Bool { RefresherProcess(world).lock?.holder != nil }

    private var reasonToBeOff: String? {
        guard let sockets = world.network.sockets else {
            return world.network.isOffline ? FetchError.offline.message : "these prices need none"
        }
        if let reason = settings.reasonNotToStream { return reason }
        if Inputs(world).display.isHidden { return "the line is hidden" }
        // A running refresher may have another PATH or proxy than this shell, so its own status is shown instead.
        guard !isRefresherRunning else { return nil }
        do { try sockets.check(YahooStream.request(userAgent: nil)) } catch { return error.message }
        return nil
    }

    private var status: String {
        guard isRefresherRunning else { return "not connected; it starts with the refresher" }
        switch StreamStatus(home: world.home) {
        case .idle: return "not connected, since nothing from Yahoo is trading"
        case .connecting: return "connecting"
        case .down(let cause, let nextTry):
            return "down: \(cause); prices are polled; next try in \(Seconds.spelled(nextTry - world.now))"
        case .up(let since, let symbols): return "up for \(Seconds.spelled(world.now - since))" + activity(of: symbols)
        }
    }

    private func activity(of symbols: [Symbol]) -> String {
        let quotes = QuoteCache(home: world.home).entries(for: symbols).compactMap { $0?.quote }
        let ticking = quotes.filter { $0.hasTicked(within: Seconds.minute, of: world.now) }.map(\.symbol)
        let lists = [("ticking", ticking), ("silent, so polled", symbols.filter { !ticking.contains($0) })]
        let limit = symbols.count < YahooStream.mostSymbols ? "" : "; it takes no more than \(symbols.count) symbols"
        return lists.filter { !$0.1.isEmpty }.map { "; \($0): " + $1.map(\.text).joined(by: " ") }.joined() + limit
    }
}
