import Prices
import Providers
import Store
import Views

/// The jobs that fetch a symbol's detail. They can run side by side, and each gives back what to fill in.
struct DetailLoader: Sendable {
    typealias Job = @Sendable () -> @Sendable (inout Detail) -> Void

    let symbol: Symbol
    let pool: ProviderPool

    private var researcher: Researcher { Researcher(pool: pool) }

    /// All but the chart.
    var otherParts: [Job] {
        [
            part(\.statistics) { researcher.statistics(of: symbol) },
            part(\.about) { researcher.description(of: symbol) },
            part(\.news) {
                // The price comes first, since it brings the name that the news is searched by.
                let snapshot = Snapshot(of: [symbol], withHoldings: true, home: pool.home, at: pool.clock.now())
                _ = pool.fetch(snapshot.needed, isForced: false)
                return headlines()
            },
        ]
    }

    func history(range: ChartRange) -> Job { part(\.history) { researcher.history(of: symbol, range: range) } }

    func headlines() -> Finding<[Headline]> {
        researcher.headlines(about: symbol, name: QuoteCache(home: pool.home)[symbol]?.quote?.name)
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
