import Prices
import Providers

/// What one refresh achieved.
package struct RefreshReport: Sendable {
    package var priced: [Quote] = []
    /// Symbols that no provider knows.
    package var unknown: [Symbol] = []
    package var failures: [(provider: String, error: FetchError)] = []
    /// Symbols that were passed over or whose price was turned down, and why.
    package var rejections: [(symbol: Symbol, reason: String)] = []
    /// Set if prices came and could not be saved.
    package var cacheError: (any Error)?

    package init() {}

    package mutating func add(_ other: RefreshReport) {
        priced += other.priced
        unknown += other.unknown
        failures += other.failures
        rejections += other.rejections
        cacheError = cacheError ?? other.cacheError
    }

    /// Why `symbol` got no price.
    package func cause(for symbol: Symbol) -> String {
        if let rejection = rejections.first(where: { $0.symbol == symbol }) { return rejection.reason }
        if let cacheError { return "\(cacheError)" }
        if unknown.contains(symbol) { return "no provider knows it" }
        return failures.first.map(Self.wording(of:)) ?? "no provider gave a price"
    }

    /// The failure's message, after the provider's name unless the fault is on the user's machine.
    package static func wording(of failure: (provider: String, error: FetchError)) -> String {
        let isLocal = [.offline, .noCurl, .badGateway].contains(failure.error)
        return (isLocal ? "" : failure.provider + ": ") + failure.error.message
    }
}
