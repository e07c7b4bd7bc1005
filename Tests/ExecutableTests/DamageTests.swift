import Formats
import Foundation
import Testing

@testable import Support

/// Bad luck loses nothing and leaves nothing behind.
@Suite(.bounded)
struct DamageTests {
    private func furnished() throws -> Sandbox {
        let sandbox = try Sandbox(favorites: "A # mine\n")
        try sandbox.feed("A", "10")
        try sandbox.run("buy", "A", "1")
        try sandbox.run("next")
        return sandbox
    }

    private let writers = ["add B", "buy A 1", "next", "portfolio reset", "feed"]
    private let row = Array(#"{"symbol":"A","price":11}"#.utf8)

    private func expectNoWriterGetsThrough(_ sandbox: Sandbox, after prefix: String) throws {
        let before = sandbox.files.map { [$0, sandbox[$0]] }
        for command in writers {
            let result = try sandbox.shell("(\(prefix) tickline \(command); echo status $?) 2>&1 | cat", input: row)
            #expect(
                result.output.hasPrefix("tickline: " + sandbox.path),
                "\(command): \(result)")
            #expect(
                result.output.hasSuffix("status 1\n"),
                "\(command): \(result)")
        }
        #expect(try sandbox.shell("(\(prefix) tickline --for plain) | cat").output == "A $10.00\n")
        #expect(sandbox.files.map { [$0, sandbox[$0]] } == before)
    }

    /// A limit on file size fails writes at the same points as a full disk, and needs no privilege.
    @Test func aFullDisk() throws { try expectNoWriterGetsThrough(try furnished(), after: "ulimit -f 0;") }

    @Test(.boundByPermissions)
    func readOnlyFolders() throws {
        let sandbox = try furnished()
        let folders = ".config .cache .local/state .local/share"
        try sandbox.shell("chmod -R a-w " + folders)
        defer { _ = try? sandbox.shell("chmod -R u+w " + folders) }
        try expectNoWriterGetsThrough(sandbox, after: unprivileged)
    }

    @Test func aMissingHomeOrCurl() throws {
        let sandbox = try Sandbox(Server { _ in .hang }, favorites: "A")
        #expect(try sandbox.shell("env -u HOME tickline --for plain").output == "!favorites\n")
        #expect(try sandbox.shell("env -u HOME tickline remove A").errors.contains("neither HOME nor XDG_CONFIG_HOME"))
        let result = try sandbox.shell("PATH=/nowhere \(sandbox.tickline) refresh")
        #expect(result.status == 1)
        #expect(result.errors.contains("curl is not installed"))
        #expect(sandbox.files == [Sandbox.favorites, ".local/state/tickline/log"])
    }

    /// Runs 90 writers, each of which `run` may kill, and expects all that was confirmed to be there afterwards.
    private func expectKillsToLoseNothing(
        in sandbox: Sandbox, run: (_ round: Int, _ words: [String]) throws -> Sandbox.Result
    ) throws {
        let files = sandbox.files
        var (confirmed, added, killed) = (1, ["A"], 0)
        for round in 0..<90 {
            let words = [["buy", "A", "1"], ["add", "S\(round)"], ["feed"]][round % 3]
            let result = try run(round, [sandbox.tickline] + words)
            if result.output.hasPrefix("Bought") { confirmed += 1 }
            if result.output.hasPrefix("Added") { added.append(words[1]) }
            if result.status == 128 + SIGKILL { killed += 1 }
        }
        #expect(killed > 0)
        #expect(try sandbox.shell("tickline add Z && tickline buy A 1 && tickline feed", input: row).status == 0)
        let trades = try sandbox.run("portfolio", "history", "--json").json.elements.count
        #expect((confirmed + 1...32).contains(trades))
        #expect(try sandbox.run("portfolio", "--json").json["positions"][0]["shares"].integer == trades)
        #expect(Set(added).isSubset(of: sandbox[Sandbox.favorites].pieces { $0.value <= 32 }))
        #expect(sandbox[Sandbox.favorites].hasPrefix("A # mine\n"))
        #expect(sandbox.files == files)
    }

    @Test func writersKilledAtRandom() throws {
        let sandbox = try furnished()
        var random = Seeded(state: 5)
        try expectKillsToLoseNothing(in: sandbox) { _, words in
            let running = try sandbox.start(words, input: row)
            usleep(UInt32(random.int(0...random.pick([3_000, 12_000, 50_000]))))
            return running.stop(SIGKILL)
        }
    }

    /// A kill at a random time seldom lands in a write, so here it comes at each call that a write makes.
    @Test(.needs("strace"), .needsLinux(for: "strace"))
    func writersKilledInsideAWrite() throws {
        let sandbox = try furnished()
        let calls = ["write", "fsync", "/^rename", "/^unlink", "exit_group"]
        var halfWritten: Set<String> = []
        try expectKillsToLoseNothing(in: sandbox) { round, words in
            let trades = sandbox[Sandbox.ledger]
            let strace = [
                "strace", "-f", "-o", "/dev/null", "-e", "inject=\(calls[round / 3 % calls.count]):signal=KILL",
            ]
            let result = try sandbox.start(strace + words, input: row).wait()
            halfWritten.formUnion(sandbox.files.filter { $0.hasSuffix("-draft") })
            if result.output.isEmpty, sandbox[Sandbox.ledger] != trades { halfWritten.insert("ledger") }
            return result
        }
        #expect(
            halfWritten == [
                ".config/tickline/.favorites.tickline-draft", ".cache/tickline/.quotes.jsonl.tickline-draft", "ledger",
            ])
    }

    @Test(.enabled(if: Sandbox.installed != nil, "needs the static executable"), .needsLinux(for: "ulimit -v"))
    func pastALimitTheRefusalIsClearUnderACapOnMemory() throws {
        let sandbox = try Sandbox(Server { _ in .endlessBody }, favorites: "A")
        func capped(_ command: String) throws -> String {
            try sandbox.shell("ulimit -v 262144 && (\(command)) 2>&1").output
        }
        #expect(try capped("tickline refresh").contains("the reply was too large"))
        sandbox.variables["TICKLINE_OFFLINE"] = "1"
        #expect(
            try capped("head -c 300000000 /dev/zero | tr '\\0' x | tickline feed")
                == "tickline: standard input, line 1: longer than 1 MB\n")
        #expect(try capped("head -c 900000 /dev/zero | tr '\\0' '[' | tickline feed").contains("nested over 32 deep"))
        #expect(try capped("tickline add $(seq -f S%g 2001)").contains("from 1 to 2000 symbols"))
        #expect(
            try capped("seq -f S%g 99999 >\(Sandbox.favorites); tickline | wc -w | tr -d ' '").hasSuffix(
                "only the first 2000 symbols are used\n4000\n"))
        #expect(
            try capped("ln -s /dev/zero \(Sandbox.settings); tickline --symbols A").contains("config.jsonc: over 1 MB"))
    }
}
