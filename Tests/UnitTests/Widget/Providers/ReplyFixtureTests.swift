import Formats
import Posix
import Prices
import Providers
import Testing

@testable import Support

/// Made-up replies in the services' own shapes. Unlike the recorded ones, they are in every clone.
@Suite(.bounded)
struct ReplyFixtureTests {
    /// A rig whose one provider, the first word of the file's name, answers everything with that file.
    private func rig(_ file: String) throws -> Rig {
        let body = read("\(repository)/Tests/Fixtures/replies/\(file).json")
        try #require(!body.isEmpty)
        let provider = file.pieces { $0 == "-" }[0]
        let rig =
            provider == "newsapi"
            ? try Rig(settings: #"{"providers":[]}"#, keys: ["NEWSAPI_KEY": "news-secret"])
            : try Rig(settings: #"{"providers":["\#(provider)"]}"#, keys: Rig.keys)
        rig.respond { _ in .ok(body) }
        return rig
    }

    private func utc(_ time: Double) -> String { String(CivilTime.isoText(time).prefix(19)) }

    private func facts(_ quote: Quote) -> String {
        let range = quote.dayRange.map { "\($0.lowerBound.text) to \($0.upperBound.text)" }
        return "\(quote.price.text) \(quote.currency.code) at \(utc(quote.time)), "
            + "from \(quote.previousClose?.text ?? "nothing"), \(range ?? "no range"), \(quote.name ?? "no name")"
    }

    private func facts(_ headline: Headline) -> String {
        [utc(headline.time), headline.source, headline.title, headline.link?.text]
            .map { $0 ?? "none" }.joined(by: " | ")
    }

    @Test(arguments: [
        (
            "yahoo-spark", "ACME",
            "1042.75 USD at 2026-10-05T14:59:40, from 1036.5, 1031.25 to 1047.5, Acme Anvils, Inc."
        ),
        (
            "yahoo-spark", "KETL.L",
            "412.6 GBp at 2026-10-05T14:45:00, from 418.4, 411.8 to 419.2, KETTLE WORKS PLC ORD 5P"
        ),
        // The previous close is Friday's bar without its float noise, and not the close before the whole month.
        (
            "yahoo-chart", "ACME",
            "1042.75 USD at 2026-10-05T14:59:40, from 1036.3, 1031.25 to 1047.5, Acme Anvils, Inc."
        ),
        ("cnbc-quote", "ACME", "1036.5 USD at 2026-10-02T20:00:00, from 1048.75, 1029.85 to 1051.2, Acme Anvils Inc"),
        ("cnbc-quote", "^GDAXI", "20480.16 EUR at 2026-10-05T14:45:00, from 20400.08, 20396.32 to 20512.64, DAX"),
        ("tiingo-iex", "ACME", "1036.5 USD at 2026-10-02T20:00:00, from 1048.75, 1029.85 to 1051.2, no name"),
        ("tiingo-iex", "BOLT", "7.385 USD at 2026-10-02T20:00:00, from 7.16, 7.11 to 7.415, no name"),
        ("alphavantage-quote", "ACME", "1036.5 USD at 2026-10-02T20:00:00, from 1048.75, no range, no name"),
    ])
    func quotes(file: String, name: String, expected: String) throws {
        let rig = try rig(file)
        try rig.force(name)
        #expect(rig[name].map(facts) == expected)
    }

    @Test(arguments: ["yahoo-spark", "cnbc-quote", "tiingo-iex"])
    func anUnknownSymbolDoesNotSpoilItsBatch(file: String) throws {
        let rig = try rig(file)
        let report = try rig.force("NOPE", "ACME")
        #expect(try report.cause(for: symbol("NOPE")).contains("no provider knows it"))
        #expect(rig["NOPE"] == nil)
        #expect(rig["ACME"] != nil)
    }

    @Test func yahoosExtendedHoursCountOnlyWhereTheyAreQuoted() throws {
        let rig = try rig("yahoo-spark")
        try rig.force("ACME", "KETL.L")
        #expect(try #require(rig["ACME"]?.hours) == newYorkHours(monday))
        let london = TradingHours(open: monday + 7 * hour, close: monday + 15.5 * hour, earlyOpen: nil, lateClose: nil)
        #expect(try #require(rig["KETL.L"]?.hours) == london)
    }

    @Test func yahoosChartKeepsItsGap() throws {
        let history = try #require(rig("yahoo-chart").researcher.history(of: symbol("ACME"), range: .month).value)
        #expect(history.points.map(\.time) == [-5, -4, -3, 0].map { monday + $0 * day + 13.5 * hour })
        #expect(history.points.map { $0.close?.rounded(to: 2).text } == ["1011.1", nil, "1036.3", "1042.75"])
        #expect(history.points.map(\.volume) == [51_200, 0, 48_700, 20_300])
        #expect(history.utcOffset(at: monday) == -4 * hour)
    }

    @Test func yahoosSearchGivesListings() throws {
        #expect(
            try rig("yahoo-search").researcher.search("anvil").value == [
                SearchResult(symbol: symbol("ACME"), name: "Acme Anvils, Inc.", exchange: "NYSE", type: "Equity"),
                SearchResult(symbol: symbol("ANVL.DE"), name: "Anvil Makers UCITS ETF", exchange: "XETRA", type: "ETF"),
            ])
    }

    @Test(arguments: [
        (
            "yahoo-search",
            [
                "2026-10-05T12:00:00 | Example Daily | Toolmakers gain as iron gets cheaper | https://news.example/iron",
                "2026-10-05T09:00:00 | Example Wire | Acme Anvils opens a second forge | https://news.example/forge",
            ]
        ),
        (
            "newsapi-everything",
            ["2026-10-04T08:30:00 | Example Post | Acme Anvils raises its dividend | https://news.example/dividend"]
        ),
    ])
    func theCompanysHeadlinesComeNewestFirst(file: String, expected: [String]) throws {
        let finding = try rig(file).researcher.headlines(about: symbol("ACME"), name: "Acme Anvils, Inc.")
        #expect(finding.value?.map(facts) == expected)
    }
}
