import Formats
import Posix
import Providers
import Testing

@testable import Support

/// `doctor --live` and the log, through real curl and openssl.
@Suite(.bounded)
struct LiveCheckTests {
    /// Every call of Yahoo's and CNBC's works.
    private static let healthy: Server.Handler = { request in
        var market = Market(["AAPL": "101", "BTC-USD": "90000"])
        market.listings["AAPL"]?.meta = #""regularMarketDayHigh":103"#
        if request["events"] == "split" {
            let split = #""events":{"splits":{"1":{"date":1598880600,"numerator":4,"denominator":1}}}"#
            return .ok(#"{"chart":{"result":[{"meta":{"symbol":"AAPL"},\#(split)}]}}"#)
        }
        if request.path.hasSuffix("search") {
            let story = #"{"title":"AAPL rises","publisher":"Wire","providerPublishTime":1790000000}"#
            return .ok(#"{"quotes":[{"symbol":"AAPL"}],"news":[\#(story)]}"#)
        }
        if request.path.hasSuffix("getcrumb") { return .ok("crumb") }
        if request.path.hasSuffix("/quote") {
            return .ok(#"{"quoteResponse":{"result":[{"symbol":"AAPL","bid":100}]}}"#)
        }
        if request.path.contains("quoteSummary") {
            return .ok(#"{"quoteSummary":{"result":[{"summaryProfile":{"description":"It makes phones."}}]}}"#)
        }
        return market.reply(to: request)
    }

    /// Each check as "section/subject: result", without the time that it took.
    private func findings(_ result: Sandbox.Result) -> [String] {
        result.json["checks"].elements.map {
            let parts = [$0["section"], $0["subject"], $0["result"]].map { $0.string ?? "" }
            return "\(parts[0])/\(parts[1]): " + parts[2].replacing(/\ \[\d+ ms\]/, with: "")
        }
    }

    @Test func everyCallIsMadeAnewEachTime() throws {
        let server = try Server(Self.healthy)
        let sandbox = try Sandbox(server, settings: #"{"providers":["yahoo"],"stream":false}"#)
        try sandbox.run("doctor", "--live")
        let earlier = server.requests.count
        let result = try sandbox.run("doctor", "--live", "--json")
        #expect(result.status == 0)
        #expect(
            findings(result).dropFirst() == [
                "set-up/route: through TICKLINE_GATEWAY",
                "yahoo finance/prices: AAPL 101, traded just now; BTC-USD 90000, traded just now",
                "yahoo finance/search: 1 result", "yahoo finance/chart: 2 points", "yahoo finance/figures: 2 figures",
                "yahoo finance/description: 3 words", "yahoo finance/news: 1 headline", "yahoo finance/splits: 1 split",
                "stream/stream: off: 'stream' is false in the settings",
            ])
        #expect(server.requests.count - earlier == 8)
        #expect(sandbox[Sandbox.cache].isEmpty)
    }

    /// What each fault is called, unless a provider has its own word for it.
    private static let causes: [(FaultTests.Fault, String)] = [
        (.htmlWith200, "the reply could not be read"), (.cutBody, "the connection was lost"),
        (.endlessBody, "the reply was too large"), (.wrongTypes, "the reply could not be read"),
        (.status401, "(HTTP 401)"), (.status403, "(HTTP 403)"), (.status429, "too many requests (HTTP 429)"),
        (.status500, "the service failed (HTTP 500)"), (.redirectLoop, "the service failed (HTTP 302)"),
        (.hang, "the request timed out"),
    ]

    @Test(.slow, arguments: Catalog.standard.priceNames, causes)
    func eachFaultIsNamedAndLogged(provider: String, expected: (fault: FaultTests.Fault, cause: String)) throws {
        let server = try Server { expected.fault.response(to: $0) }
        let sandbox = try Sandbox(server, favorites: "AAPL", settings: #"{"providers":["\#(provider)"]}"#)
        let prefix = provider == "alpaca" ? "APCA" : provider.uppercased()
        sandbox.variables.merge(Rig.keys.filter { $0.key.hasPrefix(prefix) }) { $1 }
        try sandbox.run("refresh")
        let logged = sandbox.home.log.lines.joined(by: "\n")
        let result = try sandbox.run("doctor", "--live", "--json")
        let prices = try #require(result.json["checks"].elements.first { $0["subject"].string == "prices" })
        #expect(result.status == 1)
        #expect(prices["result"].string?.contains(expected.cause) == true, "\(prices.text)")
        #expect(prices["remedy"].string != nil)
        let isBadKey = prices["result"].string?.hasPrefix("the key was not accepted") == true
        #expect(logged.contains(isBadKey ? "the key was not accepted" : expected.cause), "\(logged)")
        #expect(!(result.output + logged).contains(/-secret|alpaca-id|tickline-test/))
    }

    @Test func itIgnoresABackOffButNotAQuota() throws {
        // With its key, Alpha Vantage would be tried meanwhile, and its pauses would move the shared clock.
        let keys = Rig.keys.filter { $0.key.hasPrefix("TIINGO") }
        let rig = try Rig(settings: #"{"providers":["cnbc","tiingo"],"quotas":{"tiingo":1}}"#, keys: keys)
        rig.respond { _ in .reply(429, "") }
        try rig.force("AAPL")
        rig.respond(rig.market(["AAPL": "101"]).handler)
        let seen = findings(rig.command("doctor", "--live", "--json"))
        #expect(seen.contains("cnbc/prices: AAPL 101, traded just now"))
        #expect(seen.contains("tiingo/prices: its quota is spent; next try in 1 hour"))
        #expect(rig.requests(to: "tiingo").count == 1)
    }

    @Test func whenBothFreeSourcesRefuseTheStepsToAlpacaAreGiven() throws {
        let rig = try Rig()
        rig.respond(rig.market(["AAPL": "101"]).handler)
        rig.intercept { $0.path.contains("yahoo") ? .reply(403, "") : nil }
        #expect(!rig.command("doctor", "--live").output.contains("Alpaca"))
        rig.intercept { $0.path.contains("alpaca") ? nil : .reply(403, "") }
        for report in [rig.command("doctor", "--live").output, rig.command("doctor").output] {
            #expect(report.matches(of: /\n +\d\.\s/).count == 3, "\(report)")
        }
        #expect(rig.command("doctor").output.contains(/The log ends\n.*yahoo: refused \(HTTP 403\)/))

        try rig.write("APCA_API_KEY_ID=abcde\nAPCA_API_SECRET_KEY=fghij", to: ".config/tickline/keys")
        try rig.write(#"{"providers": ["alpaca", "yahoo", "cnbc"]}"#, to: Sandbox.settings)
        rig.run(for: 1)
        #expect(rig.line() == "AAPL $101.00 ▲1.00%")
        #expect(!rig.command("doctor").output.contains("switch to"))
    }

    @Test func aFrozenSourceDoesNotPass() throws {
        let rig = try Rig(settings: #"{"providers":["cnbc"]}"#)
        rig.list("AAPL", Market.Listing(price: "101", time: rig.now - 74 * day))
        let result = rig.command("doctor", "--live")
        #expect(result.status == 1 && result.output.contains("its last trade is too old"))
    }

    @Test func aStreamThatIsOpenButSilentIsNamed() throws {
        let rig = try Rig()
        let seen = findings(rig.command("doctor", "--live", "--json"))
        #expect(seen.contains("stream/ticks: the server sent no prices"))
    }

    @Test(.needsOpenSSL, .needs("python3"))
    func aTickIsShownAndARefusedStreamStopsNoPrice() throws {
        let gateway = try SecureGateway()
        gateway.send(serverFrame(0x81, tickMessage("BTC-USD", 90_001.5, at: realNow).utf8))
        gateway.traffic.update { $0.waitsForSubscription = true }
        #expect(findings(try gateway.sandbox.run("doctor", "--live", "--json")).last == "stream/ticks: BTC-USD 90001.5")

        gateway.server.respond { $0.path.contains("streamer") ? .reply(403, "") : Self.healthy($0) }
        let result = try gateway.sandbox.run("doctor", "--live", "--json")
        #expect(result.status == 0)
        #expect(findings(result).last == "stream/ticks: refused (HTTP 403)")
        try gateway.sandbox.run()
        #expect(
            eventually { gateway.sandbox.home.log.lines.contains { $0.hasSuffix("stream: down: refused (HTTP 403)") } })
    }

    @Test(.needsOpenSSL, .needs("python3"), arguments: [true, false])
    func aProxyIsBlamedForItsOwnFaults(isDead: Bool) throws {
        // In capitals the host is not spared the proxy, as `localhost` is.
        let gateway = try SecureGateway(host: "LOCALHOST")
        let gone = try Server { _ in .hang }.address
        #expect(try eventually { try gateway.sandbox.shell("curl -sm1 --noproxy '*' " + gone).status == 7 })
        gateway.sandbox.variables["https_proxy"] = isDead ? gone : "http://me:hunter2@127.0.0.1:" + gateway.proxyPort
        let result = try gateway.sandbox.run("doctor", "--live", "--json")
        let cause = isDead ? "cannot connect through the proxy" : "the proxy refused"
        #expect(result.status == 1)
        #expect(findings(result)[1] == "set-up/route: through a proxy and TICKLINE_GATEWAY")
        #expect(findings(result).dropFirst(2).allSatisfy { $0.contains(cause) }, "\(findings(result))")
        #expect(!result.output.contains(/hunter2|127\.0/))
        #expect(gateway.sandbox.home.log.lines.contains { $0.contains("yahoo: " + cause) })
    }

    @Test func aRefresherThatCannotBeStartedIsLogged() throws {
        let sandbox = try Sandbox(Server(Self.healthy), favorites: "AAPL")
        try sandbox.write("in the way", to: ".cache/tickline")
        #expect(try sandbox.line() == "AAPL …")
        #expect(try sandbox.run("doctor").output.contains(/The log ends\n.* asking for prices: failed: ~\/.cache/))
    }
}
