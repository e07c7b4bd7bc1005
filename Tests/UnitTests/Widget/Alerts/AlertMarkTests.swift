import Formats
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct AlertMarkTests {
    /// Four favorites, and an alert that has fired on another symbol.
    private func rig() throws -> Rig {
        let rig = try Rig(
            alerts: "Z above 50", favorites: "A B C D", settings: #"{"format":"{label} {price}","rotateSeconds":0}"#)
        for name in ["A", "B", "C", "D"] { rig.feed(name, "1") }
        rig.feed("Z", each: "49 51")
        return rig
    }

    private func pages(_ rig: Rig, width: Int) -> Set<String> {
        Set(
            (0..<4).map { _ in
                rig.command("next")
                return rig.command("--for", "plain", "--rotate", "--width", String(width)).output.trimmed
            })
    }

    @Test func itComesFirstOnEveryPage() throws {
        #expect(
            try pages(rig(), width: 32) == ["⚑ Z $51.00  A $1.00  B $1.00  »2", "⚑ Z $51.00  C $1.00  D $1.00  »2"])
        #expect(try pages(rig(), width: 14) == ["⚑ Z $51.00  »4"])
    }

    @Test func eachHostHasItsMark() throws {
        let rig = try rig()
        #expect(rig.command("--for", "plain", "--ascii", "--symbols", "A,Z").output == "! Z $51.00  A $1.00\n")
        #expect(
            rig.command("--for", "json").json.elements.map { $0["alert"].string } == ["above 50", nil, nil, nil, nil])
        let waybar = rig.command("--for", "waybar").json
        #expect(waybar["class"].elements.contains(.string("alert")))
        #expect(waybar["tooltip"].string?.contains("above $50.00") == true)
    }

    @Test(arguments: ["seen", "remove", "edit", "wait"])
    func itGoes(way: String) throws {
        let rig = try rig()
        rig.now += 29 * minute
        #expect(rig.line().hasPrefix("⚑ Z"))
        switch way {
        case "seen": rig.command("alert", "seen")
        case "remove": rig.command("alert", "remove", "z")
        case "edit": try rig.write("# Z above 50", to: Rig.alerts)
        default: rig.now += minute
        }
        #expect(rig.line().hasPrefix("A "))
    }

    @Test func theListSaysHowEachStands() throws {
        let rig = try rig()
        try rig.write("Z above 50\nA below 0.5\nB above 0.5\nNEW move 2%", to: Rig.alerts)
        rig.feed("A", "1")
        rig.feed("B", "1")
        #expect(
            rig.command("alert").output == """
                Symbol  Alert          Price  State
                ⚑ Z     above $50.00  $51.00  fired just now; arms again at $49.50
                A       below $0.50    $1.00  armed
                B       above $0.50    $1.00  waiting for a price below $0.50
                NEW     move 2%            …  waiting for a fresh price

                """)
    }

    @Test func twoHundredFlagsAreEachOnTheirOwnTicker() throws {
        let names = (1...200).map { "S\($0)" }
        let rig = try Rig(
            alerts: (1...200).map { "S\($0) move 1.\($0)1%\n" }.joined(), favorites: names.joined(by: "\n"))
        for price in [100, 103] {
            rig.command(
                "feed",
                input: names.map { #"{"symbol":"\#($0)","price":\#(price),"previousClose":100}"# }.joined(by: "\n"))
        }
        let rows = rig.command("--for", "json").json.elements
        #expect(
            Set(rows.map { "\($0["symbol"].string ?? "") \($0["alert"].string ?? "")" })
                == Set(rig.text(of: Rig.alerts).pieces { $0 == "\n" }))
    }
}
