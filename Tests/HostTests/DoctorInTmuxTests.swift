import Formats
import Foundation
import Posix
import Testing

@testable import Support

/// What `doctor` finds out from a real tmux.
@Suite(.bounded, .slow, .needs("tmux"))
struct DoctorInTmuxTests {
    private typealias Client = TmuxTests.Client

    /// What `doctor` says of tmux, run as if in a pane of the server on the socket `inner`.
    private func diagnosis(in sandbox: Sandbox) throws -> [JSON] {
        let result = try sandbox.shell("TMUX=$HOME/inner,0,0 tickline doctor --json")
        return result.json["checks"].elements.filter { $0["subject"].string == "tmux" }
    }

    @Test(arguments: [
        ("", "prefix + " + TmuxTests.defaultKey), ("bind T clock-mode", "prefix + Q"),
        ("set -g @tickline-key F9", "prefix + F9"),
        ("set -g @tickline-key '-n F9'", "F9"),
    ])
    func doctorSaysWhichKeyOpensThePopup(conf: String, key: String) throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: conf)
        try client.terminal.expect("$100.00")
        #expect(try diagnosis(in: sandbox).map { $0["result"].string } == [key + " opens the popup"])
        try client.terminal.expect("$100.00")
    }

    @Test func doctorAsksForAKeyWhereBothAreTaken() throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: "bind T clock-mode; bind Q clock-mode")
        try client.terminal.expect("$100.00")
        let check = try #require(try diagnosis(in: sandbox).first)
        #expect(check["result"].string == "no key opens the popup, since T and Q are both taken")
        #expect(check["remedy"].string?.contains("set -g @tickline-key") == true)
        try client.terminal.expect("$100.00")
    }

    @Test func doctorIsSilentInATmuxWithoutTheSnippet() throws {
        let sandbox = try Sandbox()
        try sandbox.shell("tmux -S inner -f /dev/null new-session -d cat")
        defer { _ = try? sandbox.shell("tmux -S inner kill-server") }
        #expect(try diagnosis(in: sandbox).isEmpty)
    }

    @Test func doctorStartsNoServer() throws {
        let sandbox = try Sandbox()
        #expect(try diagnosis(in: sandbox).map { $0["remedy"].string } == [nil])
        #expect(!sandbox.files.contains("inner"))
    }

    @Test func doctorAsksOnlyInsideTmuxAndGivesUpOnOneThatHangs() throws {
        let sandbox = try Sandbox()
        _ = try sandbox.script(".local/bin/tmux", "echo asked >asked; exec sleep 600")
        sandbox.variables["PATH"] = sandbox.path + "/.local/bin:" + (sandbox.variables["PATH"] ?? "")
        try sandbox.run("doctor")
        #expect(sandbox["asked"] == "")
        let results = try diagnosis(in: sandbox).map { $0["result"].string }
        #expect(results == ["no answer from tmux, so the popup's key is unknown"])
    }

    @Test func doctorSeesThatAThemeHasTakenTheTickersOut() throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: "")
        try client.terminal.expect("$100.00")
        try sandbox.shell("tmux -S inner set -g status-right theme")
        #expect(try diagnosis(in: sandbox).last?["remedy"].string?.contains("take the -b out") == true)
        try client.terminal.expect("theme")
    }
}
