import Formats
import Prices

/// What is said to Yahoo's streamer, and what its answers mean.
package enum YahooStream {
    /// The streamer serves only this many symbols on one connection, and silently ignores the rest.
    package static let mostSymbols: Int = 100

    /// The `source` of the quotes that these ticks may update.
    package static var source: String { Yahoo().name }

    package static func request(userAgent: String?) -> Request {
        Request("streamer.finance.yahoo.com", "/", ["version": "2"], headers: [Request.header(userAgent: userAgent)])
    }

    /// The name under which a symbol's ticks come. A rate from dollars, as `USDJPY=X`, streams only as `JPY=X`.
    package static func streamedName(of symbol: Symbol) -> Symbol {
        let isRateFromDollars = symbol.key.hasPrefix("USD") && symbol.key.dropFirst("USDJPY".count) == "=X"
        return (isRateFromDollars ? Symbol(String(symbol.key.dropFirst("USD".count))) : nil) ?? symbol
    }

    /// The messages that turn one subscription into another. Unsubscribing comes first, to stay within `mostSymbols`.
    package static func messages(changing old: [Symbol], to new: [Symbol]) -> [WebSocketMessage] {
        let old = old.map(streamedName).withoutRepeats
        let new = new.map(streamedName).withoutRepeats
        let changes = [
            ("unsubscribe", old.filter { !new.contains($0) }), ("subscribe", new.filter { !old.contains($0) }),
        ]
        return changes.filter { !$0.1.isEmpty }.map { verb, symbols in
            let json = JSON.object([JSON.Member(verb, .array(symbols.map { .string($0.text) }))])
            return WebSocketMessage(.text, Array(json.text.utf8))
        }
    }

    /// The numbers of the fields of Yahoo's `PricingData` that we read.
    private enum Field {
        static let symbol: UInt64 = 1
        static let price: UInt64 = 2
        static let milliseconds: UInt64 = 3
        static let currency: UInt64 = 4
        static let quoteType: UInt64 = 6
        static let marketHours: UInt64 = 7
    }

    private static let heartbeatType: UInt64 = 7

    /// Nil for anything but a price.
    package static func price(in payload: [UInt8]) -> StreamedPrice? {
        guard let json = try? JSON(parsing: payload[...]), json["type"].string == "pricing",
            let data = json["message"].string.flatMap(Base64.bytes(in:)).flatMap(Protobuf.init),
            data.unsigned(Field.quoteType) != heartbeatType,
            let symbol = data.text(Field.symbol).flatMap(Symbol.init), let price = data.float(Field.price),
            let milliseconds = data.signed(Field.milliseconds)
        else { return nil }
        // Protobuf may leave a zero out. Any later code is for hours that we do not show, such as the night.
        let session: MarketState =
            switch data.unsigned(Field.marketHours) ?? 0 {
            case 0: .pre
            case 1: .live
            case 2: .post
            default: .closed
            }
        return StreamedPrice(
            symbol, float: price, time: Double(milliseconds / 1_000), session: session,
            currency: data.text(Field.currency).flatMap(Currency.init))
    }
}
