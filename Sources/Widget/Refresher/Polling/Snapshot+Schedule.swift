import Prices
import Snapshot

extension Snapshot {
    package func isRefreshDue(at now: Double) -> Bool {
        let schedule = Schedule(settings: settings, entries: entries, now: now)
        return needed.indices.contains { dueTime(at: $0, by: schedule, now: now) <= now }
    }

    /// When to ask `isRefreshDue` again: when a quote falls due, and in a minute at the latest. A quote that is already
    /// due may be waiting out a back-off or a quota, so it is checked every five seconds, the shortest such wait.
    package func nextLook(after now: Double) -> Double {
        let schedule = Schedule(settings: settings, entries: entries, now: now)
        let next = needed.indices.reduce(now + Seconds.minute) { next, place in
            let due = dueTime(at: place, by: schedule, now: now)
            return min(next, due > now ? due : now + 5)
        }
        // Wait at least a second, since each batch of a long list falls due at a slightly different moment.
        return max(next, now + 1)
    }

    private func dueTime(at place: Int, by schedule: Schedule, now: Double) -> Double {
        schedule.forSymbol(isShown: place < shownCount).dueTime(of: needed[place], entries[place], now: now)
    }
}
