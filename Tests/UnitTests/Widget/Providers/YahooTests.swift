import Prices
import Providers
import Testing

@testable import Support

@Suite(.bounded)
struct YahooTests {
    @Test(arguments: [("{}", 15.0), (#"{"interval":5}"#, 5), (#"{"interval":600}"#, 15)])
    func thePricesAddressChangesWithEachPeriodAndOnlyThen(settings: String, period: Double) throws {
        let addresses = try [0, period - 1, period].map { offset in
            let machine = try Rig(settings: settings, at: monday + offset)
            machine.list("AAPL", Market.Listing(price: "101"))
            try machine.force("AAPL")
            return try #require(machine.requests().first).request.target
        }
        #expect(addresses[0] == addresses[1])
        #expect(addresses[1] != addresses[2])
    }

    @Test(arguments: [401, 403])
    func aBatchCallThatIsClosedToUsLosesNoPrice(status: Int) throws {
        let rig = try Rig(favorites: "AAPL MSFT", settings: #"{"providers":["yahoo"]}"#)
        rig.respond(rig.market(["AAPL": "101", "MSFT": "99"]).handler)
        rig.intercept { $0.path.hasSuffix("spark") ? .reply(status, "") : nil }
        rig.run(for: 600)
        #expect(rig.line() == "AAPL $101.00 ▲1.00%  MSFT $99.00 ▼1.00%")
        #expect(rig.requests(to: "chart").count == 20)
    }

    @Test(arguments: [(401, 2), (403, 2), (429, 1)])
    func aRefusalOfEveryCallStillBacksOff(status: Int, requests: Int) throws {
        let rig = try Rig(favorites: "AAPL MSFT", settings: #"{"providers":["yahoo"]}"#)
        rig.respond { _ in .reply(status, "") }
        rig.run(for: 290)
        #expect(rig.requests().count == requests)
    }

    @Test func everyFundGetsItsCloseAndIsAskedAgainOnlyForANewPrice() throws {
        let names = (1...7).map { "FUND\($0)" }
        let rig = try Rig(favorites: names.joined(separator: " "))
        func publish(price: String, after close: String, at time: Double) {
            var month = rig.market([:])
            month.listings = Dictionary(
                uniqueKeysWithValues: names.map {
                    ($0, .init(price: price, close: close, type: "MUTUALFUND", time: time))
                })
            var today = month
            for name in names { today.listings[name]?.close = "null" }
            rig.respond { [month, today] in ($0.path.hasSuffix("spark") ? today : month).reply(to: $0) }
        }
        func closes() -> [Double?] { names.map { rig[$0]?.previousClose?.double } }

        publish(price: "101", after: "100", at: rig.now - day - 2 * hour)
        rig.run(for: 5)
        #expect(closes() == [100, 100, 100, 100, 100, nil, nil])
        rig.run(for: hour, step: 30)
        #expect(closes() == names.map { _ in 100 })
        #expect(rig.requests(to: "chart").count == 7)

        // The price of a new day may equal the last one, and the last day's move must not be shown again.
        publish(price: "101", after: "101", at: rig.now - 2 * hour)
        rig.run(for: hour, step: 30)
        #expect(closes() == names.map { _ in 101 })
        #expect(rig.requests(to: "chart").count == 14)
    }

    @Test(arguments: [[Float(102)], [102, 103]])
    func ticksThatAreSentAgainKeepNoPriceLive(prices: [Float]) throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.startStreaming()
        rig.respond { _ in .hang }
        let traded = rig.now
        for round in 0..<70 {
            rig.tick("AAPL", prices[round % prices.count], ago: rig.now - traded)
            if round == 0 { #expect(rig.line() == "AAPL $102.00 ▲2.00%") }
            rig.run(for: 4)
        }
        #expect(try rig.state("AAPL") == .stale)
    }

    @Test func aRateFromDollarsTicksUnderItsShortName() throws {
        let rig = try Rig(favorites: "USDJPY=X JPY=X EURUSD=X")
        for name in ["USDJPY=X", "JPY=X", "EURUSD=X"] {
            rig.list(name, Market.Listing(price: "101", currency: "JPY", type: "CURRENCY"))
        }
        rig.startStreaming()
        #expect(rig.stream.texts == [#"{"subscribe":["JPY=X","EURUSD=X"]}"#])
        rig.tick("JPY=X", 102)
        #expect(["USDJPY=X", "JPY=X", "EURUSD=X"].map { rig[$0]?.price.double } == [102, 102, 101])
    }

    @Test(arguments: [Server.Response.hang, .ok("<html>Blocked by the ad filter</html>")])
    func aBlockedCookieHostIsNamed(response: Server.Response) throws {
        let rig = try Rig()
        rig.respond { $0.path.contains("fc.yahoo.com") ? response : .reply(401, "Invalid Cookie") }
        let problem = rig.researcher.description(of: try symbol("AAPL")).problem
        #expect(problem == "Yahoo Finance: no cookie came from fc.yahoo.com, which may be blocked")
    }

    @Test func aNetworkThatIsDownIsNotBlamedOnTheCookie() throws {
        let rig = try Rig()
        #expect(rig.researcher.description(of: try symbol("AAPL")).problem == "Yahoo Finance: cannot connect")
    }
}
