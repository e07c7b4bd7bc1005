import Alerts
import Posix

/// A desktop and an `onAlert` that only record what they are given, and can be made to fail.
final class FakeRoutes: Routes, Sendable {
    let presence = Guarded(Desktop.Presence.known)
    let isLoggedIn = Guarded(true)
    /// What the desktop has shown.
    let shown = Guarded<[Notice]>([])
    /// What `onAlert` has run for. It fails if it is `false`.
    let ran = Guarded<[Notice]>([])
    private let files: MortalFiles

    init(files: MortalFiles) { self.files = files }

    var desktop: Desktop.Presence { presence.value }

    func send(showing toShow: [Notice], running command: String, for toRun: [Notice])
        -> (shownCount: Int, successes: [Bool])
    {
        guard (try? files.step()) != nil else { return (0, []) }
        if isLoggedIn.value { shown.update { $0 += toShow } }
        ran.update { $0 += toRun }
        return (isLoggedIn.value ? toShow.count : 0, toRun.map { _ in command != "false" })
    }
}
