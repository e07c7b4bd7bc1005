import Posix
import Prices
import Providers
import Refresher
import Store
import Testing
import World

@testable import Support

/// Each provider against each fault, through real curl.
@Suite(.bounded)
struct FaultTests {
    enum Fault: CaseIterable {
        case refusedConnection, hang, slowDrip, cutBody, htmlWith200, status401, status403, status429, status500
        case redirectLoop, endlessBody, wrongTypes, zeroPrice, nullPrice, wrongSymbol

        func response(to request: Server.Request) -> Server.Response {
            switch self {
            case .refusedConnection, .hang: return .hang
            case .slowDrip: return .slowDrip
            case .cutBody: return .cutBody
            case .htmlWith200: return .ok("<html>Back soon</html>")
            case .status401: return .reply(401, "")
            case .status403: return .reply(403, "<html>Denied</html>")
            case .status429: return .reply(429, "Slow down")
            case .status500: return .reply(500, "{}")
            case .redirectLoop: return .reply(302, "", headers: ["Location: " + request.target])
            case .endlessBody: return .endlessBody
            case .wrongTypes: return Market(["AAPL": #"{"raw":[5]}"#]).reply(to: request)
            case .zeroPrice: return Market(["AAPL": "0"]).reply(to: request)
            case .nullPrice: return Market(["AAPL": "null"]).reply(to: request)
            case .wrongSymbol:
                guard case .reply(let status, let body, _) = Market(["AAPL": "105"]).reply(to: request) else {
                    return .hang
                }
                return .reply(status, body.replacing("AAPL", with: "MSFT"))
            }
        }
    }

    @Test(.slow, arguments: Catalog.standard.priceNames, Fault.allCases)
    func theLastGoodPriceStays(provider: String, fault: Fault) throws {
        let server = try Server { fault.response(to: $0) }
        let sandbox = try Sandbox(favorites: "AAPL", settings: #"{"providers":["\#(provider)"]}"#)
        var good = try quote("AAPL", "101", close: "100", at: realNow - 100, source: provider)
        // Old enough to be due at any provider's pace, yet still live.
        (good.checked, good.time, good.period) = (realNow - 3 * hour, realNow - 3 * hour, day)
        try QuoteCache(home: sandbox.home).update { $0.put(.quote(good)) }
        let (cache, line) = (sandbox[Sandbox.cache], try sandbox.line())

        // A server that has been let go leaves a port that refuses.
        let gateway = fault == .refusedConnection ? try Server { _ in .hang }.address : server.address
        if fault == .refusedConnection {
            #expect(try eventually { try sandbox.shell("curl -sm1 --noproxy '*' " + gateway).status == 7 })
        }
        var variables = sandbox.variables.merging(Rig.keys) { $1 }
        (variables["TICKLINE_OFFLINE"], variables["TICKLINE_GATEWAY"]) = (nil, gateway)
        let environment = Environment(variables)
        // The clock stands still, so that a back-off cannot run out however slow this machine is.
        let clock = Clock(now: { [now = realNow] in now }, sleep: { _ in })
        let world = World(
            environment: environment, clock: clock, home: sandbox.home, streams: .process,
            network: .system(environment), isShared: true)
        #expect(WantedSymbols(home: sandbox.home).note([], at: realNow))
        var refresher = Refresher(world, seconds: fault == .hang || fault == .slowDrip ? 3 : 60)
        for _ in 0..<10 { _ = refresher.step() }

        #expect(sandbox[Sandbox.cache] == cache)
        #expect(try sandbox.line() == line)
        #expect(line.hasPrefix("AAPL $101.00 ▲1.00%"))
        let mostRequests = provider == "yahoo" ? 3 : provider == "alpaca" && fault == .status429 ? 2 : 1
        #expect((fault == .refusedConnection ? 0...0 : 1...mostRequests).contains(server.requests.count))
    }
}
