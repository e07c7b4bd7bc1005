import Prices
import Settings

/// Made-up prices, which the process that draws them puts in the cache itself.
package protocol Simulation: Sendable {
    /// One word that marks the prices as not real, for the line and as a key in JSON.
    var tag: String { get }
    /// A line that says the same under every view.
    var notice: String { get }

    /// Called before prices are read, and must not wait.
    func prepare(_ symbols: [Symbol], in world: World)
    /// When `prepare` next has something new.
    func nextArrival(after now: Double) -> Double
    /// Changes the settings that the simulation cannot work with.
    func adjust(_ settings: inout Settings)
}
