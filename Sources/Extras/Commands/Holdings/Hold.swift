import Formats
import Money
import Prices
import Spans
import Store

extension Command {
    static var hold: Command {
        Command(
            name: "hold", operands: "SYM SHARES", operandCount: 2...3, completion: .held,
            summary: "note what you own of a symbol, or 'cash SUM CODE'; 0 removes it",
            options: [.cost, .account, .ascii, .locale], example: "tickline hold AAPL 10 --cost 150.25"
        ) { invocation, world in
            let lot = try invocation.lot(on: world.today)
            let named = try invocation.account()
            let output = Output(invocation, world, settings: try world.settings())
            _ = try world.holdingsFile.load()
            if let symbol = lot.subject.symbol, lot.amount != .zero { try output.check(symbol) }
            if let currency = lot.subject.currency ?? lot.cost?.money.currency, lot.amount != .zero {
                try output.check(currency)
            }

            var account = named
            var earlier: [Lot] = []
            try world.holdingsFile.edit { document in
                account = try named ?? document.soleAccount(of: lot.subject)
                earlier = document.rows(in: account).filter { $0.subject == lot.subject }
                guard lot.amount != .zero || !earlier.isEmpty else {
                    throw Problem(
                        "\(lot.subject.name) is not held\(place(of: account))",
                        remedy: "'tickline holdings' shows what is.")
                }
                try document.set(lot, in: account)
            }
            try output.confirm(lot, replacing: earlier, place: place(of: account))
            let typed = invocation.operands + (invocation[.cost]?.words ?? [])
            typed.compactMap(output.viewport.numbers.doubt(about:)).forEach(world.warn)
        }
    }

    private static func place(of account: String?) -> String { account.map { " in [\($0)]" } ?? "" }
}

extension Invocation {
    func account() throws(UsageError) -> String? {
        guard let account = self[.account]?.trimmed else { return nil }
        guard HoldingsDocument.isValid(account: account) else {
            throw error("an account's name cannot be empty or hold # or ]")
        }
        return account
    }

    /// The lot that the command describes. Its words are parsed as a row of the holdings file, so both are read alike.
    fileprivate func lot(on day: Double) throws(UsageError) -> Lot {
        let isCash = operands[0].equalsIgnoringCase("cash") && operands.count == 3
        guard isCash || operands.count == 2 else {
            throw error("unexpected argument \(operands[2].quoted); a cost goes after --cost")
        }
        guard !isCash || !has(.cost) else { throw error("cash has no cost") }
        let cost = self[.cost].map { ["@"] + $0.words } ?? []
        // CASH is also a company's symbol, but `hold CASH 10` is taken for that company only if a cost is given.
        guard !operands[0].equalsIgnoringCase("cash") || isCash || has(.cost) else {
            throw error("cash is a sum and a currency's code, as in: tickline hold cash 2500 EUR")
        }
        do {
            var lot = try Lot(words: operands.map(\.trimmed) + cost)
            lot.date = day
            return lot
        } catch {
            throw self.error(error.cause)
        }
    }
}

extension HoldingsDocument {
    /// The account for a lot when none is named: the one that already holds the symbol or currency. Nil stands for the
    /// rows above the file's first heading, where a new holding also goes.
    fileprivate func soleAccount(of subject: Lot.Subject) throws(Problem) -> String? {
        let places = rows.filter { $0.subject == subject }.map(\.account)
        guard let first = places.first else { return nil }
        guard first == nil || places.allSatisfy({ Heading.isSame($0, first) }) else {
            throw Problem("\(subject.name) is held in several accounts", remedy: "Name one with --account.")
        }
        return first
    }
}

extension Output {
    /// Refuses a currency for which no provider has a rate, since the total would wait for that rate for ever.
    fileprivate func check(_ currency: Currency) throws {
        let rates = currency.rateSymbols(to: .dollar)
        guard !rates.isEmpty, rates.allSatisfy(fetch(rates, isForced: true).unknown.contains),
            QuoteCache(home: world.home).entries(for: rates).allSatisfy({ $0?.quote == nil })
        else { return }
        throw Problem("no provider has a rate for \(currency.code); nothing was changed")
    }

    fileprivate func confirm(_ lot: Lot, replacing earlier: [Lot], place: String) throws {
        let snapshot = freshSnapshot(of: [])
        let ticker = lot.subject.symbol.map { snapshot.ticker($0, at: world.now) }
        let viewport = viewport
        func terms(_ lot: Lot) -> String { viewport.terms(of: lot, quote: ticker?.reading?.quote) }
        var lines = earlier.map { [Span((lot.amount == .zero ? "Removed " : "Replaced ") + terms($0) + place)] }
        if lot.amount != .zero {
            lines.append([Span("Holding " + terms(lot) + place)])
            if let ticker { lines += viewport.priceSentence(ticker, orCalling: "It") }
        }
        try print(lines)
        for doubt in HoldingsReview([lot], quote: snapshot.quote(of:)).costsInAnotherUnit { world.warn(doubt.cause) }
    }
}
