import Formats
import Prices

/// Looks things up with the first service that has them.
package struct Researcher: Sendable {
    private let pool: ProviderPool

    private let sparesQuotas: Bool

    /// With `sparesQuotas`, a service that has a quota is never asked about a symbol.
    package init(pool: ProviderPool, sparesQuotas: Bool = false) {
        self.pool = pool
        self.sparesQuotas = sparesQuotas
    }

    package func search(_ text: String) -> Finding<[SearchResult]> {
        let text = text.printable.trimmed.limited(to: Limits.textLength)
        return find(in: pool.forResearch) { via throws(FetchError) in try via.provider.search(text, via: via) }
    }

    package func history(of symbol: Symbol, range: ChartRange) -> Finding<History> {
        find(in: covering(symbol)) { via throws(FetchError) in
            try via.provider.history(of: symbol, range: range, via: via)
        }
    }

    package func statistics(of symbol: Symbol) -> Finding<Statistics> {
        find(in: covering(symbol)) { via throws(FetchError) in try via.provider.statistics(of: symbol, via: via) }
    }

    package func description(of symbol: Symbol) -> Finding<String> {
        find(in: covering(symbol)) { via throws(FetchError) in
            try via.provider.description(of: symbol, via: via).limited(to: 10_000)
        }
    }

    /// Newest first. NewsAPI's free plan runs a day late, so its stories join the others' instead of replacing them.
    package func headlines(about symbol: Symbol, name: String?) -> Finding<[Headline]> {
        let sources = covering(symbol)
        let findings = [false, true].map { isNewsAPI in
            find(in: sources.filter { ($0.provider is NewsAPI) == isNewsAPI }) { via throws(FetchError) in
                try via.provider.headlines(about: symbol, name: name, via: via)
            }
        }
        let problem = findings.compactMap(\.problem).first
        guard findings.contains(where: { $0.value != nil }) else { return Finding(problem: problem) }
        var titles: Set<String> = []
        let headlines = findings.flatMap { $0.value ?? [] }.sorted { $0.time > $1.time }
        return Finding(
            value: headlines.filter { titles.insert($0.title.lowercased()).inserted },
            credits: findings.flatMap { $0.value?.isEmpty == false ? $0.credits : [] }, problem: problem)
    }

    private func covering(_ symbol: Symbol) -> [Connection] {
        pool.forResearch.filter { $0.provider.covers(symbol) && (!sparesQuotas || $0.quotas.isEmpty) }
    }

    /// Asks each service in turn. If none answers, a stored reply of any age will do.
    private func find<Value>(in connections: [Connection], _ ask: (Connection) throws(FetchError) -> Value)
        -> Finding<Value>
    {
        var problem: String?
        for isFromStoreOnly in [false, true] {
            for var connection in connections {
                connection.isFromStoreOnly = isFromStoreOnly
                connection.leavesQuotaForPrices = pool.names.contains(connection.provider.name)
                do {
                    let value = try ask(connection)
                    return Finding(
                        value: value, credits: [connection.provider.credit], problem: isFromStoreOnly ? problem : nil)
                } catch {
                    guard error != .unsupported, error != .notFound, !isFromStoreOnly else { continue }
                    let cause = error == .offline ? error.message : "\(connection.provider.title): \(error.message)"
                    problem = problem ?? cause
                }
            }
        }
        return Finding(problem: problem)
    }
}

/// A service, as a view credits it.
package struct Credit: Equatable, Sendable {
    package let title: String
    package let website: WebAddress?
}

/// The result of one look-up, such as a chart or the news, with the services to credit for it.
package struct Finding<Value: Sendable>: Sendable {
    package var value: Value?
    package var credits: [Credit] = []
    /// Why there is no value; or, beside a value, why it is an old stored one.
    package var problem: String?
}

package struct SearchResult: Equatable, Sendable {
    package let symbol: Symbol
    package let name: String?
    package let exchange: String?
    package let type: String?

    package init(symbol: Symbol, name: String?, exchange: String?, type: String?) {
        self.symbol = symbol
        self.name = name
        self.exchange = exchange
        self.type = type
    }
}

package struct Headline: Equatable, Sendable {
    package let title: String
    package let source: String?
    package let time: Double
    /// Nil if the service's link was not a web address.
    package let link: WebAddress?

    package init?(title: String?, source: String?, time: Double?, link: String?) {
        guard let title, let time else { return nil }
        self.title = title.limited(to: 1_000)
        self.source = source
        self.time = time
        self.link = link.flatMap(WebAddress.init)
    }

    /// A prefilled post on X.
    package var shareLink: WebAddress? {
        link.flatMap {
            WebAddress("https://x.com/intent/tweet?text=\(title.percentEncoded)&url=\($0.text.percentEncoded)")
        }
    }
}
