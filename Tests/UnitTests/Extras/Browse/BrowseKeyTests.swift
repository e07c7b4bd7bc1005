import Formats
import Posix
import Snapshot
import Testing

@testable import Support

@Suite(.bounded)
struct BrowseKeyTests {
    private static let favorites = "A B # two\n[tech]\nC\nB # again\nD\n"

    private func rig() throws -> Rig {
        let rig = try Rig(favorites: Self.favorites)
        for (name, price) in [("A", "101"), ("B", "105"), ("C", "99"), ("D", "102")] {
            rig.feed(name, price, #""previousClose":100"#)
        }
        return rig
    }

    private func order(in popup: Popup) -> String {
        popup.rows.prefix { !$0.hasPrefix("──") }.compactMap { $0.dropFirst(2).split(separator: " ").first }.filter {
            $0.count == 1
        }
        .joined()
    }

    @Test(arguments: ["nvidia", "dell", "ddd", "tesla", "ford", "uber", "sap"], [false, true])
    func aNameTypedWithoutTheSlashLosesNothing(name: String, isOnAChart: Bool) throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        if isOnAChart { popup.press(.enter) }
        popup.type(name)
        #expect(rig.text(of: Sandbox.favorites) == Self.favorites)
    }

    @Test func aPasteGoesToTheSearchAndALetterSaysHowToGetThere() throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        popup.type("n")
        #expect(popup.rows.last == "To search or add, press / first")
        popup.press(.character("d"), .paste("y"), .paste("dy q"))
        #expect(popup.rows[0] == "Search: dy q_")
        #expect(rig.text(of: Sandbox.favorites) == Self.favorites)
    }

    @Test func escapeGoesBackAndThenCloses() throws {
        let popup = Popup(try rig().world)
        popup.press(.enter, .escape)
        #expect(!popup.hasClosed)
        popup.press(.escape)
        #expect(popup.hasClosed)
    }

    @Test func removingAsksAndCanBeUndone() throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        popup.type("jd")
        #expect(popup.rows.last?.hasPrefix("Remove B from its 2 sections?") == true)
        popup.type("ydy")
        #expect(order(in: popup) == "AD")
        popup.type("Kuu")
        #expect(rig.text(of: Sandbox.favorites) == Self.favorites)
        popup.type("K")
        #expect(order(in: popup) == "BACD")
        popup.type("u")
        #expect(order(in: popup) == "ABCD")
    }

    @Test(arguments: [false, true])
    func starringTwiceKeepsGroupsAndPlace(isEditedBetween: Bool) throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        popup.press(.down, .enter)
        popup.type("fy")
        #expect(!rig.line().contains("B"))
        if isEditedBetween { rig.command("add", "@new", "--group", "tech") }
        popup.type("f")
        let sections = try Inputs(rig.world).checkedFavorites().sections.map { $0.symbols.map(\.text).joined() }
        #expect(sections == ["AB", isEditedBetween ? "CBD@new" : "CBD"])
    }

    @Test(arguments: [
        (Sandbox.holdings, "M&M.NS 1", "tickline hold 'M&M.NS' 0"),
        (Rig.alerts, "M&M.NS above 9", "tickline alert remove 'M&M.NS'"),
    ])
    func theCommandThatRemovesARowCanBePasted(file: String, row: String, command: String) throws {
        let rig = try Rig(favorites: "")
        try rig.write(row, to: file)
        rig.feed("M&M.NS", "5")
        let popup = Popup(rig.world)
        if popup.selected == nil { popup.press(.escape) }
        popup.type("d")
        #expect(popup.rows.last == "To remove it, run: " + command)
    }

    @Test func aSplitThatIsLearntElsewhereTakesTheTotalAway() throws {
        let rig = try rig()
        try rig.write("A 10 2026-01-02", to: Sandbox.holdings)
        let popup = Popup(rig.world)
        #expect(popup.text.contains("$1,010.00"))
        try rig.write(#"{"A":{"splits":[[\#(Int(monday - day)),4,1]]}}"#, to: ".local/state/tickline/splits.json")
        #expect(popup.text.contains("!split"))
    }

    @Test func sortingLeavesTheFileAndTheSelection() throws {
        let rig = try rig()
        try rig.write("A 1\nC 5\nD 2", to: Sandbox.holdings)
        let popup = Popup(rig.world)
        let orders = (1...4).map { _ in
            popup.type("s")
            return order(in: popup) + " " + (popup.selected ?? "")
        }
        #expect(orders == ["DACB A", "CDAB A", "ACDB A", "ACDB A"])
        #expect(rig.text(of: Sandbox.favorites) == Self.favorites)
    }

    @Test func arrowsGoFromChartToChartAndTheListFollows() throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        popup.press(.enter, .right, .up, .down, .down)
        #expect(popup.rows[0].hasPrefix("★ C"))
        #expect(popup.rows[1].contains("[5d]"))
        popup.press(.escape)
        #expect(popup.selected == "C")
    }

    @Test func theMouseSelectsAndHelpOpens() throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        popup.press(.wheelDown)
        #expect(popup.selected == "B")
        let row = try #require(popup.rows.firstIndex { $0.hasPrefix("  D") })
        popup.press(.click(column: 5, row: row), .click(column: 5, row: row))
        #expect(popup.rows[0].hasPrefix("★ D"))
        popup.type("?")
        #expect(popup.text.contains("undo a removal"))
        popup.type("?")
        #expect(popup.rows[0].hasPrefix("★ D"))
    }

    @Test func anAlertIsSetOnTheSelectedSymbolAndSeenByOpeningIt() throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        popup.type("jA")
        popup.press(.tab, .tab, .paste("104"), .enter)
        #expect(popup.text.contains("below $104.00"))
        #expect(rig.text(of: Rig.alerts) == "B below 104\n")
        rig.feed("B", each: "103")
        let next = Popup(rig.world)
        #expect(next.text.contains("▸ ⚑ B"))
        next.press(.enter)
        _ = next.rows
        #expect(rig.line().hasPrefix("A "))
    }

    @Test func enterTriesTheTypedSymbolHoweverShort() throws {
        let rig = try rig()
        rig.list("KO", Market.Listing(price: "61"))
        let popup = Popup(rig.world)
        popup.type("/ko")
        popup.press(.enter)
        #expect(popup.rows[0].contains("KO"))
        popup.type("f")
        #expect(rig.text(of: Sandbox.favorites).words.joined().contains("KO"))
    }

    @Test(arguments: ["t", "A"] as [Character])
    func qInAFormIsALetter(opener: Character) throws {
        let popup = Popup(try rig().world)
        popup.press(.character(opener), .character("q"))
        #expect(!popup.hasClosed && popup.rows.contains { $0.contains("q_") })
    }
}
