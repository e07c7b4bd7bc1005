import Formats

/// A listing's name as Yahoo spells it, or `@name` for a series of the user's own.
package struct Symbol: Hashable, Sendable {
    package static let portfolio: Symbol = Symbol(checked: "@portfolio")
    package static let holdings: Symbol = Symbol(checked: "@holdings")
    /// Stands for every favorite and holding, in an alert. Nobody can type it, and no provider is asked for it.
    package static let everything: Symbol = Symbol(checked: "*")
    package static let rule: String =
        "a symbol has up to \(Limits.symbolLength) letters, digits and . - ^ = & _, like AAPL or ^GSPC"

    /// In capitals, except that a series keeps the case it was typed in.
    package let text: String
    /// In capitals: what makes two spellings the same symbol.
    package let key: String

    private init(checked text: String) {
        self.text = text
        key = text.asciiUppercased
    }

    package init?(_ typed: String) {
        guard typed.utf8.count <= Limits.symbolLength else { return nil }
        let isSeries = typed.utf8.first == UInt8(ascii: "@")
        let text = isSeries ? typed : Self.dashingShareClass(in: typed.asciiUppercased)
        let isValid = text.withBytes { bytes in
            let body = bytes.dropFirst(isSeries || bytes.first == UInt8(ascii: "^") ? 1 : 0)
            return body.first.map { Unicode.Scalar($0).isASCIIAlphanumeric } == true
                && body.allSatisfy { Unicode.Scalar($0).isASCIIAlphanumeric || ".-=&_".utf8.contains($0) }
        }
        guard isValid else { return nil }
        self.init(checked: text)
    }

    /// Turns `BRK.B` or `BRK/B` into `BRK-B`. A, B and C are share classes; any other letter after a dot is an
    /// exchange.
    private static func dashingShareClass(in text: String) -> String {
        text.withBytes { bytes in
            guard bytes.count > 2, let letter = bytes.last, letter &- UInt8(ascii: "A") < 3,
                "./".utf8.contains(bytes[bytes.count - 2])
            else { return text }
            return String(decoding: bytes.dropLast(2) + [UInt8(ascii: "-"), letter], as: UTF8.self)
        }
    }

    package static func == (left: Symbol, right: Symbol) -> Bool { left.key == right.key }
    package func hash(into hasher: inout Hasher) { hasher.combine(key) }

    /// Whether it is an `@name` of the user's own, for which no provider is ever asked.
    package var isSeries: Bool { text.utf8.first == UInt8(ascii: "@") }

    /// Whether it is `@portfolio` or `@holdings`, whose value is added up and not fetched.
    package var isTotal: Bool { isSeries && (self == .portfolio || self == .holdings) }

    /// Whether its price can only come from `feed`: it is a series, and no total.
    package var isOnlyFed: Bool { isSeries && !isTotal }

    /// Stands for the symbol in a host's click action, which may reach a shell. tmux allows it 15 bytes at most.
    package var clickToken: String { "tl-" + key.fingerprint }

    /// The kind that the spelling implies, for sources that name none.
    package var impliedKind: Kind? {
        if key.hasPrefix("^") { return .index }
        if key.hasSuffix("=X") { return .currency }
        if key.hasSuffix("=F") { return .future }
        return !isSeries && key.hasSuffix("-USD") ? .crypto : nil
    }
}

/// What sort of thing is priced.
package enum Kind: String, CaseIterable, Sendable {
    case equity, etf, fund, index, currency, crypto, future, option, bond, other

    /// Accepts our names and the services' own, in any case.
    package init?(name: String) {
        switch name.asciiUppercased {
        case "EQUITY", "STOCK": self = .equity
        case "ETF": self = .etf
        case "FUND", "MUTUALFUND", "MUTUAL FUND": self = .fund
        case "INDEX": self = .index
        case "CURRENCY", "FX", "FOREX": self = .currency
        case "CRYPTO", "CRYPTOCURRENCY": self = .crypto
        case "FUTURE": self = .future
        case "OPTION": self = .option
        case "BOND": self = .bond
        case "OTHER": self = .other
        default: return nil
        }
    }

    /// Whether prices of this kind are sums of money. Indices are points, and exchange rates are ratios.
    package var isMoney: Bool { self != .index && self != .currency }

    /// How many times the price one of a holding's shares is worth. An option is priced by the share, but held in
    /// contracts of 100. A bond is priced for each 100 of its face value, which is what is held.
    package var unitsPerShare: Amount {
        switch self {
        case .option: Amount(whole: 100)
        case .bond: Amount(units: Amount.unit / 100)
        default: .one
        }
    }

    /// The currency to write beside a price of this kind, if any.
    func shown(_ currency: Currency) -> Currency? { isMoney && currency != .unknown ? currency : nil }
}

/// Finds symbols in a list by their key.
///
/// It is a hash table of our own, since a process's first `Dictionary` costs more than a hundred look-ups here,
/// or 4% of a drawing.
package struct SymbolIndex: Sendable {
    package let symbols: [Symbol]
    /// Indices into `symbols`, with -1 for a free slot. Over half are free, so every search ends.
    private var slots: [Int]

    package init(_ symbols: [Symbol]) {
        self.symbols = symbols
        slots = Array(repeating: -1, count: 2 * symbols.count + 1)
        for place in symbols.indices {
            let slot = slot(for: symbols[place].key)
            if slots[slot] < 0 { slots[slot] = place }
        }
    }

    /// `symbols` in order, each only where it first appears.
    fileprivate var firsts: [Symbol] {
        guard slots.count(where: { $0 >= 0 }) < symbols.count else { return symbols }
        return symbols.indices.filter { self[symbols[$0].key] == $0 }.map { symbols[$0] }
    }

    /// The index in `symbols` of the first with this key.
    package subscript(key: String) -> Int? {
        let place = slots[slot(for: key)]
        return place < 0 ? nil : place
    }

    private func slot(for key: String) -> Int {
        var slot = Int(key.steadyHash % UInt64(slots.count))
        while slots[slot] >= 0, symbols[slots[slot]].key != key { slot = (slot + 1) % slots.count }
        return slot
    }
}

extension [Symbol] {
    package var someNames: String { map(\.text).firstFew }

    /// The symbols in order, each only where it first appears.
    package var withoutRepeats: [Symbol] { SymbolIndex(self).firsts }
}
