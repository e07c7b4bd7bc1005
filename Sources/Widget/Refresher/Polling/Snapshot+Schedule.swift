import Prices
import Snapshot

extension Snapshot {
    package func isRefreshDue(at now: Double) -> Bool {
        let schedule = Schedule(settings: settings, entries: entries, now: now)
        return needed.indices.contains { schedule.dueTime(of: needed[$0], entries[$0], now: now) <= now }
    }

    /// When to ask `isRefreshDue` again: when a price falls due, and in a minute at the latest. A price that is due
    /// already may be waiting out a back-off or a quota, and so is looked at as often as the shortest of those ends.
    package func nextLook(after now: Double) -> Double {
        let schedule = Schedule(settings: settings, entries: entries, now: now)
        let next = needed.indices.reduce(now + Seconds.minute) { next, place in
            let due = schedule.dueTime(of: needed[place], entries[place], now: now)
            return min(next, due > now ? due : now + 5)
        }
        // Each batch of a long list falls due at a moment of its own.
        return max(next, now + 1)
    }
}
