import Formats
import Foundation
import Posix
import Testing

@testable import Support

/// No accident of one shell or one moment keeps the prices away for good, or in silence.
@Suite(.bounded)
struct StuckTests {
    private func holder(in sandbox: Sandbox) -> Int32? {
        ProcessLock(path: sandbox.path + "/.cache/tickline/refresher.lock").holder
    }

    /// The second gateway is a proxy that has gone: it takes the call and says nothing.
    @Test(
        .slow,
        arguments: [
            "PATH=/nowhere", "TICKLINE_GATEWAY=$DEAD", "TICKLINE_GATEWAY=nonsense", "XDG_CONFIG_HOME=$HOME/empty",
            "XDG_CONFIG_HOME=$HOME/feeds",
        ])
    func aHealthyReaderGetsItsPricesWhoeverStartedTheRefresher(variable: String) throws {
        let dead = try Server { _ in .hang }
        let sandbox = try Sandbox(Server(Market(["A": "101", "B": "5"]).handler), favorites: "A")
        sandbox.variables["DEAD"] = dead.address
        try sandbox.write(#"{"providers":[]}"#, to: "feeds/tickline/config.jsonc")
        let broken = try sandbox.start(["sh", "-c", "\(variable) exec \(sandbox.tickline) --follow --symbols B"])
        defer { broken.stop() }
        #expect(eventually { holder(in: sandbox) != nil })
        #expect(try eventually { try sandbox.line() == "A $101.00 ▲1.00%" })
        #expect(eventually { broken.output.contains("$5.00") })
    }

    @Test(.slow, arguments: [[], ["alert"]])
    func aStoppedRefresherIsNamedAndThenReplaced(reader: [String]) throws {
        let server = try Server(Market(["A": "101"]).handler)
        let sandbox = try Sandbox(server, favorites: "A", settings: #"{"interval":1}"#)
        try sandbox.run("alert", "A", "below", "1")
        try #require(eventually { holder(in: sandbox) != nil })
        let stopped = try #require(holder(in: sandbox))
        // While we hold the cache's lock, the refresher cannot be stopped inside it.
        try Disk().locking(sandbox.path + "/" + Sandbox.cache) { _ = kill(stopped, SIGSTOP) }
        let report = try sandbox.run("doctor").output
        #expect(report.contains(/!!  refresher +process \d+ is stopped or hung/))
        #expect(report.contains("no refresher is watching") && !report.contains("ok  stream"))
        #expect(
            try eventually(within: 90) {
                try sandbox.start([sandbox.tickline] + reader).wait().status == 0
                    && ![stopped, nil].contains(holder(in: sandbox))
            })
        server.respond(Market(["A": "102"]).handler)
        #expect(eventually { sandbox[Sandbox.cache].contains(#""price":102"#) })
    }

    @Test(.slow) func aBarReplacesTheStoppedRefresherThatItStartedItself() throws {
        let server = try Server(Market(["A": "101"]).handler)
        let sandbox = try Sandbox(server, favorites: "A", settings: #"{"interval":1}"#)
        let bar = try sandbox.start([sandbox.tickline, "--follow", "--for", "plain"])
        defer { bar.stop() }
        try #require(eventually { bar.output.contains("$101.00") })
        // Stopped inside the cache's lock or not, it must go.
        kill(try #require(holder(in: sandbox)), SIGSTOP)
        server.respond(Market(["A": "102"]).handler)
        #expect(eventually(within: 90) { bar.output.contains("$102.00") })
    }

    @Test func aRefresherThatWaitsForADeadServiceIsNotTakenForHung() throws {
        let server = try Server { _ in .hang }
        let sandbox = try Sandbox(server, favorites: "A")
        try sandbox.run()
        try #require(eventually { !server.requests.isEmpty })
        let waiting = try #require(holder(in: sandbox))
        #expect(try sandbox.run("__refresher").status == 0)
        #expect(holder(in: sandbox) == waiting)
    }

    @Test func aBrokenReaderNeverOustsAHealthyRefresher() throws {
        let sandbox = try Sandbox(Server(Market(["A": "101"]).handler), favorites: "A")
        #expect(try eventually { try sandbox.line() == "A $101.00 ▲1.00%" })
        let healthy = try #require(holder(in: sandbox))
        #expect(try sandbox.shell("rm \(Sandbox.cache) && PATH=/nowhere \(sandbox.tickline) __refresher").status == 0)
        #expect(holder(in: sandbox) == healthy)
    }

    @Test(.slow, arguments: ["bin/tickline", "tickline", "$HOME/old/tickline"])
    func aRunningBarCarriesOnAfterAnUpgrade(command: String) throws {
        let server = try Server(Market(["A": "101"]).handler)
        let sandbox = try Sandbox(server, favorites: "A", settings: #"{"interval":1}"#)
        try sandbox.shell("mkdir bin old new; cp \(Sandbox.executable) old; cp old/* new; ln -s ../old/tickline bin")
        let path = command.hasPrefix("bin") ? "" : "PATH=$HOME/bin:$PATH"
        let stream = try sandbox.start(["sh", "-c", "\(path) exec \(command) --follow --for plain"])
        defer { stream.stop() }
        #expect(eventually { stream.output.contains("$101.00") })
        let old = try #require(holder(in: sandbox))
        try sandbox.shell("ln -sf ../new/tickline bin; rm -r old")
        #expect(eventually { holder(in: sandbox) != old })
        server.respond(Market(["A": "102"]).handler)
        #expect(eventually { stream.output.contains("$102.00") })
    }

    @Test(.slow, .needs("flock"))
    func aWaitForALockEndsInAMessage() throws {
        let sandbox = try Sandbox(Server(Market(["A": "101"]).handler), favorites: "A")
        try sandbox.write("", to: Sandbox.cache)
        let hog = try sandbox.start(["sh", "-c", "exec 9<.cache/tickline; flock 9; echo held; exec sleep 300"])
        defer { hog.stop() }
        #expect(eventually { hog.output == "held\n" })
        let commands = try ["list", "add A", "buy A 1"].map { try sandbox.start([sandbox.tickline] + $0.words) }
        for command in commands { #expect(command.wait().errors.contains("tickline: is locked by another process")) }
    }

    /// Job control needs a terminal, or the system would drop the signal.
    @Test(.needs("flock", "script"), .needsLinux(for: "script -c"))
    func aFeedIsNeverSuspendedInsideTheLock() throws {
        let sandbox = try Sandbox()
        let script = try sandbox.script(
            "suspend",
            """
            set -m
            yes '{"symbol":"A","price":1}' | tickline feed &
            until [ -s \(Sandbox.cache) ]; do sleep 0.05; done
            for round in 1 2 3 4 5 6 7 8; do
                kill -TSTP $!
                until ps -o stat= -p $! | grep -q T; do sleep 0.02; done
                flock -n .cache/tickline echo free >>result
                kill -CONT $!
                sleep 0.05
            done
            kill $!
            wait
            """)
        try sandbox.shell("script -qec \(script) /dev/null")
        #expect(sandbox["result"] == String(repeating: "free\n", count: 8))
    }

    @Test(.needsOpenSSL)
    func aRejectedCertificateIsNamed() throws {
        let sandbox = try Sandbox(favorites: "A")
        try sandbox.shell(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x -keyout k -out c")
        let server = try sandbox.start("openssl s_server -www -accept 127.0.0.1:0 -key k -cert c".words)
        defer { server.stop() }
        #expect(eventually { server.output.contains(/127.0.0.1:\d+\n/) })
        sandbox.variables["TICKLINE_GATEWAY"] =
            "https://" + (try #require(server.output.firstMatch(of: /127.0.0.1:\d+/))).0
        sandbox.variables["TICKLINE_OFFLINE"] = nil
        #expect(try sandbox.run("refresh").errors.contains("curl does not trust the server's certificate"))
        #expect(try sandbox.run("doctor").output.contains("Remedy: check the clock, the system's CA certificates"))
    }

    @Test(arguments: [
        ("mkdir quotes.jsonl", "quotes.jsonl is a folder"), ("ln -s gone/x quotes.jsonl", "quotes.jsonl is a folder"),
        ("mkdir refresher.lock", "refresher.lock is a folder"),
        ("ln -s gone/x refresher.lock", "refresher.lock is a folder"),
        ("touch wanted", "wanted cannot be written to: not a directory"), ("ulimit -f 0", "Remedy: free some space"),
        ("cd ..; rmdir tickline; ln -s gone tickline", "tickline leads nowhere"),
    ])
    func doctorTriesARealWrite(damage: String, finding: String) throws {
        let sandbox = try Sandbox(favorites: "A")
        #expect(try sandbox.run("doctor").status == 0)
        #expect(sandbox.files == [Sandbox.favorites])
        let result = try sandbox.shell(
            "mkdir -p .cache/tickline; cd .cache/tickline; (\(damage); tickline doctor) | cat")
        #expect(result.output.contains(finding), "\(result.output)")
        #expect(!result.output.contains("No problems found"))
    }
}
