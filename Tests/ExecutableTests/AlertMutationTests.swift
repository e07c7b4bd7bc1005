import Store
import Testing

@testable import Support

/// Runs the alerts on damaged files. A trap would end the test run.
@Suite(.bounded, .slow)
struct AlertMutationTests {
    @Test(arguments: [Rig.alerts, ".local/state/tickline/alerts.json"])
    func damageTrapsNothing(file: String) throws {
        let rig = try Rig(alerts: "AAPL above 101\nAAPL below -0.5\nAAPL move 2%\n")
        rig.feed("AAPL", each: "100 103", #""previousClose":100"#)
        for bytes in mutations(of: rig.text(of: file), count: 200) {
            try rig.home.files.writeInPlace("/home/" + file, with: bytes)
            #expect(rig.command("alert").status == 0)
            rig.feed("AAPL", each: "99 104")
            #expect(rig.line().contains("AAPL $104.00"))
        }
        #expect(rig.fired.count > 50)
    }
}
