import Formats
import Prices
import Store

/// The notices that have yet to be delivered, oldest first. They are saved with the firings that made them and removed
/// only once sent, so whatever fails or is killed in between, a later courier sends them.
package struct Outbox: Equatable, Sendable {
    /// How long after a try the next one is due.
    static let retrySeconds: Double = Seconds.minute

    private(set) var letters: [Letter] = []
    /// When a courier last set out. Nil if none has.
    var triedAt: Double?

    init(_ json: JSON = .null) {
        letters = json["notices"].elements.enumerated().compactMap { place, letter in
            Letter(letter, number: place, isShown: place < json["shown"].integer ?? 0)
        }
        triedAt = json["triedAt"].time
    }

    package init(home: Home) { self = AlertStates(home: home).outbox }

    var json: JSON? {
        letters.isEmpty
            ? nil : JSON(["notices": .array(letters.map(\.json)), "triedAt": triedAt.map(JSON.init(seconds:))])
    }

    /// Whether it is time for another try, if the last was at `time`.
    static func isDue(after time: Double, at now: Double) -> Bool { abs(now - time) >= retrySeconds }

    /// Whether a notice is new, or is due to be tried again.
    func needsCourier(at now: Double) -> Bool {
        !letters.isEmpty && (letters.contains(where: \.isNew) || Self.isDue(after: triedAt ?? 0, at: now))
    }

    /// How many notices should have reached the user by now.
    package func overdueCount(at now: Double) -> Int {
        letters.count {
            Self.isDue(after: $0.notice.time, at: now) && ($0.isNew || $0.awaitsDesktop || $0.failedAt != nil)
        }
    }

    /// False if it is full.
    mutating func add(_ notice: Notice, key: String) -> Bool {
        guard letters.count < Limits.waitingNotices else { return false }
        letters.append(Letter(notice: notice, key: key, number: (letters.last?.number ?? 0) + 1))
        return true
    }

    /// Changes each letter, and drops those that are then done with.
    mutating func update(_ change: (inout Letter) -> Void) {
        for place in letters.indices { change(&letters[place]) }
        letters.removeAll { !$0.awaitsDesktop && !$0.awaitsCommand }
        if letters.isEmpty { triedAt = nil }
    }
}
