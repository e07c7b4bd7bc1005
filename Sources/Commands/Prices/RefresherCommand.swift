import Engine
import Posix
import Providers
import Store

extension Command {
    /// The background process that a reader starts.
    static var refresher: Command {
        Command(name: RefresherLauncher.command, summary: "keep the cache current while anything reads it") {
            _, world in
            ThisProcess.detach()
            guard !world.network.isOffline, let lock = world.refresherLock, let executable = ThisProcess.executable,
                try lock.acquire()
            else { return }
            let files = world.home.files
            let paths = [lock.path, executable]
            let stamps = paths.map(files.stamp(of:))
            // A new executable or a cleared cache gets a new refresher from the next reader.
            let isOutdated: @Sendable () -> Bool = { paths.map(files.stamp(of:)) != stamps }
            var refresher = Refresher(world, isCancelled: isOutdated)
            while !isOutdated(), refresher.step() { world.clock.sleep(0.5) }
        }
    }
}
