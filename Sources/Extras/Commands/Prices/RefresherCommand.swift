import Engine
import Posix

extension Command {
    /// The background process that a reader starts.
    static var refresher: Command {
        Command(name: RefresherLauncher.command, summary: "keep the cache current while anything reads it") {
            _, world in
            ThisProcess.detach()
            try RefresherProcess(world).run()
        }
    }
}
