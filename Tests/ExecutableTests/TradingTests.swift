import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct TradingTests {
    private func sandbox() throws -> Sandbox {
        let sandbox = try Sandbox(favorites: "AAPL @portfolio", settings: #"{"highlightSeconds":600}"#)
        try sandbox.feed("AAPL", "100", #""previousClose":80,"name":"Apple""#)
        return sandbox
    }

    @Test func confirmations() throws {
        let sandbox = try sandbox()
        #expect(
            try sandbox.run("buy", "AAPL", "3", "--dry-run").output
                == "Would buy 3 shares of AAPL at $100.00 for $300.00 on paper, leaving $19,700.00\n")
        #expect(sandbox[Sandbox.ledger].isEmpty)
        #expect(
            try sandbox.run("buy", "aapl", "2").output
                == "Bought 2 shares of AAPL at $100.00 for $200.00 on paper. Cash left: $19,800.00\n")
        #expect(
            try sandbox.run("buy", "AAPL", "1", "--price", "1.005").output.hasPrefix(
                "Bought 1 share of AAPL at $1.005 for $1.01 on paper."))
        #expect(
            try sandbox.run("sell", "AAPL", ".5").output
                == "Sold 0.5 shares of AAPL at $100.00 for $50.00 on paper. Cash left: $19,848.99\n")
        let portfolio = try sandbox.run("portfolio", "--json").json
        let position = portfolio["positions"][0]
        #expect(
            [portfolio["netWorth"], position["shares"], position["value"], position["gain"]].map(\.text) == [
                "20098.99", "2.5", "250", "82.49",
            ])
        #expect(try sandbox.run("portfolio").output.contains(/AAPL +2\.5  \$100\.00  \$250\.00/))
        #expect(try sandbox.run("list").output.contains(/Paper portfolio.*\nAAPL.* 2\.5 +\$250\.00/))
        #expect(try sandbox.run("show", "AAPL").output.contains("Shares owned  2.5  Worth  $250.00"))
    }

    @Test(arguments: [
        ("buy AAPL 200.01", "Not enough money to buy: that costs $20,001.00, and you have $20,000.00 on paper"),
        ("buy AAPL 1e308", "Not enough money to buy"),
        ("sell AAPL 1", "Not enough shares to sell on paper"),
        ("buy AAPL 0", "The number of shares to buy must be more than 0"),
        ("buy AAPL -1", "The number of shares to buy must be more than 0"),
        ("sell AAPL -.5", "The number of shares to sell must be more than 0"),
        ("buy AAPL two", "Please enter a valid amount for SHARES: 'two' is not a number"),
        ("buy AAPL inf", "Please enter a valid amount for SHARES: 'inf' is not a number"),
        ("sell AAPL nan", "Please enter a valid amount for SHARES: 'nan' is not a number"),
        ("buy AAPL -inf", "Please enter a valid amount for SHARES: '-inf' is not a number"),
        ("buy AAPL", "Please enter a valid amount for SHARES: it is missing"),
        ("buy AAPL ''", "Please enter a valid amount for SHARES: it is missing"),
        ("buy AAPL 1,500", "Please enter a valid amount for SHARES: '1,500' is ambiguous; write 1500 or 1.5"),
        ("buy AAPL 1 --price x", "Please enter a valid amount for --price: 'x' is not a number"),
        ("portfolio reset 1e20", "Please enter a valid amount for CASH: '1e20' is too large"),
        ("buy AAPL 1e-320", "Please enter a valid amount for SHARES: '1e-320' is not a number"),
        ("buy AAPL 0.00001", "Cannot buy less than a cent's worth"),
    ])
    func refusalsChangeNothing(command: String, message: String) throws {
        let sandbox = try sandbox()
        let result = try sandbox.shell("tickline " + command)
        #expect(result.status == 1)
        #expect(result.errors == message + "\n")
        #expect(sandbox[Sandbox.ledger].isEmpty)
    }

    @Test func penceAreHundredthsOfAPoundAndAMissingRateRefuses() throws {
        let sandbox = try sandbox()
        try sandbox.feed("A.L", "337.05", #""currency":"GBp""#)
        try sandbox.feed("B.L", "337.05", #""currency":"GBP""#)
        for flags in ["", "--price 300"] {
            let refused = try sandbox.shell("tickline buy A.L 100 " + flags)
            #expect(refused.status == 1)
            #expect(refused.errors.contains("no current exchange rate GBPUSD=X"))
        }
        try sandbox.feed("GBPUSD=X", "2")
        #expect(try sandbox.run("buy", "A.L", "100").output.contains("at 337.05p for $674.10"))
        #expect(try sandbox.run("buy", "B.L", "1").output.contains("at £337.05 for $674.10"))
        try sandbox.feed("GBPUSD=X", "2", #""time":\#(Int(realNow - 2.5 * hour))"#)
        #expect(try sandbox.line("--symbols", "@portfolio") == "Portfolio $20,000.00 0.00% 2h")
    }

    @Test func aStalePriceIsRefreshedOrRefused() throws {
        let server = try Server { _ in .reply(500, "") }
        let sandbox = try Sandbox(server)
        try sandbox.feed("AAPL", "100", #""time":\#(Int(realNow - hour))"#)
        #expect(try sandbox.run("buy", "AAPL", "1").errors.contains("AAPL has only a stale price"))
        #expect(try sandbox.run("buy", "AAPL", "1", "--price", "90").output.contains("for $90.00"))
        server.respond(Market(["AAPL": "105"]).handler)
        #expect(try sandbox.run("buy", "AAPL", "1").output.contains("for $105.00"))
        #expect(try sandbox.run("refresh").output.hasPrefix("Got 1 of 1 price"), "held symbols are refreshed")
    }

    @Test func netWorthTicksWithPricesButNotWithTrades() throws {
        let sandbox = try sandbox()
        func line() throws -> String { try sandbox.run("--symbols", "@portfolio").output.replacing("\u{1B}", with: "") }
        try sandbox.run("buy", "AAPL", "10")
        #expect(try line() == "Portfolio $20,000.00 [90m0.00%[39m\n")
        try sandbox.feed("AAPL", "105")
        #expect(try line() == "Portfolio $20,0[32m50.00[39m [32m▲0.25%[39m\n")
        #expect(
            try sandbox.line("--format", "{label} {shares} {value} {gain}") == "AAPL 10 $1,050.00 +$50.00  Portfolio")
        try sandbox.run("sell", "AAPL", "1")
        #expect(try line() == "Portfolio $20,050.00 [32m▲0.25%[39m\n")
        try sandbox.feed("AAPL", "105", #""previousClose":110"#)
        #expect(try line() == "Portfolio $20,050.00 [31m▼0.22%[39m\n")
    }

    @Test func noTradeChangesTheDaysResult() throws {
        let sandbox = try sandbox()
        try sandbox.run("buy", "AAPL", "100")
        try sandbox.feed("AAPL", "110", #""previousClose":100"#)
        for trade in ["buy AAPL 1 --price 110", "sell AAPL 100", "sell AAPL 1", "buy AAPL 5"] {
            try sandbox.shell("tickline " + trade)
            #expect(try sandbox.line("--symbols", "@portfolio") == "Portfolio $21,000.00 ▲5.00%", "\(trade)")
        }
    }

    @Test func afterHoursTheTotalKeepsItsDayAndIsMarked() throws {
        var market = Market(["AAPL": "110"])
        let hours = Market.hours(
            open: realNow - 7 * hour, close: realNow - hour, early: realNow - 9 * hour, late: realNow + hour)
        market.listings["AAPL"]?.meta = hours + #","fulldayPrice":109.9"#
        let sandbox = try Sandbox(Server(market.handler), settings: #"{"interval":600}"#)
        try sandbox.feed("AAPL", "100", #""previousClose":90"#)
        try sandbox.shell("tickline buy AAPL 100; rm -r .cache; tickline refresh")
        #expect(try sandbox.line("--symbols", "@portfolio") == "Portfolio $20,990.00 ▲4.95% post")
    }

    @Test func aWeakCurrencyIsPaidAtThePreciseRateAndNoCurrencyIsGuessed() throws {
        let sandbox = try sandbox()
        try sandbox.feed("A.KS", "100000", #""currency":"KRW""#)
        try sandbox.feed("KRWUSD=X", "0.0007")
        try sandbox.feed("KRW=X", "1343.43")
        #expect(try sandbox.run("buy", "A.KS", "100").output.contains("for $7,443.63"))
        #expect(
            try sandbox.run("buy", "BTC-EUR", "0.1", "--price", "70000").errors.contains(
                "currency of BTC-EUR is not known"))
    }

    @Test func aHoldingWithoutAPriceStaysAndMarksTheTotal() throws {
        let sandbox = try sandbox()
        try sandbox.run("buy", "AAPL", "10")
        try sandbox.shell("rm -r .cache")
        let json = try sandbox.run("portfolio", "--json").json
        #expect(json["netWorth"].integer == 20_000)
        #expect(json["state"].string == "stale")
        #expect(json["positions"][0]["estimate"].bool == true)
    }

    @Test func fiftyPurchasesAtOnceNeverOverspend() throws {
        let sandbox = try sandbox()
        let results = try (0..<50).map { _ in try sandbox.start([sandbox.tickline, "buy", "AAPL", "6"]) }.map {
            $0.wait()
        }
        #expect(results.count { $0.status == 0 } == 33)
        #expect(
            results.count {
                $0.errors == "Not enough money to buy: that costs $600.00, and you have $200.00 on paper\n"
            } == 17)
        let json = try sandbox.run("portfolio", "--json").json
        #expect(json["cash"].integer == 200)
        #expect(json["positions"][0]["shares"].integer == 198)
    }

    @Test func moveHistoryAndReset() throws {
        let sandbox = try sandbox()
        try sandbox.shell("tickline buy AAPL 1; tickline buy MSFT 2 --price 5; tickline portfolio move msft 1")
        #expect(
            try sandbox.run("portfolio", "--json").json["positions"].elements.map { $0["symbol"].string } == [
                "MSFT", "AAPL",
            ])
        #expect(try sandbox.run("portfolio", "history").output.contains(/buy  MSFT +2 +\$5\.00 +\$10\.00/))
        let old = sandbox[Sandbox.ledger]
        let backups = try ["500", "20000"].map {
            try sandbox.run("portfolio", "reset", $0, "--json").json["backup"].string ?? ""
        }
        #expect(read(backups[0]) == old)
        #expect(read(backups[1]).contains(#""cash":500"#))
        #expect(try sandbox.run("portfolio", "--json").json["positions"] == .array([]))
    }
}
