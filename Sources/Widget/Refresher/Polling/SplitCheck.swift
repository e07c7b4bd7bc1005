import Prices
import Providers
import Snapshot
import Store

/// Asks a provider whether some shares have split, and enters the answers in the book.
struct SplitCheck {
    /// The most requests in one go. Whoever has more to check pauses in between.
    static let batchSize = 20

    private let fetcher: Fetcher
    private let connection: Connection
    private let watch: SplitWatch

    /// Nil if no provider can be asked.
    init?(_ fetcher: Fetcher, watch: SplitWatch) {
        guard let connection = fetcher.pool.forSplits else { return nil }
        self.fetcher = fetcher
        self.connection = connection
        self.watch = watch
    }

    /// Asks about each quote in turn. A fault in one symbol's reply skips that one, and a third ends the batch.
    func answers(about quotes: [Quote], afterLeap: Bool = false) -> [SplitBook.Answer] {
        var answers: [SplitBook.Answer] = []
        var faults = 0
        let starts = quotes.map { watch.start(of: $0.symbol, at: connection.now) }
        let run = connection.expecting { run in
            zip(quotes, starts).map { run.provider.request(forSplitsOf: $0.symbol, since: $1, via: run) }
        }
        for (quote, start) in zip(quotes, starts) where faults < 3 {
            let now = connection.now
            let listed: [Split]
            do {
                listed = try run.splits(
                    of: quote.symbol, since: start, priced: quote.source == connection.provider.name,
                    isUrgent: afterLeap || faults > 0)
            } catch {
                guard error.isServiceFault else { break }
                faults += 1
                continue
            }
            // A split may be listed before the price has reached it, and then waits for the next day's check.
            let reached = listed.prefix { split in
                quote.hasReached(split, at: now) || (afterLeap && split.time < now + Seconds.longWeekend)
            }
            let end = max(start, min(now, (listed.dropFirst(reached.count).first?.time ?? .infinity) - 1))
            let splits = reached.map { $0.noLater(than: now) }
            answers.append(SplitBook.Answer(quote.symbol, splits: splits, checked: start...end))
        }
        return answers
    }

    /// How a batch of checks ended.
    enum Outcome {
        case done, unanswered, unsaved
    }

    /// Checks quotes that are in the cache, and publishes again those that waited for it or have split.
    func run(on quotes: [Quote]) -> Outcome {
        let (world, started) = (fetcher.world, connection.now)
        let answers = answers(about: quotes)
        var book = watch.book
        let saved: Void? = world.home.log.attempt("saving splits") {
            try book.enter(answers, in: world.home, at: started)
            let waiting = quotes.filter { $0.uncheckedSince != nil }.map(\.symbol)
            let arrivals = answers.filter { waiting.contains($0.symbol) || !$0.splits.isEmpty }.map {
                Publisher.Arrival.checked($0.symbol, book.splits(of: $0.symbol), at: started)
            }
            _ = try Publisher(Inputs(following: world), settings: fetcher.settings).publish(arrivals)
        }
        return saved == nil ? .unsaved : answers.isEmpty ? .unanswered : .done
    }
}

extension Fetcher {
    /// Checks those of the symbols that may have split unseen, since a command cannot count on a refresher to do so.
    func checkAwaitedSplits(of symbols: [Symbol], inputs: Inputs) {
        guard savesPrices, !symbols.isEmpty, pool.forSplits != nil else { return }
        inputs.update(SplitWatch.parts)
        let watch = inputs.splitWatch
        let awaited = QuoteCache(home: world.home).entries(for: symbols).compactMap { $0?.quote }.filter {
            watch.isAwaited($0, at: world.now) || watch.lacksDailyCheck($0, at: world.now)
        }
        for start in stride(from: 0, to: awaited.count, by: SplitCheck.batchSize) {
            let began = world.now
            let batch = Array(awaited[start...].prefix(SplitCheck.batchSize))
            guard SplitCheck(self, watch: watch)?.run(on: batch) == .done, start + batch.count < awaited.count else {
                return
            }
            // Somebody is waiting, so the pace is four requests a second, which is three times the refresher's.
            world.clock.sleep(min(max(0, began + 5 - world.now), 5))
        }
    }
}
