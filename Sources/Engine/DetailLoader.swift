import Prices
import Providers
import Store
import Views

/// The jobs that fetch a symbol's detail. They can run side by side, and each gives back what to fill in.
package struct DetailLoader: Sendable {
    package typealias Job = @Sendable () -> @Sendable (inout Detail) -> Void

    package let symbol: Symbol
    private let fetcher: Fetcher

    package init(_ symbol: Symbol, fetcher: Fetcher) {
        self.symbol = symbol
        self.fetcher = fetcher
    }

    private var researcher: Researcher { fetcher.researcher }

    /// All but the chart.
    package var otherParts: [Job] {
        [
            part(\.statistics) { researcher.statistics(of: symbol) },
            part(\.about) { researcher.description(of: symbol) },
            part(\.news) {
                // The price comes first, since it brings the name that the news is searched by.
                let snapshot = Snapshot(of: [symbol], settings: fetcher.settings, in: fetcher.world)
                _ = fetcher.fetch(snapshot, isForced: false)
                return headlines()
            },
        ]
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
