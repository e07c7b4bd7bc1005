import Prices
import Providers

extension Connection {
    /// Seconds to leave between refreshes of `count` symbols. Polling takes 60% of the main quota; the rest is for clicks.
    func pace(forSymbols count: Int) -> Double {
        let requests = Double((count + provider.batchSize - 1) / provider.batchSize)
        let byQuota = quotas.first.map { $0.seconds * requests / (Double($0.requests) * 0.6) }
        let wasRefusedToday = state.lastRefusal.map { Int($0 / Seconds.day) == Int(now / Seconds.day) } ?? false
        return max(byQuota ?? 0, wasRefusedToday ? Seconds.minute : 0)
    }
}

extension ProviderState {
    /// A symbol that the service keeps leaving out is asked for half as often each time, from `interval` on.
    func isMissed(_ symbol: Symbol, interval: Double, at now: Double) -> Bool {
        guard let miss = misses[symbol.key] else { return false }
        let wait = max(interval, min(interval * Double(1 << min(miss.count - 1, 12)), Quote.closedPeriod))
        return (0..<wait).contains(now - miss.time)
    }
}
