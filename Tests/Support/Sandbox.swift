import Formats
import Foundation
import Posix
import Store
import Testing

/// A throwaway home in which the built executable runs, offline unless it is given a server.
final class Sandbox: @unchecked Sendable {
    struct Result {
        let status: Int32
        let output: String
        let errors: String

        var json: JSON { (try? JSON(parsing: output)) ?? .null }
    }

    /// A program that is running, with its output going to files.
    struct Running {
        let id: pid_t
        let stem: String

        var output: String { read(stem + ".out") }
        var errors: String { read(stem + ".err") }

        @discardableResult func wait() -> Result {
            var status: Int32 = 0
            // Sooner than the suite's limit, which would end the whole run and leave the program running.
            let deadline = Clock.uptime + 300
            while waitpid(id, &status, WNOHANG) == 0 {
                if Clock.uptime > deadline { kill(id, SIGKILL) }
                usleep(2_000)
            }
            #expect(Clock.uptime <= deadline, "a program never ended")
            return Result(
                status: status & 0x7F == 0 ? status >> 8 : 128 + status & 0x7F, output: output, errors: errors)
        }

        @discardableResult func stop(_ signal: Int32 = SIGTERM) -> Result {
            kill(id, signal)
            return wait()
        }
    }

    /// CI names the installed release build here. Otherwise it is the one that was built beside the tests.
    static let installed = Environment.process["TICKLINE_EXECUTABLE"]
    static let executable =
        installed
        ?? [Bundle.main.bundlePath + "/tickline"].first { Disk().stamp(of: $0) != nil } ?? repository
        + "/.build/debug/tickline"

    let path = "/tmp/tickline-test-" + UUID().uuidString.prefix(8)
    var variables: [String: String]
    private let server: Server?

    init(_ server: Server? = nil, favorites: String? = nil, settings: String? = nil) throws {
        self.server = server
        variables = ["HOME": path, "LANG": utf8Locale, "TZ": "UTC", "TERM": "xterm-256color", "SHELL": "/bin/sh"]
        variables["PATH"] = Environment.process["PATH"]
        // A shell that is ending would otherwise write its history into a home that has been removed.
        variables["HISTFILE"] = "/dev/null"
        // Or the bash of macOS greets each terminal with advice.
        variables["BASH_SILENCE_DEPRECATION_WARNING"] = "1"
        variables[server == nil ? "TICKLINE_OFFLINE" : "TICKLINE_GATEWAY"] = server?.address ?? "1"
        try Disk().makeFolder(path + "/.local/bin")
        try Disk().makeFolder(path + "/runs")
        try FileManager.default.createSymbolicLink(atPath: tickline, withDestinationPath: Self.executable)
        if let favorites { try write(favorites, to: Self.favorites) }
        if let settings { try write(settings, to: Self.settings) }
    }

    deinit {
        if server != nil { _ = try? run("refresh", "--stop") }
        try? FileManager.default.removeItem(atPath: path)
    }

    static let favorites = ".config/tickline/favorites"
    static let settings = ".config/tickline/config.jsonc"
    static let holdings = ".config/tickline/holdings"
    static let cache = ".cache/tickline/quotes.jsonl"
    static let ledger = ".local/share/tickline/ledger.jsonl"

    /// Under `~/.local/bin`, which is not on the sandbox's `PATH`.
    var tickline: String { path + "/.local/bin/tickline" }
    var home: Home { Home(files: Disk(), environment: Environment(variables)) }

    subscript(file: String) -> String { read(path + "/" + file) }

    func write(_ text: String, to file: String) throws { try write(Array(text.utf8), to: file) }

    func write(_ bytes: [UInt8], to file: String) throws {
        try Disk().makeFolder((path + "/" + file).parentPath)
        try Data(bytes).write(to: URL(fileURLWithPath: path + "/" + file), options: .atomic)
    }

    /// Lets a highlight that was set to last long run out, a moment from now. It began at `time`.
    func endHighlight(since time: Double) throws {
        let seconds = Int(realNow - time) + 2
        try write(
            self[Self.settings].replacing(#""highlightSeconds":600"#, with: #""highlightSeconds":\#(seconds)"#),
            to: Self.settings)
    }

    /// Writes a shell script, and gives its path.
    func script(_ name: String, _ body: String) throws -> String {
        // Written by a child, since a file that this process has open for writing cannot be run by its other children.
        try shell("cat >\(name) && chmod +x \(name)", input: Array("#!/bin/sh\n\(body)\n".utf8))
        return path + "/" + name
    }

    func start(_ words: [String], input: [UInt8] = []) throws -> Running {
        let stem = path + "/runs/" + UUID().uuidString
        try Data(input).write(to: URL(fileURLWithPath: stem + ".in"))
        let redirect = "cd \(path) && exec \"$@\" <\(stem).in >\(stem).out 2>\(stem).err"
        let arguments = (["/bin/sh", "-c", redirect, "sh"] + words).map { strdup($0) } + [nil]
        let environment = variables.map { strdup("\($0)=\($1)") } + [nil]
        defer { for text in arguments + environment { free(text) } }
        // The test runner's threads block signals, and a child would inherit that.
        var (none, mask) = (sigset_t(), sigset_t())
        pthread_sigmask(SIG_SETMASK, &none, &mask)
        defer { pthread_sigmask(SIG_SETMASK, &mask, nil) }
        var id: pid_t = 0
        try #require(posix_spawn(&id, "/bin/sh", nil, nil, arguments, environment) == 0)
        return Running(id: id, stem: stem)
    }

    @discardableResult func run(_ arguments: String..., input: String = "") throws -> Result {
        try start([tickline] + arguments, input: Array(input.utf8)).wait()
    }

    @discardableResult func shell(_ command: String, input: [UInt8] = []) throws -> Result {
        try start(["sh", "-c", "PATH=$PATH:$HOME/.local/bin; " + command], input: input).wait()
    }

    /// The plain line, without its newline.
    func line(_ arguments: String...) throws -> String {
        let result = try start([tickline, "--for", "plain"] + arguments).wait()
        return result.status == 0 ? String(result.output.dropLast()) : "exit \(result.status): \(result.errors)"
    }

    func feed(_ name: String, _ price: String, _ more: String = "") throws {
        let result = try run(
            "feed", input: #"{"symbol":"\#(name)","price":\#(price)\#(more.isEmpty ? "" : "," + more)}"#)
        try #require(result.status == 0, "\(result.errors)")
    }

    /// The command lines of the processes that have this home.
    var processes: [String] { Processes(home: path).all }

    /// Every file in the home, but for the tests' own.
    var files: [String] {
        (FileManager.default.subpaths(atPath: path) ?? []).filter {
            !$0.hasPrefix("runs") && !$0.hasPrefix(".local/bin") && access(path + "/" + $0 + "/.", F_OK) != 0
        }.sorted()
    }
}

func read(_ path: String) -> String {
    String(decoding: (try? Disk().contents(of: path, limit: 1 << 26)) ?? [], as: UTF8.self)
}

/// Put before a command, so that permissions bind it even where the tests run as root. See `boundByPermissions`.
let unprivileged = geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search,-fowner" : ""
