import Formats
import Posix
import Testing

@testable import Support

@Suite(.bounded)
struct PeriodTests {
    /// Serves charts that start at 50, 80, 40 and 25 for a week, a month, a year and this year, and had 100 yesterday.
    private func serveCharts(in rig: Rig, scale: Double = 1, firstTrade: Double = 0, weekFault: Server.Response? = nil)
    {
        rig.intercept { [clock = rig.clock] request in
            if let weekFault, request["range"] == "5d" { return weekFault }
            let starts: [String: (price: Double, days: Double)] = [
                "5d": (50, 6), "1mo": (80, 30), "1y": (40, 364), "ytd": (25, 276),
            ]
            guard let range = request["range"], let start = starts[range] else { return nil }
            let times = [start.days, 1].map { String(Int(clock.now() - $0 * day)) }.joined(by: ",")
            func chart(_ name: String) -> String {
                """
                {"meta":{"symbol":"\(name)","range":"\(range)","firstTradeDate":\(Int(firstTrade)),"chartPreviousClose":\(20 * scale)},\
                "timestamp":[\(times)],"indicators":{"quote":[{"close":[\(start.price * scale),\(100 * scale)]}]}}
                """
            }
            let results = request.symbols.map { #"{"symbol":"\#($0)","response":[\#(chart($0))]}"# }
            return .ok(#"{"spark":{"result":[\#(results.joined(by: ","))]}}"#)
        }
    }

    private func rig(format: String = "{week} {month} {year} {ytd}", favorites: String = "AAPL") throws -> Rig {
        let rig = try Rig(favorites: favorites, settings: #"{"format":"{label} \#(format)"}"#)
        for name in favorites.words { rig.list(name, Market.Listing(price: "101")) }
        serveCharts(in: rig)
        return rig
    }

    private func chartRequests(in rig: Rig) -> [Server.Request] {
        rig.requests(to: "spark").map(\.request).filter { $0["range"] != "1d" }
    }

    @Test func theyAreEmptyUntilFetchedAndThenFollowThePrice() throws {
        let rig = try rig()
        try rig.force("AAPL")
        #expect(rig.line() == "AAPL" && chartRequests(in: rig).isEmpty)
        rig.run(for: 2)
        #expect(rig.line() == "AAPL ▲102.0% ▲26.3% ▲152.5% ▲405.0%")
        rig.list("AAPL", Market.Listing(price: "99"))
        rig.run(for: 15)
        #expect(rig.line() == "AAPL ▲98.0% ▲23.8% ▲147.5% ▲395.0%")
    }

    @Test(.slow, arguments: [("{price}", 0), ("{month}", 4), ("{week}{ytd}", 8)])
    func onlyTheNamedOnesAreFetchedOnceADayInBatches(format: String, count: Int) throws {
        let rig = try rig(format: format, favorites: (1...25).map { "S\($0)" }.joined(by: " "))
        rig.run(for: 20 * hour, step: 10 * minute)
        #expect(chartRequests(in: rig).count == count)
    }

    @Test func aListingThatIsYoungerThanThePeriodAndATotalHaveNone() throws {
        let rig = try rig()
        try rig.write("AAPL 1", to: Sandbox.holdings)
        serveCharts(in: rig, firstTrade: rig.now - 20 * day)
        rig.run(for: 2)
        #expect(rig.line("AAPL,@holdings") == "AAPL ▲102.0%  Holdings")
    }

    @Test(arguments: [1, 0.1])
    func aSplitIsNoFallWhetherOrNotTheChartHasTakenIt(scale: Double) throws {
        let rig = try rig(format: "{month}")
        rig.run(for: 2)
        rig.list("AAPL", Market.Listing(price: "10.1", close: "10"))
        serveCharts(in: rig, scale: scale)
        try rig.force("AAPL")
        #expect(rig.line() == "AAPL")
        rig.run(for: 2)
        #expect(rig.line() == "AAPL ▲26.3%")
    }

    @Test(arguments: [500, 403])
    func aFaultInTheirCallStopsNoPriceAndIsNotRepeatedAtOnce(status: Int) throws {
        let rig = try rig(format: "{price} {week}")
        rig.intercept { $0["range"] == "5d" ? .reply(status, "") : nil }
        rig.run(for: 5 * minute)
        #expect(rig.line() == "AAPL $101.00" && (1...5).contains(chartRequests(in: rig).count))
        #expect(rig.requests(to: "cnbc").isEmpty)
    }

    @Test(arguments: [("week", "5d"), ("month", "1mo"), ("year", "1y"), ("ytd", "ytd")])
    func theDemoHasThemAsShowDoes(field: String, range: String) throws {
        let rig = try Rig()
        let line = rig.command("--demo", "--for", "plain", "--symbols", "AAPL", "--format", "{\(field)}").output
        let shown = try #require(
            rig.command("--demo", "show", "AAPL", "--range", range).output.firstMatch(
                of: /([▲▼])([\d.]+)% (since|this)/))
        let figure = try #require(line.firstMatch(of: /([▲▼])([\d.]+)%/))
        #expect(
            figure.1 == shown.1 && abs((Double(figure.2) ?? 0) - (Double(shown.2) ?? 9)) <= 0.051, "\(line) \(shown.0)")
    }

    @Test(arguments: [Server.Response.reply(500, ""), .ok(#"{"spark":{"result":[]}}"#)])
    func aPeriodThatFailsSparesTheOthersAndComesLater(fault: Server.Response) throws {
        let rig = try rig()
        serveCharts(in: rig, weekFault: fault)
        rig.run(for: 2)
        #expect(rig.line() == "AAPL ▲26.3% ▲152.5% ▲405.0%")
        serveCharts(in: rig)
        rig.run(for: minute)
        #expect(rig.line() == "AAPL ▲102.0% ▲26.3% ▲152.5% ▲405.0%")
        #expect(chartRequests(in: rig).count { $0["range"] != "5d" } == 3)
    }

    @Test func showTakesASplitThatTheChartHasNot() throws {
        let rig = try rig()
        rig.list("AAPL", Market.Listing(price: "10.1", close: "10"))
        let times = [4, 1, 0].map { String(Int(rig.now - $0 * day)) }.joined(by: ",")
        let chart = """
            {"chart":{"result":[{"meta":{"symbol":"AAPL","range":"5d"},"timestamp":[\(times)],\
            "indicators":{"quote":[{"close":[80,100,10.1]}]}}]}}
            """
        rig.intercept { $0["range"] == "5d" ? .ok(chart) : nil }
        #expect(rig.command("show", "AAPL", "--range", "5d").output.contains("▲26.25% since"))
    }
}
