import Testing

@testable import Posix
@testable import Support

/// Linux and macOS each have their own code for this.
@Suite(.bounded)
struct WaitingTests {
    /// Only a wait that nothing ends takes this long.
    private let limit = 120.0

    @Test func onlyAReaderWithInputIsReady() throws {
        let pipes = try (0..<2).map { _ in try Descriptor.makePipe() }
        defer { for end in pipes.flatMap({ [$0.reader, $0.writer] }) { end.release() } }
        try pipes[1].writer.send("x")
        let result = Descriptor.wait(for: pipes.map(\.reader), peer: pipes[0].writer, seconds: limit)
        #expect(result.ready == [false, true])
        #expect(!result.peerIsGone)
    }

    @Test func aPeerWithRoomDoesNotEndTheWait() throws {
        let (reader, writer) = try Descriptor.makePipe()
        defer { for end in [reader, writer] { end.release() } }
        let start = Clock.uptime
        #expect(!Descriptor.wait(for: [], peer: writer, seconds: 0.3).peerIsGone)
        #expect(Clock.uptime - start >= 0.25)
    }

    @Test(arguments: [0, 0.3])
    func aPeerGoesBeforeOrDuringTheWait(delay: Double) throws {
        let (reader, writer) = try Descriptor.makePipe()
        defer { writer.release() }
        if delay == 0 { reader.release() } else { after(delay) { reader.release() } }
        #expect(Descriptor.wait(for: [], peer: writer, seconds: limit).peerIsGone)
    }

    @Test func aWatcherFollowsAFolderThatIsMadeLater() throws {
        let sandbox = try Sandbox()
        let folder = sandbox.path + "/late"
        let watcher = Disk().watcher(of: [folder])
        func seconds(waiting seconds: Double) -> Double {
            let start = Clock.uptime
            _ = watcher.wait(seconds: seconds, orFor: [], peer: nil)
            return Clock.uptime - start
        }
        try Disk().makeFolder(folder)
        #expect(seconds(waiting: limit) < limit)
        // With nothing changing it sleeps, which one that had fallen back on looking often would not.
        #expect(eventually { seconds(waiting: 0.3) >= 0.25 })
        try Disk().replace(folder + "/file", with: [1], .synced)
        #expect(seconds(waiting: limit) < limit)
    }

    /// The watched path leads through a link to a folder, a link to a file, and then to `store/one`.
    @Test(
        .enabled(if: FileEvents.longestWait == .infinity),
        arguments: [
            "echo new >store/one", "echo new >store/draft && mv store/draft store/one", "rm store/one",
            "echo new >hard-link", "chmod 400 store/one", "ln -sfn ../store/two dotfiles/file", "ln -sfn store config",
            "mv store old-store",
        ])
    func aWatcherSeesEachChangeBehindLinks(change: String) throws {
        let sandbox = try Sandbox()
        try sandbox.shell(
            """
            mkdir store dotfiles && touch store/one store/two && ln store/one hard-link
            ln -s ../store/one dotfiles/file && ln -s "$HOME/dotfiles" config
            """)
        let watcher = Disk().watcher(of: [sandbox.path + "/config/file"])
        try sandbox.shell("touch unrelated")
        #expect(watcher.wait(seconds: 0) == .other)
        try sandbox.shell(change)
        #expect(watcher.wait(seconds: 0) == .change)
    }

    @Test(.enabled(if: FileEvents.longestWait == .infinity))
    func aWatcherSeesAFolderFurtherUpBeRenamedAndComeBack() throws {
        let sandbox = try Sandbox()
        try sandbox.shell("mkdir -p top/middle/config && touch top/middle/config/file")
        let watcher = Disk().watcher(of: [sandbox.path + "/top/middle/config/file"])
        for change in ["mv top elsewhere", "mv elsewhere top", "echo new >top/middle/config/file"] {
            for _ in 1...3 { watcher.wait(seconds: 0) }
            #expect(watcher.wait(seconds: 0) == .other)
            try sandbox.shell(change)
            #expect(watcher.wait(seconds: 0) == .change)
        }
    }

    @Test(.slow, .needs("strace"))
    func aRefusalToWatchIsLoggedAndTriedAgain() throws {
        let sandbox = try Sandbox(favorites: "A")
        let trace = ["strace", "-D", "-o", sandbox.path + "/calls", "-e", "trace=inotify_init1"]
        let refusal = ["-e", "inject=inotify_init1:error=EMFILE:when=1"]
        let bar = try sandbox.start(["/usr/bin/env"] + trace + refusal + [sandbox.tickline, "--follow"])
        defer { bar.stop() }
        #expect(eventually { sandbox["calls"].contains(/inotify_init1.* = \d/) })
        #expect(sandbox[".local/state/tickline/log"].contains("watching files: refused"))
    }

    private func after(_ delay: Double, _ work: @escaping @Sendable () -> Void) {
        runInBackground {
            Clock.system.sleep(delay)
            work()
        }
    }
}
