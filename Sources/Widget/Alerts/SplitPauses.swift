import Formats
import Prices
import Store

/// Which alerts must wait because of a split, after which a level or a total may no longer mean what it did.
package struct SplitPauses: Sendable {
    private let book: SplitBook
    /// The held symbols whose share count in the holdings file predates a split.
    private let unsettled: [Symbol]

    package init(book: SplitBook, unsettled: [Symbol]) {
        self.book = book
        self.unsettled = unsettled
    }

    /// Why the alert is paused, with a remedy if the user must act. Nil if it is not.
    func pause(of alert: Alert, in state: AlertState, at now: Double) -> Problem? {
        // A split matters only if it came after the level's first price, which is when `unit` and `since` are set. With
        // no unit (a move, or no price yet), no past split counts. With a unit but no time, every split does.
        let since = state.unit == nil ? now : state.since ?? 0
        if let split = book.splits(of: alert.symbol).last(where: { $0.isPlain && $0.time > since }) {
            return Problem("it was set before a split of \(split.terms)", remedy: "remove the alert, and set it again")
        }
        let split = alert.symbol == .holdings ? unsettled.first : unsettled.first { $0 == alert.symbol }
        return split.map { Problem("\($0.text) has split", remedy: "run 'tickline holdings' to settle it") }
    }
}
