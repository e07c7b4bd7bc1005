import Demo
import Formats
import Foundation
import Posix
import Spans
import Testing

@testable import Support

@Suite(.bounded)
struct FirstScreenTests {
    /// To record them anew, remove the files. A run that records fails.
    @Test(arguments: [(80, 24, 0), (120, 36, 0), (200, 50, 0), (200, 24, 1)])
    func itLooksAsRecorded(columns: Int, rows: Int, extraGroups: Int) throws {
        let rig = try Rig(at: monday + 15.5 * hour)
        let world = rig.world.demo
        if extraGroups > 0 {
            try world.home.favoritesFile.edit { $0.add(try ["AMZN", "TSLA", "AAPL"].map(symbol), to: "tech") }
        }
        let screen = Popup(world, columns: columns, rows: rows).rows
        #expect(screen.count == rows)
        #expect(screen.allSatisfy { $0.cellWidth <= columns })
        // The time of the last trade is in the zone of whoever runs this.
        let local = CivilTime(local: rig.now).clockText
        let text = screen.map { $0.replacing(" " + local, with: " 15:30").replacing(/\ +$/, with: "") + "\n" }.joined()
        let path = "\(repository)/Tests/Screens/\(columns)x\(rows).txt"
        if read(path).isEmpty {
            try Disk().replace(path, with: Array(text.utf8), .oldOrNew)
            Issue.record("recorded \(path)")
        }
        #expect(text == read(path))
    }

    @Test func noSizeLosesTheSelectionOrTraps() throws {
        let rig = try Rig(favorites: (1...60).map { "S\($0)" }.joined(by: " "))
        for (columns, rows) in [(24, 3), (40, 10), (80, 24), (110, 30), (170, 8), (300, 80)] {
            let popup = Popup(rig.world, columns: columns, rows: rows)
            popup.press(.end)
            #expect(popup.rows.count == rows)
            #expect(popup.selected?.hasPrefix("S6") == true, "\(popup.text)")
        }
    }

    @Test func groupsAreSectionsAndNothingIsListedTwice() throws {
        let rig = try Rig.inEuros()
        try rig.write("A @holdings MSFT\n[tech]\nB A\n[all held]\nHSBA.L\n[Tech]\nC", to: Sandbox.favorites)
        try rig.write("A above 1\nZ above 1", to: Rig.alerts)
        let starts = rig.command("list").output.pieces { $0 == "\n" }.dropFirst().compactMap(\.words.first)
        #expect(
            starts == [
                "Symbol", "Holdings", "MSFT", "HSBA.L", "Cash", "Favorites", "A", "tech", "B", "C", "Alerts", "Z",
            ])
        #expect(
            rig.command("list", "--group", "tech").output.pieces { $0 == "\n" }.dropFirst(2).compactMap(\.words.first)
                == ["tech", "B", "A", "C"])
        #expect(rig.command("list", "--json").json.elements.count == 6)
    }

    @Test(arguments: [("100", "●───────"), ("104", "───●────"), ("111", "───────●")])
    func theRangeShowsWhereThePriceStands(price: String, range: String) throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: price, meta: #""regularMarketDayLow":100,"regularMarketDayHigh":110"#))
        #expect(rig.command("list").output.contains(range))
    }

    @Test func aSelectedRowSpendsNoQuota() throws {
        let rig = try Rig(keys: Rig.keys.merging(["NEWSAPI_KEY": "key"]) { $1 })
        rig.respond { _ in .reply(404, "") }
        let popup = Popup(rig.world)
        #expect(!rig.requests(to: "yahoo").isEmpty)
        #expect(rig.requests().allSatisfy { $0.request.path.contains(/yahoo|cnbc/) })
        popup.press(.enter)
        #expect(eventually { !popup.rows.isEmpty && !rig.requests(to: "tiingo").isEmpty })
    }

    @Test(arguments: [(80, true), (30, false)])
    func aStateIsNeverTheColumnThatGoes(columns: Int, hasRange: Bool) throws {
        let rig = try Rig(holdings: "BRK-A 1 @ 1000")
        let meta = #""regularMarketDayLow":1,"regularMarketDayHigh":2e4"#
        rig.list("BRK-A", Market.Listing(price: "12345.67", close: "12000", time: rig.now - 114 * day, meta: meta))
        try rig.force("BRK-A")
        let row = try #require(Popup(rig.world, columns: columns, rows: 24).rows.first { $0.hasPrefix("▸") })
        #expect(row.contains(/\$12,345.67.* stale 114d/))
        #expect(row.contains("●") == hasRange)
    }

    @Test(arguments: [80, 120, 200])
    func aTotalEndsWhereItsColumnDoes(columns: Int) throws {
        let rows = Popup(try Rig(at: monday + 15.5 * hour).world.demo, columns: columns).rows
        func end(of text: String, in row: String) -> Int? {
            row.firstRange(of: text).map { row[..<$0.upperBound].count }
        }
        for (heading, sum) in [("Day", "▲0.96%"), ("Value", "$24,441.26"), ("Gain", "+$6,961.26")] {
            let edge = try #require(end(of: heading, in: rows[0]))
            #expect(end(of: sum, in: rows[1]) == edge)
        }
    }

    @Test(arguments: ["cash 500 USD", "F 1000 @ 1"], [44, 80])
    func aTitleLeavesItsTotalInPlaceOverNarrowColumns(holdings: String, columns: Int) throws {
        let rig = try Rig(holdings: holdings)
        rig.feed("F", "0.5", #""previousClose":0.4"#)
        let rows = Popup(rig.world, columns: columns).rows
        let (heading, worth) = (
            try #require(rows[0].firstRange(of: "Value")), try #require(rows[1].firstRange(of: "$500.00"))
        )
        #expect(rows[0][..<heading.upperBound].count == rows[1][..<worth.upperBound].count, "\(rows)")
        #expect(rows[1].contains("+$100.00") == holdings.hasPrefix("F"))
    }
}
