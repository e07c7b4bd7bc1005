import Formats
import Testing

@testable import Support

/// The plugin and a row's command, run as SwiftBar says that it runs them. SwiftBar itself takes no part.
@Suite(.bounded, .slow)
struct SwiftBarPluginTests {
    private func startPlugin(in sandbox: Sandbox) throws -> Sandbox.Running {
        try sandbox.start([sandbox.path + "/tickline.sh"])
    }

    private func lastFrame(of plugin: Sandbox.Running) -> String { plugin.output.parts(around: "~~~").last ?? "" }

    @Test func eachChangeIsAWholeFrameAndHidingIsAnEmptyOne() throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.shell(setupLine(for: "swiftbar"))
        let plugin = try startPlugin(in: sandbox)
        defer { plugin.stop() }
        #expect(eventually { lastFrame(of: plugin).contains(/^\n.*AAPL \$100.00.*\n---\n.*AAPL.*100.00.*\n$/) })
        try sandbox.feed("AAPL", "7")
        #expect(eventually { lastFrame(of: plugin).contains(/^\n.*7.00.*\n---\n.*AAPL.*7.00.*\n$/) })
        try sandbox.run("hide")
        #expect(eventually { lastFrame(of: plugin) == "\n" })
    }

    @Test func aRowOpensItsSymbol() throws {
        let sandbox = try Sandbox(favorites: "AAPL ^GSPC")
        sandbox.variables["TERMINAL"] = try sandbox.script("own-terminal", #"echo "$@" >"$HOME/opened""#)
        let row = try #require(try sandbox.run("--for", "swiftbar").output.pieces { $0 == "\n" }.last)
        let action = try #require(row.firstMatch(of: /terminal=false bash=(\S+) param0=(\S+) param1="([^"]*)"$/))
        try sandbox.start([action.1, action.2, action.3].map(String.init)).wait()
        #expect(eventually { sandbox["opened"] == "-e \(sandbox.tickline) __window ^GSPC\n" }, "\(sandbox["opened"])")
    }

    @Test func withoutTicklineItShowsNothing() throws {
        let sandbox = try Sandbox()
        try sandbox.shell(setupLine(for: "swiftbar") + "rm .local/bin/tickline")
        let result = try startPlugin(in: sandbox).wait()
        #expect(result.status == 0)
        #expect(result.output + result.errors == "")
    }

    @Test func afterAnHourItAsksSwiftBarToStartItAnew() throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.shell(setupLine(for: "swiftbar"))
        for name in ["sleep", "open"] { _ = try sandbox.script(".local/bin/" + name, #"echo "$@" >>"$HOME/asked""#) }
        sandbox.variables["PATH"] = sandbox.path + "/.local/bin:" + (sandbox.variables["PATH"] ?? "")
        sandbox.variables["SWIFTBAR_PLUGIN_PATH"] = sandbox.path + "/tickline.sh"
        let plugin = try startPlugin(in: sandbox)
        defer { plugin.stop() }
        #expect(eventually { sandbox["asked"] == "3600\n-g swiftbar://refreshplugin?name=tickline\n" })
    }
}
