import Posix
import Prices
import Snapshot

/// Paces the refresher's checks for splits. They run beside the polling, so that they hold up no price.
struct SplitRota {
    /// With this pause for each request, 200 holdings take under three minutes a day, and 2,000 about half an hour.
    private static let secondsEach = 0.75

    /// When the next batch may start. Infinity while one is running.
    private let nextBatch = Guarded(-Double.infinity)
    private let runAside: (@escaping @Sendable () -> Void) -> Void

    init(runningAside runAside: @escaping (@escaping @Sendable () -> Void) -> Void) { self.runAside = runAside }

    /// Starts a batch of the checks that are due, if it is time. Gives the time at which to look again.
    func step(entries: [CacheEntry?], watch: SplitWatch, fetcher: Fetcher) -> Double {
        let now = fetcher.world.now
        let due = entries.compactMap { $0?.quote }.filter { watch.isDue($0, at: now) }
        guard !due.isEmpty, fetcher.pool.forSplits != nil else { return .infinity }
        let wait = nextBatch.value - now
        guard wait != .infinity else { return now + 1 }
        // A wait of over an hour means that the clock has been set back.
        if wait > 0, wait < Seconds.hour { return now + wait }
        // Failures end a batch, so its order is random: symbols that always fail then cannot block the others.
        let ordered =
            due.filter { watch.isAwaited($0, at: now) }.shuffled()
            + due.filter { !watch.isAwaited($0, at: now) }.shuffled()
        let batch = Array(ordered.prefix(SplitCheck.batchSize))
        nextBatch.update { $0 = .infinity }
        runAside { [nextBatch] in
            let pause =
                switch SplitCheck(fetcher, watch: watch)?.run(on: batch) {
                case .done: Double(batch.count) * Self.secondsEach
                // The provider's back-off decides when a request next goes out.
                case .unanswered, nil: Double(SplitCheck.batchSize) * Self.secondsEach
                case .unsaved: 15 * Seconds.minute
                }
            nextBatch.update { $0 = fetcher.world.now + pause }
        }
        return now + 1
    }
}
