import Formats
import Posix
import Prices

/// One price from `tickline feed`.
package struct FeedRow: Sendable {

    private static let keys = [
        "symbol", "price", "previousClose", "currency", "name", "kind", "decimals", "time", "checked", "state",
    ]

    private var quote: Quote
    private let currency: Currency?
    /// Whether `previousClose` was null, which forgets the earlier close. Leaving the key out keeps it.
    private let dropsPreviousClose: Bool

    package var symbol: Symbol { quote.symbol }

    /// Nil for a row that is pending, unknown or masked, and so has no price to publish.
    package init?(_ json: JSON, now: Double) throws(Problem) {
        guard json.isObject else { throw Problem(#"expected an object like {"symbol":"AAPL","price":1.5}"#) }
        func raw(_ key: String) -> JSON? { json.members.last { $0.key.equalsIgnoringCase(key) }?.value }
        func value<Value>(_ key: String, _ wanted: String, _ read: (JSON) -> Value?) throws(Problem) -> Value? {
            guard let given = raw(key), !given.isNull else { return nil }
            guard let value = read(given) else {
                throw Problem("'\(key)' must be \(wanted), not \(given.text.quoted)")
            }
            return value
        }
        func missing(_ key: String) -> Problem {
            let typo = json.members.first { Spelling.nearest(to: $0.key, among: [key]) != nil && $0.key != key }
            return Problem("'\(key)' is missing" + (typo.map { "; is \($0.key.quoted) a slip for it?" } ?? ""))
        }
        let number = "a number between 1e-18 and 1e15 in size"
        let moment = "epoch seconds, or like 2026-10-05T14:00:00Z"

        let state = try value("state", "live, closed, pre, post or stale") {
            $0.string.flatMap(MarketState.init(name:))
        }
        if state == .pending || state == .unknown || json["masked"].bool == true { return nil }
        guard let symbol = try value("symbol", "like AAPL or @name", { ($0.string?.trimmed).flatMap(Symbol.init) })
        else {
            throw missing("symbol")
        }
        guard let price = try value("price", number, Self.amount) else { throw missing("price") }
        let time = try value("time", moment, Self.time) ?? now
        let checked = try value("checked", moment, Self.time) ?? time
        guard max(time, checked) <= now + Seconds.clockSkew else {
            throw Problem("'\(time >= checked ? "time" : "checked")' is in the future")
        }
        quote = Quote(
            symbol: symbol, price: price, time: min(time, now), checked: min(checked, now), source: Quote.feedSource)
        quote.declaredState = state
        quote.previousClose = try value("previousClose", number, Self.amount)
        quote.name = try value("name", "text") { $0.string == nil ? nil : $0 }?.name
        let kinds = Kind.allCases.map(\.rawValue).joined(separator: ", ")
        quote.kind = try value("kind", "one of " + kinds) { $0.string.flatMap(Kind.init(name:)) }
        quote.decimals = try value("decimals", "a whole number from 0 to \(Amount.maximumDecimals)", \.decimals)
        currency = try value("currency", "a code like USD or GBp") { $0.currency }
        dropsPreviousClose = raw("previousClose")?.isNull == true
    }

    /// Exchanges write prices as strings, so that nothing rounds them.
    private static func amount(_ json: JSON) -> Amount? { json.amount ?? json.string.flatMap { Amount($0.trimmed) } }

    private static func time(_ json: JSON) -> Double? {
        guard let text = json.string?.trimmed else { return json.time }
        // Eight digits are a date, since as seconds they would be before 1974.
        return Amount(text) == nil || text.utf8.count == 8 ? CivilTime.parse(iso: text) : JSON.number(text).time
    }

    /// Warns of a row from the demo, and of each key that looks like a slip for one of ours. Other keys are ignored.
    package static func warnings(about json: JSON) -> [String] {
        if json["demo"].bool == true {
            return ["these are the demo's made-up prices; remove the cache to be rid of them"]
        }
        return json.members.filter { member in !keys.contains(where: member.key.equalsIgnoringCase) }.compactMap {
            member in
            Spelling.nearest(to: member.key, among: keys).map {
                "unknown key \(member.key.quoted); did you mean '\($0)'?"
            }
        }
    }

    /// The row, with what it leaves out taken from the symbol's earlier quote.
    package func quote(after old: Quote?) -> Quote {
        var quote = quote
        quote.currency = currency ?? old?.currency ?? .dollar
        guard let old else { return quote }
        quote.inheritFacts(from: old)
        // A feed keeps its own hours, and a close in another currency is no base for a change.
        quote.hours = nil
        if quote.currency == old.currency, !dropsPreviousClose {
            quote.previousClose = quote.previousClose ?? old.previousClose
        }
        return quote
    }
}
