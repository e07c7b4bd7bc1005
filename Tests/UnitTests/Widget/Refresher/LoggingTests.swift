import Testing

@testable import Support

/// What the refresher and the stream leave in the log.
@Suite(.bounded)
struct LoggingTests {
    @Test func aHealthyDayLeavesNothing() throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.run(for: 600, step: 5)
        #expect(rig.line() == "AAPL $101.00 ▲1.00%")
        #expect(rig.logged == [])
    }

    @Test(arguments: [
        (Server.Response.hang, "cannot connect"), (.reply(429, ""), "refused: too many requests (HTTP 429)"),
        (.reply(403, ""), "refused (HTTP 403)"), (.reply(503, ""), "the service failed (HTTP 503)"),
        (.ok("<html>"), "the reply could not be read"),
    ])
    func aFailureAndItsEndAreOneLineEach(response: Server.Response, cause: String) throws {
        let rig = try Rig(settings: #"{"providers":["cnbc"]}"#)
        rig.respond { _ in response }
        rig.run(for: 200, step: 5)
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.run(for: 600, step: 5)
        #expect(rig.logged == ["cnbc: " + cause, "cnbc: answers again"])
    }

    @Test func aKeyIsNamedButNeverShown() throws {
        let rig = try Rig(
            settings: #"{"providers":["tiingo","alphavantage"]}"#, keys: ["TIINGO_API_KEY": "tiingo-secret"])
        rig.respond { _ in .reply(401, #"{"detail":"Invalid token tiingo-secret"}"#) }
        rig.run(for: 60)
        #expect(rig.logged == ["tiingo: the key was not accepted", "alphavantage: ALPHAVANTAGE_API_KEY is not set"])
    }

    @Test func aBrokenBatchCallIsNotedThoughPricesCome() throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.intercept { $0.path.hasSuffix("spark") ? .ok("{}") : nil }
        rig.run(for: 200)
        rig.intercept { _ in nil }
        rig.run(for: 200)
        #expect(
            rig.logged == [
                "yahoo-batch: the reply could not be read, so prices are fetched one by one",
                "yahoo-batch: answers again",
            ])
    }

    @Test func aPriceThatCannotBeReadIsNotedWithoutItsSymbol() throws {
        let rig = try Rig(settings: #"{"providers":["cnbc"]}"#)
        rig.list("AAPL", Market.Listing(price: #"{"raw":5}"#))
        rig.run(for: 200)
        #expect(rig.logged == ["cnbc-price: the reply could not be read"])
    }

    @Test func theStreamComesAndGoes() throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.startStreaming()
        rig.stream.state.update { $0.fault = .refused(status: 403) }
        rig.run(for: 100)
        rig.stream.state.update { $0.fault = nil }
        rig.run(for: 100)
        rig.command("hide")
        rig.run(for: 2)
        #expect(
            rig.logged == [
                "stream: up", "stream: down: refused (HTTP 403)", "stream: up",
                "stream: closed, since nothing needs it",
            ])
    }

    @Test func pricesThatVanishFromAGoodReplyAreNoted() throws {
        let rig = try Rig(settings: #"{"providers":["yahoo"]}"#)
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.run(for: 1)
        rig.respond { _ in .ok(#"{"spark":{"result":[]}}"#) }
        rig.run(for: 600, step: 5)
        #expect(rig.command("doctor").output.contains("yahoo-symbol: no longer knows a symbol that it had a price for"))
    }
}
