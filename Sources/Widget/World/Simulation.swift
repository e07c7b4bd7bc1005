import Prices
import Settings

/// A source of made-up prices. The reader puts them in the cache itself, with no refresher.
package protocol Simulation: Sendable {
    /// One word that marks the prices as not real, for the line and as a key in JSON.
    var tag: String { get }
    /// A sentence, shown under every view, that says that the prices are not real.
    var notice: String { get }

    /// Called before prices are read, and must not wait. `periods` are those that the reader's own format names.
    func prepare(_ symbols: [Symbol], periods: [Period], in world: World)
    /// When `prepare` next has something new.
    func nextArrival(after now: Double) -> Double
    /// Changes the settings that the simulation cannot work with.
    func adjust(_ settings: inout Settings)
}
