import Formats
import Hosts
import Testing

@testable import Support

@Suite(.bounded)
struct HiddenAmountsTests {
    /// Digits of each sum and count in `rig()`, and of no price.
    private static let secrets = [
        "16,3", "163", "15700", "680", "4,000", "11,88", "272", "20,0", "200", "777", "19,6", "341",
    ]

    private func rig() throws -> Rig {
        let rig = try Rig.inEuros()
        try rig.write("@holdings @portfolio MSFT", to: Sandbox.favorites)
        rig.command("buy", "MSFT", "0.777")
        return rig
    }

    private func secrets(in text: String) -> [String] {
        let shown = text.replacing(/<[^>]*>|tl-[0-9a-f]+|"(time|checked)":\d+/, with: "")
        return Self.secrets.filter { shown.contains($0) }
    }

    @Test(arguments: Host.all.map(\.name))
    func noHostShowsThem(host: String) throws {
        let rig = try rig()
        func draw() -> String {
            rig.command("--for", host, "--format", "{price} {number} {change} {shares} {value} {gain} {percent}").output
        }
        #expect(secrets(in: draw()) != [])
        rig.command("hide", "amounts")
        #expect(secrets(in: draw()) == [])
        #expect(draw().contains("4.33%"))
    }

    @Test(arguments: [
        ["list"], ["holdings"], ["portfolio"], ["portfolio", "history"], ["show", "MSFT"], ["show", "@holdings"],
        ["sell", "MSFT", "0.777", "--dry-run"], ["hold", "MSFT", "777"], ["add", "@holdings"],
    ])
    func noCommandShowsThem(words: [String]) throws {
        let rig = try rig()
        #expect(secrets(in: rig.command(words).output) != [])
        rig.command("hide", "amounts")
        #expect(secrets(in: rig.command(words).output) == [])
    }

    @Test func pricesAndPercentagesStay() throws {
        let rig = try rig()
        rig.command("hide", "amounts")
        #expect(rig.line() == "Holdings ••• ▲4.33%  Portfolio ••• 0.00%  MSFT $440.00 ▲10.00%")
        #expect(rig.command("--for", "plain", "--ascii").output.hasPrefix("Holdings *** +4.33%"))
    }

    @Test(arguments: [
        (["amounts"], false), (["off"], false), (["amounts", "off"], false), (["amounts", "on"], true), (["on"], true),
    ])
    func itEndsOnlyWhenAskedTo(words: [String], staysHidden: Bool) throws {
        let rig = try rig()
        rig.command("hide", "amounts")
        rig.command(["hide"] + words)
        #expect(rig.command("holdings").output.contains("•••") == staysHidden)
    }

    @Test func aRelayPassesOverAMaskedTotal() throws {
        let (rig, other) = (try rig(), try Rig(favorites: "@holdings MSFT"))
        rig.command("hide", "amounts")
        #expect(other.command("feed", input: rig.command("--for", "json").output).status == 0)
        #expect(other.line() == "Holdings ?  MSFT $440.00 ▲10.00%")
    }

    @Test(arguments: ["MSFT 777,777 @ 250", "MSFT 777.777"])
    func noMessageQuotesThem(row: String) throws {
        let rig = try Rig.inEuros(row)
        #expect(rig.command("holdings", "--locale", "de_DE").errors.contains("777"))
        rig.command("hide", "amounts")
        #expect(rig.command("holdings", "--locale", "de_DE").errors.contains("holdings:1: ***"))
        #expect(!rig.command("holdings", "--locale", "de_DE").errors.contains("777"))
    }
}
