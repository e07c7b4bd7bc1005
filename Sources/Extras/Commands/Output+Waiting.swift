import Line
import Posix
import Prices
import Refresher
import Snapshot

extension Output {
    /// Runs `job` on each input, and gives the results in order. On a terminal, a spinner shows if that takes a while.
    ///
    /// At most four inputs are worked on at a time, so that no service is flooded. What the job writes to `progress`
    /// shows after the spinner.
    func waiting<Input: Sendable, Value: Sendable>(
        forEachOf inputs: [Input], showing progress: Guarded<String>? = nil, _ job: @escaping @Sendable (Input) -> Value
    ) -> [Value] {
        let results = Guarded([Value?](repeating: nil, count: inputs.count))
        let workers = min(4, inputs.count)
        for first in 0..<workers {
            runInBackground {
                for index in stride(from: first, to: inputs.count, by: workers) {
                    let value = job(inputs[index])
                    results.update { $0[index] = value }
                }
            }
        }
        let spins = world.streams.output.isTerminal && world.streams.errors.isTerminal
        var hasSpun = false
        while !Clock.wait(upTo: 0.08, every: 0.005, until: { results.value.allSatisfy { $0 != nil } }) {
            guard spins else { continue }
            let step = progress.map { " " + $0.value + "\u{1B}[K" } ?? ""
            try? world.streams.errors.send("\r" + presentation.style.glyphs.fetchingNotice(at: world.now) + step)
            hasSpun = true
        }
        if hasSpun { try? world.streams.errors.send("\r\u{1B}[K") }
        return results.value.compactMap { $0 }
    }

    func waiting<Value: Sendable>(showing progress: Guarded<String>? = nil, for job: @escaping @Sendable () -> Value)
        -> Value
    {
        waiting(forEachOf: [job], showing: progress) { $0() }[0]
    }

    /// Fetches in the foreground: the symbols that are due, or all of them if forced.
    func fetch(_ symbols: [Symbol], isForced: Bool) -> FetchReport {
        waiting { [fetcher] in fetcher.fetch(symbols, isForced: isForced) }
    }

    /// Says why a price is missing or old although a provider answered.
    func warnOfRefusedPrices(to tickers: [Ticker]) {
        let refusals = fetcher.refusals(of: tickers)
        for symbol in tickers.map(\.symbol).withoutRepeats {
            if let reason = refusals[symbol] { world.warn("\(symbol.text): \(reason)") }
        }
    }

    /// A snapshot of the symbols and both portfolios, after fetching whatever is due in it.
    func freshSnapshot(of symbols: [Symbol]) -> Snapshot {
        let inputs = Inputs(world)
        inputs.noteAgesOfHoldings()
        let snapshot = Snapshot(of: symbols, settings: settings, from: inputs)
        guard snapshot.isRefreshDue(at: world.now) || snapshot.hasUncheckedPositions else { return snapshot }
        let report = waiting { [fetcher] in fetcher.fetch(snapshot, isForced: false) }
        if let error = report.cacheError {
            world.warn("showing cached prices; \(error)")
        } else if report.priced.isEmpty, let failure = report.failures.first, failure.error != .offline {
            world.warn("showing cached prices; " + FetchReport.wording(of: failure))
        }
        return Snapshot(of: symbols, settings: settings, from: Inputs(world))
    }
}
