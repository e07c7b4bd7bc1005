import Prices
import Providers
import Store

/// Asks whether a leap in price was a split, before the price is published and any alert sees it.
struct SplitCheck {
    /// How far back to ask, so that a split is found even after the machine has been off for months.
    private static let reach = 365 * Seconds.day

    private let fetcher: Fetcher
    private var book: SplitBook
    /// After one failure the other leaps wait for the next refresh, so that a dead service holds up no price for long.
    private var hasFailed = false

    init(_ fetcher: Fetcher) {
        self.fetcher = fetcher
        book = SplitBook(home: fetcher.world.home)
    }

    /// The quote, with its close restated if it has split today.
    mutating func checked(_ quote: Quote, after old: Quote?) -> Quote {
        let isUnexplained = book.unexplainedLeap(of: quote.symbol) != nil
        if isUnexplained || adjusted(quote).mayHaveSplit(since: old) { ask(about: quote) }
        return adjusted(quote)
    }

    private func adjusted(_ quote: Quote) -> Quote {
        book.splits(of: quote.symbol).reduce(into: quote) { $0.adjust(for: $1) }
    }

    private mutating func ask(about quote: Quote) {
        // The request is the same throughout a session, so after the first time its stored reply answers it.
        let since = quote.sessionStart - Self.reach
        let finding = hasFailed ? nil : fetcher.researcher.splits(of: quote.symbol, since: since)
        let isAnswered = finding.map { $0.value != nil || $0.problem == nil } ?? false
        hasFailed = !isAnswered
        let now = fetcher.world.now
        // If the book cannot be saved, the close is still restated, and `doctor` names the folder.
        try? book.update(in: fetcher.world.home) { book in
            guard isAnswered else { return book.noteLeap(of: quote.symbol, at: now) }
            book.explainLeap(of: quote.symbol, by: finding?.value ?? [], at: now)
        }
    }
}
