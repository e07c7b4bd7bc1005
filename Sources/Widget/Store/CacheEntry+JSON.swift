import Formats
import Prices

extension CacheEntry {
    /// A line of the cache. `symbol` comes first, so that a reader can pass over the rest.
    var json: JSON {
        switch self {
        case .quote(let quote): quote.json
        case .unknown(let symbol, let checked, let wait, let providers):
            JSON([
                "symbol": .string(symbol.text), "state": .string(MarketState.unknown.rawValue),
                "checked": JSON(seconds: checked), "period": JSON(seconds: wait),
                "among": providers.map { .array($0.map(JSON.string)) },
            ])
        }
    }

    /// Reads a line of the cache. `isBrief` skips the name, the day's range and the sparkline.
    init?(_ line: JSONSlice, isBrief: Bool = false) {
        let absent = line.absent
        var (name, price, currency, time, checked, state) = (absent, absent, absent, absent, absent, absent)
        // Collects the optional fields. Its symbol, price and times are placeholders until the line has been read.
        var quote = Quote(symbol: .holdings, price: .zero, time: 0, checked: 0, source: Quote.feedSource)
        var providers: [String]?
        let isWhole = line.forEachMember { key, value in
            switch key {
            case "symbol": name = value
            case "price": price = value
            case "currency": currency = value
            case "time": time = value
            case "checked": checked = value
            case "state": state = value
            case "among": providers = value.json.array?.compactMap(\.string)
            case "name" where isBrief, "range" where isBrief, "spark" where isBrief: break
            default: quote.readOptional(key, value)
            }
        }
        guard isWhole, let symbol = name.string.flatMap(Symbol.init), let checked = checked.time else { return nil }
        quote.declaredState = state.string.flatMap(MarketState.init(name:))
        if quote.declaredState == .unknown {
            self = .unknown(symbol, checked: checked, wait: min(quote.period ?? 0, Seconds.day), among: providers)
            return
        }
        guard quote.declaredState != .pending, let price = price.amount, let time = time.time,
            let currency = currency.string.flatMap(Currency.init)
        else { return nil }
        quote.symbol = symbol
        quote.price = price
        quote.currency = currency
        quote.time = time
        quote.checked = checked
        // A line need not give an extended price a time, but it cannot be later than the answer that brought it.
        if let traded = quote.extended?.time { quote.extended?.time = min(traded, checked) }
        self = .quote(quote)
    }
}

extension Quote {
    fileprivate var json: JSON {
        JSON([
            "symbol": .string(symbol.text), "price": JSON(price), "currency": .string(currency.code),
            "time": JSON(seconds: time), "checked": JSON(seconds: checked), "source": .string(source),
            "previousClose": previousClose.map(JSON.init), "changePercent": changePercent.map(JSON.init),
            "name": name.map(JSON.string), "kind": kind.map { .string($0.rawValue) },
            "decimals": decimals.map(JSON.init),
            "state": declaredState.map { .string($0.rawValue) }, "period": period.map(JSON.init(seconds:)),
            "hours": hours.map { .array([$0.earlyOpen, $0.open, $0.close, $0.lateClose].map(JSON.init(seconds:))) },
            "extended": extended.map {
                .array([JSON($0.price), .string($0.state.rawValue), JSON(seconds: $0.until), JSON(seconds: $0.time)])
            },
            "tick": lastMove.map { .array([JSON($0.from), JSON(seconds: $0.time), JSON(seconds: $0.pace)]) },
            "streamed": streamed.map { .array([$0.polled, $0.received, $0.time].map(JSON.init(seconds:))) },
            "arrival": arrival.map(JSON.init(seconds:)), "unchecked": uncheckedSince.map(JSON.init(seconds:)),
            "range": dayRange.map { .array([JSON($0.lowerBound), JSON($0.upperBound)]) },
            "starts": starts.map { starts in
                let prices = Period.allCases.compactMap { period in
                    starts.prices[period].map { JSON.Member(period.rawValue, JSON(orNull: $0)) }
                }
                return .array([
                    JSON(seconds: starts.fetched), JSON(seconds: starts.day.open), JSON(orNull: starts.close),
                    .object(prices),
                ])
            },
            "spark": spark.isEmpty ? nil : .string(spark.map(String.init).joined()),
        ])
    }

    fileprivate mutating func readOptional(_ key: JSONSlice, _ value: JSONSlice) {
        switch key {
        case "source": source = value.string ?? source
        case "previousClose": previousClose = value.amount
        case "changePercent": changePercent = value.amount
        case "name": name = value.string?.limited(to: Limits.textLength).printable
        case "kind": kind = value.string.flatMap(Kind.init(name:))
        case "decimals": decimals = value.decimals
        case "period": period = value.time
        case "hours":
            let (early, open, close, late) = value.elements
            guard let open = open.time, let close = close.time else { return }
            hours = TradingHours(open: open, close: close, earlyOpen: early.time, lateClose: late.time)
        case "extended":
            let (price, state, until, time) = value.elements
            guard let price = price.amount, let state = state.string.flatMap(MarketState.init(name:)),
                state.isExtended, let until = until.time
            else { return }
            extended = Extended(price: price, state: state, time: time.time ?? until, until: until)
        case "tick":
            let (from, time, pace, _) = value.elements
            guard let from = from.amount, let time = time.time else { return }
            lastMove = LastMove(from: from, time: time, pace: pace.time ?? LastMove.usualPace)
        case "streamed":
            let (polled, received, time, _) = value.elements
            guard let polled = polled.time, let received = received.time, let time = time.time else { return }
            streamed = Streamed(polled: polled, received: received, time: time)
        case "arrival": arrival = value.time
        case "unchecked": uncheckedSince = value.time
        case "range":
            let (low, high, _, _) = value.elements
            if let low = low.amount, let high = high.amount, low <= high { dayRange = low...high }
        case "starts":
            let (fetched, open, close, members) = value.elements
            guard let fetched = fetched.time, let open = open.time else { return }
            var prices: [Period: Amount?] = [:]
            _ = members.forEachMember {
                if let period = $0.string.flatMap(Period.init) { prices.updateValue($1.amount, forKey: period) }
            }
            starts = PeriodStarts(fetched: fetched, day: TradingDay(open: open), close: close.amount, prices: prices)
        // Between the quotes are the digits 0 to 7, whose low three bits are their values.
        case "spark": spark = value.bytes.dropFirst().dropLast().prefix(8).map { $0 & 7 }
        default: break
        }
    }
}

/// Lets a `switch` match a key, whose slice includes its two quotes. In `Formats` it would not be inlined, and the
/// calls would take an eighth of the time to decode a line.
private func ~= (name: StaticString, key: JSONSlice) -> Bool {
    let (text, count) = (name.utf8Start, name.utf8CodeUnitCount)
    return key.bytes.count == count + 2 && (0..<count).allSatisfy { key.bytes[$0 + 1] == text[$0] }
}
