import Formats
import Store

/// The notices that have yet to be delivered, oldest first. They are saved with the firings that made them and removed
/// only once sent, so if a process is killed in between, the next courier sends them.
package struct Outbox: Equatable, Sendable {
    /// More than this at once become one summary on the desktop.
    private static let mostShownSingly = 5

    package private(set) var notices: [Notice] = []
    /// How many of the first notices the desktop has shown. Those are waiting only for `onAlert`.
    private var shownCount = 0

    init(_ json: JSON = .null) {
        notices = json["notices"].elements.compactMap(Notice.init)
        shownCount = min(max(json["shown"].integer ?? 0, 0), notices.count)
    }

    package init(home: Home) { self = AlertStates(home: home).outbox }

    var json: JSON? {
        notices.isEmpty ? nil : JSON(["notices": .array(notices.map(\.json)), "shown": JSON(shownCount)])
    }

    mutating func add(_ new: [Notice]) { notices += new.prefix(max(0, Limits.waitingNotices - notices.count)) }

    /// Sends notices until none is left. Only one process may do so at a time.
    ///
    /// `send` gets what the desktop is to show, and the notices that `onAlert` has yet to run for. It returns how many
    /// of those it ran for, which must be at least one.
    package static func empty(in home: Home, send: (_ toShow: [Notice], _ toRun: [Notice]) -> Int) throws {
        while case let outbox = Outbox(home: home), !outbox.notices.isEmpty {
            let unshown = Array(outbox.notices.dropFirst(outbox.shownCount))
            let done = send(unshown.count > mostShownSingly ? [Notice(summing: unshown)] : unshown, outbox.notices)
            try AlertStates.update(in: home) { states in
                states.outbox.notices = Array(states.outbox.notices.dropFirst(done))
                states.outbox.shownCount = min(outbox.notices.count - done, states.outbox.notices.count)
            }
        }
    }
}
