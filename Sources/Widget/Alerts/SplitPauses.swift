import Formats
import Prices
import Store

/// Which alerts must wait because of a split, after which a level or a total may no longer mean what it did.
package struct SplitPauses: Sendable {
    /// How long alerts wait to hear whether a leap was a split. The wait must end, or a real crash would go unreported
    /// while the provider is down.
    private static let patience = 10 * Seconds.minute

    private let book: SplitBook
    private let held: [Symbol]
    /// The held symbols whose share count in the holdings file predates a split.
    private let unsettled: [Symbol]

    package init(book: SplitBook, held: [Symbol] = [], unsettled: [Symbol] = []) {
        self.book = book
        self.held = held
        self.unsettled = unsettled
    }

    /// Why the alert is paused, with a remedy if the user must act. Nil if it is not.
    func pause(of alert: Alert, in state: AlertState, at now: Double) -> Problem? {
        guard !book.isEmpty else { return nil }
        let symbols = alert.symbol == .holdings ? held : [alert.symbol]
        // A split matters only if it came after the level's first price, which is when `unit` and `since` are set. With
        // no unit (a move, or no price yet), no past split counts. With a unit but no time, every split does.
        let since = state.unit == nil ? now : state.since ?? 0
        if let split = book.splits(of: alert.symbol).last(where: { $0.isPlain && $0.time > since }) {
            return Problem("it was set before a split of \(split.terms)", remedy: "remove the alert, and set it again")
        }
        if let symbol = symbols.first(where: unsettled.contains) {
            return Problem("\(symbol.text) has split", remedy: "run 'tickline holdings' to settle it")
        }
        let leapt = symbols.first { book.unexplainedLeap(of: $0).map { abs(now - $0) < Self.patience } == true }
        return leapt.map { Problem("\($0.text) has leapt, and may have split") }
    }
}
