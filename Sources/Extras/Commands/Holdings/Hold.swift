import Formats
import Money
import Prices
import Snapshot
import Spans
import Store

extension Command {
    static var hold: Command {
        Command(
            name: "hold", operands: "SYM SHARES", operandCount: 2...3, completion: .held,
            summary: "note what you own of a symbol, or 'cash SUM CODE'; +N adds, and 0 removes",
            options: [.cost, .account, .ascii, .locale], example: "tickline hold AAPL 10 --cost 150.25"
        ) { typed, world in
            let first = try HoldRequest(typed, quote: nil, on: world.today).lot
            let output = try Output(needingSettings: typed, world)
            let rows = try world.home.holdingsFile.load().rows.filter { $0.subject == first.subject }
            if let symbol = first.subject.symbol, first.amount != .zero { try output.check(symbol) }
            let quote = first.subject.symbol.flatMap { QuoteCache(home: world.home)[$0]?.quote }
            let request = try output.settle(typed, quote: quote, held: rows)
            let lot = request.lot
            if let symbol = lot.subject.symbol, let cost = lot.cost, cost.money.currency == nil {
                try output.refuseBareSum(for: symbol)
            }
            if let currency = lot.subject.currency ?? lot.cost?.money.currency, lot.amount != .zero {
                try output.check(currency)
            }
            if lot.amount != .zero, lot.cost == nil, !request.isAddition { try output.refuseIfUnchecked(rows) }

            var edit = HoldingEdit(lot, isAddition: request.isAddition, place: request.place)
            let copy = try world.home.holdingsFile.edit(on: world.clock) { document in
                try edit.apply(to: &document, quote: quote)
                return !edit.replaced.isEmpty
            }
            try output.confirm(edit, copy: copy)
        }
    }
}

extension Invocation {
    func account() throws(UsageError) -> String? {
        guard let account = self[.account]?.trimmed else { return nil }
        guard HoldingsDocument.isValid(account: account) else {
            throw error("an account's name cannot be empty or hold # or ]")
        }
        return account
    }
}

extension Output {
    /// The request, once each question about it has been answered.
    fileprivate func settle(_ typed: Invocation, quote: Quote?, held: [Lot]) throws -> HoldRequest {
        let invocation = try settlingNumbers(in: typed) { reading, edit in
            try HoldRequest(reading, quote: quote, on: world.today).answer(by: edit, on: viewport)
        }
        let request = try HoldRequest(invocation, quote: quote, on: world.today)
        let question = request.questionOfUnit(on: viewport) ?? request.questionOfAccount(among: held, on: viewport)
        return try question.map { try settle(ask($0, about: invocation), quote: quote, held: held) } ?? request
    }

    /// Refuses a currency for which no provider has a rate, since the total would wait for that rate for ever.
    fileprivate func check(_ currency: Currency) throws {
        let rates = currency.rateSymbols(to: .dollar)
        guard !rates.isEmpty, rates.allSatisfy(fetch(rates, isForced: true).unknown.contains),
            QuoteCache(home: world.home).entries(for: rates).allSatisfy({ $0?.quote == nil })
        else { return }
        throw Problem("no provider has a rate for \(currency.code); nothing was changed")
    }

    /// A cost that is kept must be spread over the shares as they are now, so any split of the lots must be known.
    fileprivate func refuseIfUnchecked(_ lots: [Lot]) throws {
        guard let symbol = lots.first(where: { $0.cost != nil })?.subject.symbol else { return }
        let snapshot = Snapshot(of: [], settings: settings, from: Inputs(world))
        guard let position = snapshot.portfolios.holdings?.positions.first(where: { $0.symbol == symbol }),
            snapshot.isUnchecked(position)
        else { return }
        throw Problem(
            "no provider has said yet whether \(symbol.text) split; nothing was changed",
            remedy: "Try again later, or give --cost.")
    }

    fileprivate func confirm(_ edit: HoldingEdit, copy: String?) throws {
        let snapshot = freshSnapshot(of: [])
        let ticker = edit.lot.subject.symbol.map { snapshot.ticker($0, at: world.now) }
        let viewport = viewport
        func terms(_ lot: Lot) -> String { viewport.terms(of: lot, quote: ticker?.reading?.quote) }
        func sentence(_ verb: String, _ lot: Lot) -> [Span] { [Span(verb + " " + terms(lot) + edit.place)] }
        var lines = edit.replaced.map { sentence(edit.lots.isEmpty ? "Removed" : "Replaced", $0) }
        if edit.lots.count > 1, let shares = edit.lots.shares {
            lines += edit.added.map { sentence("Added", $0) } + [sentence("Holding", Lot(edit.lot.subject, shares))]
        } else {
            lines += edit.lots.map { sentence("Holding", $0) }
        }
        if let all = edit.inAllAccounts { lines.append([Span("With your other accounts, that is " + terms(all))]) }
        if edit.turnsNegative {
            lines.append([Span("A minus sign means a short position or a debt. To take some away, give what is left.")])
        }
        if edit.losesGain { lines.append([Span("Part of the cost is not known, and so neither is the gain.")]) }
        if let copy { lines.append([Span("The earlier holdings are kept as " + copy, .muted)]) }
        if let ticker, !edit.lots.isEmpty { lines += viewport.priceSentence(ticker, orCalling: "It") }
        try print(lines)
    }
}
