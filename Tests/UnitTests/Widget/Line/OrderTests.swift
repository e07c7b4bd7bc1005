import Testing

@testable import Support

@Suite(.bounded)
struct OrderTests {
    private func rig(settings: String) throws -> Rig {
        let rig = try Rig(
            alerts: "RUNG above 100.1", favorites: "NEW NOCLOSE OLD SHUT FLAT UP TWIN DOWN PIN RUNG", settings: settings
        )
        rig.feed("NOCLOSE", "5")
        for (name, price, state) in [
            ("OLD", "150", "stale"), ("SHUT", "120", "closed"), ("FLAT", "100", "live"), ("UP", "102", "live"),
            ("TWIN", "98", "pre"), ("DOWN", "94", "live"), ("PIN", "100.1", "live"), ("RUNG", "100", "live"),
        ] {
            rig.feed(name, price, #""previousClose":100,"state":"\#(state)""#)
        }
        return rig
    }

    private func symbols(of rig: Rig) -> String {
        rig.command("--for", "json").json.elements.compactMap { $0["symbol"].string }.joined(separator: " ")
    }

    @Test func moversLeadButNotBeforeAlertsAndPins() throws {
        let rig = try rig(settings: #"{"sort":"Movers","symbols":{"PIN":{"pin":true}}}"#)
        #expect(symbols(of: rig) == "PIN DOWN UP TWIN FLAT RUNG SHUT OLD NEW NOCLOSE")
        rig.feed("RUNG", each: "100.2")
        #expect(symbols(of: rig) == "RUNG PIN DOWN UP TWIN FLAT SHUT OLD NEW NOCLOSE")
    }

    @Test func aPromptShowsTheLargestMoves() throws {
        let line = try rig(settings: #"{"sort":"movers"}"#).command("--for", "plain", "--width", "80").output
        #expect(line == "DOWN 94.00 ▼6.0%  UP 102.00 ▲2.0%  OLD ▲50.0% 0m  SHUT ▲20.0% closed  »6\n")
    }

    @Test(arguments: ["{}", #"{"sort":"listed"}"#])
    func theFavoritesOrderIsTheDefault(settings: String) throws {
        #expect(try symbols(of: rig(settings: settings)) == "NEW NOCLOSE OLD SHUT FLAT UP TWIN DOWN PIN RUNG")
    }

    @Test func anUnknownOrderNamesTheKnownOnes() throws {
        let errors = try rig(settings: #"{"sort":"mover"}"#).command("--for", "plain").errors
        #expect(errors.contains("unknown sort 'mover'; did you mean 'movers'?"))
    }
}
