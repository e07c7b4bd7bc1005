import Posix
import Prices
import Store

/// How prices get into the cache while something is drawing them.
package protocol PriceSupply: Sendable {
    /// The lock that the one refresher holds; nil for a supply that has no refresher.
    func refresherLock(in home: Home) -> ProcessLock?
    /// Called before prices are read, and must not wait.
    func prepare(_ symbols: [Symbol], in world: World)
    /// When `prepare` next has something new.
    func nextArrival(after now: Double) -> Double
    /// Changes the settings that this supply cannot work with.
    func adjust(_ settings: inout Settings)
}

/// The refresher, in a process of its own that readers start.
package struct BackgroundSupply: PriceSupply {
    package init() {}

    package func refresherLock(in home: Home) -> ProcessLock? {
        home.file("refresher.lock", in: .cache).path.map(ProcessLock.init)
    }

    package func prepare(_ symbols: [Symbol], in world: World) {}
    package func nextArrival(after now: Double) -> Double { .infinity }
    package func adjust(_ settings: inout Settings) {}
}

extension World {
    package var refresherLock: ProcessLock? { supply.refresherLock(in: home) }
}
