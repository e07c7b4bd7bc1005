import Foundation
import Posix
import Testing

@testable import Support

@Suite(.bounded)
struct RefresherTests {
    private func isRunning(in sandbox: Sandbox) -> Bool {
        ProcessLock(path: sandbox.path + "/.cache/tickline/refresher.lock").holder != nil
    }

    @Test func fiftyDrawsAtOnceMakeOneRequest() throws {
        let server = try Server(Market(["AAPL": "101"]).handler)
        let sandbox = try Sandbox(server, favorites: "AAPL", settings: #"{"interval":600}"#)
        let draws = try (0..<50).map { _ in try sandbox.start([sandbox.tickline, "--for", "plain"]) }.map { $0.wait() }
        #expect(draws.allSatisfy { $0.status == 0 && ["AAPL …\n", "AAPL $101.00 ▲1.00%\n"].contains($0.output) })
        #expect(try eventually { try sandbox.line() == "AAPL $101.00 ▲1.00%" })
        #expect(eventually { sandbox.processes.count <= 1 })
        #expect(server.requests.count == 1)

        try sandbox.run("--symbols", "MSFT")
        #expect(eventually { server.requests.contains { $0.symbols == ["MSFT"] } })
    }

    /// The server holds its answer until every drawing is over, so one that waited for it would never have ended.
    @Test func drawingNeverWaitsForTheServer() throws {
        let isReleased = Guarded(false)
        let server = try Server { request in
            eventually(within: 120) { isReleased.value } ? Market(["AAPL": "101"]).reply(to: request) : .hang
        }
        let sandbox = try Sandbox(server, favorites: "AAPL")
        // Through a pipe, which stays open as long as any child holds it.
        let draws = try (0..<50).map { _ in try sandbox.start(["sh", "-c", sandbox.tickline + " --for plain | cat"]) }
            .map { $0.wait() }
        #expect(draws.allSatisfy { $0.output == "AAPL …\n" })
        #expect(eventually { !server.requests.isEmpty })
        #expect(isRunning(in: sandbox))
        #expect(try sandbox.run("refresh", "--stop").output == "Stopped the refresher.\n")
        #expect(try eventually { try sandbox.run("refresh", "--stop").status == 0 && sandbox.processes.isEmpty })
        isReleased.update { $0 = true }
    }

    @Test(arguments: ["rm -r .cache/tickline", "cp bin/tickline bin/new && mv bin/new bin/tickline"])
    func itEndsWhenItsCacheOrItsExecutableGoes(change: String) throws {
        let server = try Server { _ in .hang }
        let sandbox = try Sandbox(server, favorites: "AAPL")
        try sandbox.shell("mkdir bin && cp \(Sandbox.executable) bin/tickline && bin/tickline")
        #expect(eventually { !server.requests.isEmpty })
        try sandbox.shell(change)
        #expect(eventually { !isRunning(in: sandbox) && sandbox.processes.isEmpty })
        if change.hasPrefix("rm") { #expect(!sandbox.files.contains { $0.hasPrefix(".cache") }) }
    }

    @Test(.slow) func aStreamRestartsARefresherThatDied() throws {
        let sandbox = try Sandbox(
            Server(Market(["AAPL": "101"]).handler), favorites: "AAPL", settings: #"{"interval":1}"#)
        let stream = try sandbox.start([sandbox.tickline, "--follow"])
        defer { stream.stop() }
        #expect(eventually { isRunning(in: sandbox) })
        #expect(try sandbox.run("refresh", "--stop", "--json").json["stopped"].bool == true)
        #expect(eventually { isRunning(in: sandbox) })
    }

    @Test func offlineAsksForNothing() throws {
        let server = try Server(Market(["AAPL": "101"]).handler)
        let sandbox = try Sandbox(server, favorites: "AAPL")
        sandbox.variables["TICKLINE_OFFLINE"] = "1"
        let statuses = try ["", "list", "refresh", "show AAPL", "search apple", "buy AAPL 1"].map {
            try sandbox.shell("tickline " + $0).status
        }
        #expect(statuses == [0, 0, 1, 1, 1, 1])
        #expect(server.requests.isEmpty)
        #expect(sandbox.files == [Sandbox.favorites])
    }

    @Test(arguments: ["tiingo", "alphavantage"])
    func aKeyIsSentButNeverShownOrStored(provider: String) throws {
        let secret = "s3cr3t-k3y"
        let server = try Server { request in
            request["function"] == "OVERVIEW" || request.path.hasSuffix("daily/AAPL")
                ? .ok(
                    #"{"Symbol":"AAPL","ticker":"AAPL","Description":"For \#(secret)","description":"For \#(secret)"}"#)
                : .reply(302, #"{"Information":"\#(secret)","detail":"\#(secret)"}"#, headers: ["Location: /elsewhere"])
        }
        let sandbox = try Sandbox(server, favorites: "AAPL", settings: #"{"providers":["\#(provider)"]}"#)
        try sandbox.write("\(provider.uppercased())_API_KEY=\(secret)\n", to: ".config/tickline/keys")
        try sandbox.write("location\ntrace-ascii = \(sandbox.path)/trace\n", to: ".curlrc")
        let curl = try #require(Environment.process.locate("curl"))
        _ = try sandbox.script("curl", #"echo "$@" >>"$HOME/arguments"; exec \#(curl) "$@""#)
        let output = try sandbox.shell(
            "PATH=$HOME:$PATH; for c in refresh 'show AAPL' doctor; do tickline $c 2>&1; done"
        ).output
        #expect(output.contains("For [key]"))
        #expect(!output.contains(secret))
        #expect(sandbox["arguments"].contains("--config"))
        #expect(sandbox.files.filter { sandbox[$0].contains(secret) } == [".config/tickline/keys"])
        #expect(
            server.requests.allSatisfy { ($0.target + $0.headers.joined()).contains(secret) && $0.path != "/elsewhere" }
        )
    }
}
