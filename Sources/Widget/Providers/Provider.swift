import Formats
import Posix
import Prices

/// At most `requests` in any stretch of `seconds`.
package struct Quota: Equatable, Sendable {
    package let requests: Int
    package let seconds: Double
}

/// What a provider said of the symbols that it was asked for. A symbol in none of the lists got no usable answer.
package struct Answer: Sendable {
    package var quotes: [Quote] = []
    package var unknown: [Symbol] = []
    /// Symbols that the provider may well know, but for which its reply could not be used.
    package var faults: [(symbol: Symbol, error: FetchError)] = []
    /// The symbols that the reply has a row for, with or without a price.
    package var mentioned: [Symbol] = []
    /// Why the provider needed a request for each symbol, where one usually serves them all.
    package var batchFault: FetchError?

    /// Sorts out a batch. A service leaves out what it does not know, or lists it without a price, as when delisted.
    ///
    /// `rows` are the symbols in the reply, and whether each seems to have a price. One that does, and is not also
    /// `found`, could not be read.
    package init(asked: [Symbol] = [], found: [Quote] = [], rows: [(symbol: Symbol, hasPrice: Bool)] = []) {
        mentioned = rows.map(\.symbol)
        for symbol in asked {
            if let quote = found.first(where: { $0.symbol == symbol }) {
                quotes.append(quote)
            } else if rows.contains(where: { $0.symbol == symbol && $0.hasPrice }) {
                faults.append((symbol, .badReply))
            } else {
                unknown.append(symbol)
            }
        }
    }
}

/// A service. To add one, conform in a file of its own and list it in `Catalog`.
///
/// Everything but the names has a default, so a provider writes only what its service offers.
package protocol Provider: Sendable {
    /// As in the `providers` setting.
    var name: String { get }
    /// The name under which its back-offs and quota are kept, and under which it is logged.
    var stateName: String { get }
    var title: String { get }
    var website: String { get }
    /// The variables that hold the keys that it needs.
    var keyNames: [String] { get }
    /// Whether a symbol that this service does not know can be taken not to exist.
    var knowsEverySymbol: Bool { get }
    var batchSize: Int { get }
    /// Whether its terms allow keeping more than the latest quote on disk.
    var allowsStoring: Bool { get }
    /// Whether it answers `splits(of:since:via:)`.
    var listsSplits: Bool { get }

    /// The free plan's limits, the main one first. For a paid plan, `requests` is what its main limit allows.
    func quotas(raisedTo requests: Int?) -> [Quota]
    /// Whether we know this service's name for the symbol. The service is asked only for symbols that it covers.
    func covers(_ symbol: Symbol) -> Bool

    /// The first request that `quotes(for:via:)` sends, so that those of several batches can go in one run. Nil if the
    /// service may refuse with a status of 200, which would not stop the run.
    func request(for symbols: [Symbol], via connection: Connection) -> Request?
    /// Every quote given is for one of `symbols`, and has a price.
    func quotes(for symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer
    /// Whether another provider may do better than this quote of its own, though that is of the latest session.
    func mayBeBettered(_ quote: Quote, at now: Double, extendedHours: Bool) -> Bool
    func search(_ text: String, via connection: Connection) throws(FetchError) -> [SearchResult]
    func history(of symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError) -> History
    /// The charts of a batch, in one request.
    func histories(of symbols: [Symbol], range: ChartRange, via connection: Connection) throws(FetchError) -> [Symbol:
        History]
    func statistics(of symbol: Symbol, via connection: Connection) throws(FetchError) -> Statistics
    func description(of symbol: Symbol, via connection: Connection) throws(FetchError) -> String
    func headlines(about symbol: Symbol, name: String?, via connection: Connection) throws(FetchError) -> [Headline]
    /// The request that `splits(of:since:via:)` sends, as `request(for:via:)` is for prices.
    func request(forSplitsOf symbol: Symbol, since time: Double, via connection: Connection) -> Request?
    /// The splits since `time`, oldest first.
    func splits(of symbol: Symbol, since time: Double, via connection: Connection) throws(FetchError) -> [Split]
}

extension Provider {
    /// Whether no other provider need be asked. `known` is an earlier quote, which may have the hours and kind that this
    /// provider leaves out.
    package func settles(_ quote: Quote, known: Quote?, at now: Double, extendedHours: Bool) -> Bool {
        var quote = quote
        if let known { quote.inheritFacts(from: known) }
        let isAmerican = quote.symbol.isUSListing
        if isAmerican, quote.hours == nil, !knowsEverySymbol { quote.hours = USMarket.hours(on: quote.time) }
        return quote.isOfLatestSession(at: now, delay: (isAmerican ? 1 : 30) * Seconds.minute)
            && !mayBeBettered(quote, at: now, extendedHours: extendedHours)
    }

    package var credit: Credit { Credit(title: title, website: WebAddress(website)) }

    package var stateName: String { name }
    package var keyNames: [String] { [] }
    package var knowsEverySymbol: Bool { false }
    package var batchSize: Int { 1 }
    package var allowsStoring: Bool { true }
    package var listsSplits: Bool { false }
    package func quotas(raisedTo requests: Int?) -> [Quota] { [] }
    package func covers(_ symbol: Symbol) -> Bool { !symbol.isSeries }
    package func request(for symbols: [Symbol], via connection: Connection) -> Request? { nil }
    package func request(forSplitsOf symbol: Symbol, since time: Double, via connection: Connection) -> Request? { nil }
    package func mayBeBettered(_ quote: Quote, at now: Double, extendedHours: Bool) -> Bool { false }

    package func quotes(for symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer {
        throw .unsupported
    }
    package func search(_ text: String, via connection: Connection) throws(FetchError) -> [SearchResult] {
        throw .unsupported
    }
    package func history(of symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError) -> History
    {
        throw .unsupported
    }
    package func histories(of symbols: [Symbol], range: ChartRange, via connection: Connection) throws(FetchError)
        -> [Symbol: History]
    {
        throw .unsupported
    }
    package func statistics(of symbol: Symbol, via connection: Connection) throws(FetchError) -> Statistics {
        throw .unsupported
    }
    package func description(of symbol: Symbol, via connection: Connection) throws(FetchError) -> String {
        throw .unsupported
    }
    package func headlines(about symbol: Symbol, name: String?, via connection: Connection) throws(FetchError)
        -> [Headline]
    {
        throw .unsupported
    }
    package func splits(of symbol: Symbol, since time: Double, via connection: Connection) throws(FetchError) -> [Split]
    {
        throw .unsupported
    }
}

extension Amount {
    /// Nil for zero, which is how services say that they have no price.
    var nonZero: Amount? { self == .zero ? nil : self }
}

extension JSON {
    /// Whether it is absent or zero, as opposed to something that may be a price.
    var meansNoPrice: Bool { isNull || lenientAmount == .zero }

    /// A number, whether or not the service put it in quotes.
    var lenientAmount: Amount? { string.flatMap(Amount.init) ?? amount }

    /// A time that is written as in ISO 8601.
    var isoTime: Double? { string.flatMap(CivilTime.parse(iso:)) }
}
