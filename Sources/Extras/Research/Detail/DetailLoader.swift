import Prices
import Providers
import Refresher
import Snapshot
import Store

/// The jobs that fetch a symbol's detail. They can run side by side, and each returns a closure that fills in its part.
package struct DetailLoader: Sendable {
    package typealias Job = @Sendable () -> @Sendable (inout Detail) -> Void

    package let symbol: Symbol
    private let fetcher: Fetcher
    private let isGlance: Bool

    /// `isGlance` is for the preview of a selected row, which needs no description and spends no provider's quota.
    package init(_ symbol: Symbol, fetcher: Fetcher, isGlance: Bool = false) {
        self.symbol = symbol
        self.fetcher = fetcher
        self.isGlance = isGlance
    }

    private var researcher: Researcher { Researcher(pool: fetcher.pool, sparesQuotas: isGlance) }

    package var spendsAQuota: Bool { !isGlance && fetcher.pool.forResearch.contains { !$0.quotas.isEmpty } }

    /// The jobs for every part but the chart.
    package var otherParts: [Job] {
        let statistics = part(\.statistics) { researcher.statistics(of: symbol) }
        guard !isGlance else { return [statistics, part(\.news) { headlines() }] }
        let news = part(\.news) {
            // The price comes first, since it brings the name that the news is searched by.
            _ = fetcher.fetch(
                Snapshot(of: [symbol], settings: fetcher.settings, from: Inputs(fetcher.world)), isForced: false)
            return headlines()
        }
        return [statistics, part(\.about) { researcher.description(of: symbol) }, news]
    }

    package func history(range: ChartRange) -> Job { part(\.history) { researcher.history(of: symbol, range: range) } }

    package func headlines() -> Finding<[Headline]> {
        researcher.headlines(about: symbol, name: QuoteCache(home: fetcher.world.home)[symbol]?.quote?.name)
    }

    private func part<Value>(
        _ place: any WritableKeyPath<Detail, Finding<Value>?> & Sendable,
        _ find: @escaping @Sendable () -> Finding<Value>
    ) -> Job {
        {
            let finding = find()
            return { $0[keyPath: place] = finding }
        }
    }
}
