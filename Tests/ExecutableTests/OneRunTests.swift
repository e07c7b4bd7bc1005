import Formats
import Posix
import Testing

@testable import Support

/// A refresh of several batches, through real curl.
@Suite(.bounded)
struct OneRunTests {
    private static let names = "ABC".flatMap { first in "ABCDEFGHIJKLMNOPQRST".map { "S\(first)\($0)" } }
    private static let market = Market(Dictionary(uniqueKeysWithValues: names.map { ($0, "101") }))

    /// A home whose `curl` notes its arguments, and runs `first` before the real one.
    private func sandbox(_ server: Server, provider: String, first: String = "") throws -> Sandbox {
        let sandbox = try Sandbox(
            server, favorites: Self.names.joined(by: "\n"), settings: #"{"providers":["\#(provider)"]}"#)
        let curl = try #require(Environment.process.locate("curl"))
        _ = try sandbox.script(".local/bin/curl", #"echo "$1" >>"$HOME/curls"; \#(first) exec \#(curl) "$@""#)
        sandbox.variables["PATH"] = sandbox.path + "/.local/bin:" + (sandbox.variables["PATH"] ?? "")
        return sandbox
    }

    /// How many symbols were priced, and in how many runs of curl.
    private func refresh(_ sandbox: Sandbox) throws -> [Int] {
        [try sandbox.run("refresh", "--json").json["priced"].elements.count, sandbox["curls"].count { $0 == "\n" }]
    }

    @Test(arguments: [("yahoo", 3), ("cnbc", 5)])
    func oneCurlServesEveryBatch(provider: String, batches: Int) throws {
        let server = try Server(Self.market.handler)
        let counts = try refresh(sandbox(server, provider: provider))
        #expect(counts == [60, 1])
        #expect(server.requests.count == batches)
    }

    @Test(arguments: [(429, []), (403, []), (503, ["Retry-After: 60"])])
    func noRequestFollowsARefusal(status: Int, headers: [String]) throws {
        let server = try Server {
            $0.symbols.contains("SAM") ? .reply(status, "No", headers: headers) : Self.market.reply(to: $0)
        }
        let counts = try refresh(sandbox(server, provider: "cnbc"))
        #expect(counts == [12, 1])
        #expect(server.requests.count == 2)
    }

    @Test(arguments: [Server.Response.reply(500, "{}"), .ok("<html>"), .cutBody, .endlessBody])
    func aBadReplyLosesOnlyItsOwnBatch(bad: Server.Response) throws {
        let server = try Server { $0.symbols.contains("SAM") ? bad : Self.market.reply(to: $0) }
        #expect(try refresh(sandbox(server, provider: "cnbc"))[0] == 48)
        #expect(server.requests.count == 5)
    }

    @Test func aBatchOfUnknownSymbolsHoldsUpNoOther() throws {
        var market = Self.market
        for name in Self.names.prefix(20) { market.listings[name] = nil }
        let server = try Server(market.handler)
        let counts = try refresh(sandbox(server, provider: "yahoo"))
        #expect(counts == [40, 2])
        #expect(server.requests.count == 3)
    }

    @Test func theFirstBatchIsPublishedWhileTheNextIsAwaited() throws {
        let isAnswered = Guarded(false)
        let server = try Server { request in
            while !request.symbols.contains("SAA"), !isAnswered.value { Clock.system.sleep(0.01) }
            return Self.market.reply(to: request)
        }
        let sandbox = try sandbox(server, provider: "cnbc")
        let refresh = try sandbox.start([sandbox.tickline, "refresh"])
        #expect(eventually { sandbox[Sandbox.cache].contains("SAA") } && server.requests.count <= 2)
        isAnswered.update { $0 = true }
        #expect(refresh.wait().status == 0)
    }

    @Test func aCurlThatCannotStopAtAFailureGetsOneRequestARun() throws {
        let server = try Server(Self.market.handler)
        let old = #"case "$*" in *--fail-with-body*) exit 2 ;; esac;"#
        let counts = try refresh(sandbox(server, provider: "yahoo", first: old))
        #expect(counts == [60, 4])
    }

    @Test func aReplyThatIsCutOffIsALostConnection() throws {
        let server = try Server { _ in .cutBody }
        let errors = try sandbox(server, provider: "yahoo").run("refresh").errors
        #expect(errors.contains("the connection was lost") && !errors.contains("update"))
        #expect(server.requests.allSatisfy { $0.path.hasSuffix("spark") })
    }

    @Test func anotherServesABatchOfChecksForSplits() throws {
        let server = try Server(Self.market.handler)
        let sandbox = try sandbox(server, provider: "yahoo")
        try sandbox.write(Self.names.prefix(20).map { $0 + " 1 2024-03-01\n" }.joined(), to: Sandbox.holdings)
        let counts = try refresh(sandbox)
        #expect(counts == [60, 2] && server.requests.count == 23)
    }
}
