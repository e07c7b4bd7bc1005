import Posix
import Providers
import Store

extension Command {
    /// The background process that a reader starts.
    static var refresher: Command {
        Command(name: "__refresher", summary: "keep the cache current while anything reads it") { _, world in
            ThisProcess.detach()
            guard !world.environment.isOffline, let lock = world.refresherLock, let executable = ThisProcess.executable,
                try lock.acquire()
            else { return }
            let (files, paths) = (world.home.files, [lock.path, executable])
            let stamps = paths.map(files.stamp(of:))
            // A new executable or a cleared cache gets a new refresher from the next reader.
            let isOutdated: @Sendable () -> Bool = { paths.map(files.stamp(of:)) != stamps }
            var refresher = Refresher(pool: world.pool(Settings(), seconds: 8, isCancelled: isOutdated))
            while !isOutdated(), refresher.step() { world.clock.sleep(0.5) }
        }
    }
}
