import Prices
import Providers
import Store

/// Asks whether a leap in price was a split, before the price is published and any alert sees it.
struct SplitCheck {
    /// How far back to ask, so that a split is found even after the machine has been off for months.
    private static let reach = 365 * Seconds.day
    /// How long after a leap to ask again, since a provider may list a split late.
    private static let followUps = [Seconds.hour, Seconds.day]

    private let fetcher: Fetcher
    private var book: SplitBook
    /// After one failure the other leaps wait for their next poll, so that a dead service holds up no price for long.
    private var hasFailed = false

    init(_ fetcher: Fetcher, book: SplitBook) {
        self.fetcher = fetcher
        self.book = book
    }

    /// The quote, with its close restated if it has split today.
    mutating func checked(_ quote: Quote, after old: Quote?) -> Quote {
        let now = fetcher.world.now
        var leap = book[leapOf: quote.symbol]
        // A leap in the pre-market is asked about anew after the bell, when its split is likelier to be listed.
        let isNewSession = leap.map { $0.answered ?? .infinity < quote.sessionStart } ?? true
        if isNewSession, adjusted(quote).mayHaveSplit(since: old) { leap = SplitBook.Leap(time: now) }
        if let leap, Self.isDue(leap, at: now) { ask(about: leap, of: quote, at: now) }
        return adjusted(quote)
    }

    private func adjusted(_ quote: Quote) -> Quote {
        book.splits(of: quote.symbol).reduce(into: quote) { $0.adjust(for: $1) }
    }

    private static func isDue(_ leap: SplitBook.Leap, at now: Double) -> Bool {
        guard let answered = leap.answered else { return true }
        return followUps.contains { answered < leap.time + $0 && leap.time + $0 <= now }
    }

    private mutating func ask(about leap: SplitBook.Leap, of quote: Quote, at now: Double) {
        // Within an hour of one session the request is the same, so that a stored reply can answer it.
        let since = max(quote.sessionStart, Seconds.start(of: Seconds.hour, containing: now)) - Self.reach
        let finding = hasFailed ? nil : fetcher.researcher.splits(of: quote.symbol, since: since)
        hasFailed = finding.map { $0.value == nil && $0.problem != nil } ?? true
        let asked = hasFailed ? leap : SplitBook.Leap(time: leap.time, answered: now)
        let isOver = !hasFailed && Self.followUps.allSatisfy { leap.time + $0 <= now }
        // A split may be dated at an opening that is still to come. Pre-market prices already reflect it, so it counts
        // from now.
        let splits = (finding?.value ?? []).compactMap {
            Split(time: min($0.time, now), newShares: $0.newShares, oldShares: $0.oldShares)
        }
        // If the book cannot be saved, the close is still restated.
        let home = fetcher.world.home
        home.log.attempt("saving splits") {
            try book.update(in: home) { book in
                book[leapOf: quote.symbol] = isOver ? nil : asked
                book.add(splits, of: quote.symbol)
            }
        }
    }
}
