import Prices
import Snapshot
import Store

/// Looks at each polled price for signs of a split, before it is published and any alert sees it.
struct SplitScreen {
    /// The most leaps that one round stops for. Any others are published as unchecked, and are checked soon after.
    private var asksLeft = 5
    private let fetcher: Fetcher
    private let inputs: Inputs
    private let entries: [Symbol: CacheEntry]

    /// `entries` are what the cache had before the round.
    init(_ fetcher: Fetcher, inputs: Inputs, entries: [Symbol: CacheEntry]) {
        self.fetcher = fetcher
        self.inputs = inputs
        self.entries = entries
    }

    /// Sets apart the quotes that have leapt, which must pass through `checked`. The calm ones can be published.
    func sort(_ quotes: [Quote]) -> (calm: [Quote], leapt: [Quote]) {
        guard fetcher.savesPrices else { return (quotes, []) }
        inputs.update(SplitWatch.parts)
        let (watch, canAsk) = (inputs.splitWatch, fetcher.pool.forSplits != nil)
        var (calm, leapt): ([Quote], [Quote]) = ([], [])
        for fetched in quotes {
            let old = entries[fetched.symbol]?.quote
            var quote = withListingsFacts(fetched).adjusted(for: watch.book.splits(of: fetched.symbol))
            if canAsk, quote.canSplit {
                let hasGap = watch.hasGap(before: quote, isFirstPrice: old == nil)
                // A check may have ended since the round began.
                let lastCheck = watch.book.checked(quote.symbol)?.upperBound ?? 0
                let waiting = old?.uncheckedSince.flatMap { $0 >= lastCheck ? $0 : nil }
                quote.uncheckedSince = waiting ?? (hasGap ? fetcher.world.now : nil)
            }
            let threshold = watch.threshold(for: quote, after: old, at: fetcher.world.now)
            if quote.canSplit, quote.hasLeapt(from: old, by: threshold) {
                leapt.append(quote)
            } else {
                calm.append(quote)
            }
        }
        return (calm, leapt)
    }

    /// A fallback provider may give no kind and no hours.
    private func withListingsFacts(_ fetched: Quote) -> Quote {
        var quote = fetched
        quote.kind = quote.kind ?? entries[quote.symbol]?.quote?.kind
        quote.hours = quote.hours ?? entries[quote.symbol]?.quote?.hours
        return quote
    }

    /// The quote, with its close restated if it has split, or marked as unchecked if nobody can say.
    ///
    /// One that the publisher would refuse will leap again at every poll, so it is asked about only once a trading day.
    mutating func checked(_ leapt: Quote, isRefused: Bool) -> Quote {
        let (home, now, watch) = (fetcher.world.home, fetcher.world.now, inputs.splitWatch)
        guard !isRefused || !watch.hasCheckedDay(of: leapt, at: now) else { return leapt }
        let check = SplitCheck(fetcher, watch: watch)
        let answers = (asksLeft > 0 ? check?.answers(about: [leapt], afterLeap: true) : nil) ?? []
        asksLeft = answers.isEmpty ? 0 : asksLeft - 1
        let old = isRefused ? nil : entries[leapt.symbol]?.quote
        let restated = old.flatMap { leapt.split(restating: $0, at: now) }
        let all = answers + (restated.map { [SplitBook.Answer(leapt.symbol, splits: [$0], checked: nil)] } ?? [])
        var book = watch.book
        let saved: Void? = home.log.attempt("saving splits") { try book.enter(all, in: home, at: now) }
        var quote = leapt.adjusted(for: book.splits(of: leapt.symbol))
        quote.uncheckedSince = check != nil && (answers.isEmpty || saved == nil) ? now : nil
        let isExplained = book.splits(of: leapt.symbol).contains { now - $0.time < Seconds.longWeekend }
        // A split may be listed a day late, so a total stays in doubt until the next day's check.
        let awaitsListing = leapt.uncheckedSince ?? now > now || old.map(leapt.mayRestate) == true
        if awaitsListing, quote.uncheckedSince == nil, check != nil, !isExplained, watch.watches(leapt.symbol) {
            quote.uncheckedSince = leapt.regularDay.open + Seconds.day
        }
        return quote
    }
}
