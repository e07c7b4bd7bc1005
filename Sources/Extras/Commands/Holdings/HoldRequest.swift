import Formats
import Money
import Prices
import Store
import Views

/// What a `hold` command line says, and the questions that it may leave open.
struct HoldRequest {
    let lot: Lot
    let isAddition: Bool
    let place: HoldingEdit.Place
    private let invocation: Invocation
    private let quote: Quote?

    /// The words are parsed as a row of the holdings file, so both are read alike. `quote` tells what a sign beside the
    /// cost means.
    init(_ invocation: Invocation, quote: Quote?, on day: Double) throws(UsageError) {
        let operands = invocation.operands.map(\.trimmed)
        let isCash = operands[0].equalsIgnoringCase("cash") && operands.count == 3
        guard isCash || operands.count == 2 else {
            throw invocation.error("unexpected argument \(operands[2].quoted); a cost goes after --cost")
        }
        guard !isCash || !invocation.has(.cost) else { throw invocation.error("cash has no cost") }
        // CASH is also a company's symbol, but `hold CASH 10` is taken for that company only if a cost is given.
        guard !operands[0].equalsIgnoringCase("cash") || isCash || invocation.has(.cost) else {
            throw invocation.error("cash is a sum and a currency's code, as in: tickline hold cash 2500 EUR")
        }
        self.invocation = invocation
        self.quote = quote
        isAddition = operands[1].hasPrefix("+")
        place =
            invocation[.account]?.trimmed.isEmpty == true
            ? .outside : try invocation.account().map { .account($0) } ?? .wherever
        let cost = invocation[.cost].map { ["@"] + Self.words(ofCost: $0, listedIn: quote?.currency) } ?? []
        do throws(Problem) {
            var lot = try Lot(words: operands + cost)
            guard !isAddition || lot.amount != .zero else { throw Problem("there is nothing to add") }
            guard !lot.isUnpriced else { throw Problem("an unpriced row is written in the holdings file") }
            lot.date = day
            self.lot = lot
        } catch {
            throw invocation.error(error.cause)
        }
    }

    /// Turns `£6.12` or `612p` into a number and a code.
    private static func words(ofCost text: String, listedIn unit: Currency?) -> [String] {
        func isOfNumber(_ scalar: Unicode.Scalar) -> Bool {
            scalar.isASCIIDigit || ".,'-".unicodeScalars.contains(scalar)
        }
        let (numbers, signs) = (text.pieces { !isOfNumber($0) }, text.pieces(separatedBy: isOfNumber).flatMap(\.words))
        let known = [unit].compactMap(\.self) + ["USD", "EUR", "GBP"].compactMap(Currency.init)
        guard numbers.count == 1, signs.count == 1,
            let named = known.lazy.compactMap({ $0.unit(signed: signs[0]) }).first
        else { return text.words }
        return [numbers[0], named.code]
    }

    private func worth(of shares: Amount?) -> Sum? { shares.flatMap { quote?.worth(of: $0) } }

    /// This reading of the command line, with what the shares would be worth.
    func answer(by edit: Question.Edit, on viewport: Viewport) -> Question.Answer {
        Question.Answer(viewport.terms(of: lot, quote: quote), "worth", worth(of: lot.amount), by: edit)
    }

    /// Whether a bare cost is in pounds or in pence, if it is far from the price.
    func questionOfUnit(on viewport: Viewport) -> Question? {
        guard let quote, let cost = lot.cost?.money, cost.currency == nil, let typed = invocation[.cost],
            let likelier = quote.likelierUnit(ofCost: cost.amount, named: nil)
        else { return nil }
        let answers = [likelier, quote.currency].map { unit in
            var named = lot
            named.cost = .each(Sum(cost.amount, unit))
            let paid = try? Sum(cost.amount * lot.amount, unit).inWholeUnits
            return Question.Answer(
                viewport.terms(of: named, quote: quote), "costing", paid,
                by: .replace(typed, with: typed.trimmed + " " + unit.code))
        }
        let price = viewport.numbers.text(quote.price, in: quote.currency)
        return Question("that cost may be in either of two units, since \(quote.symbol.text) is at \(price)", answers)
    }

    /// Which account is meant, if several of the `held` lots of this symbol are in different ones.
    func questionOfAccount(among held: [Lot], on viewport: Viewport) -> Question? {
        let accounts = held.map(\.account).reduce(into: [String?]()) { accounts, account in
            if !accounts.contains(where: { Heading.isSame($0, account) }) { accounts.append(account) }
        }
        // A purchase comes to the same wherever it goes, so it may join the rows outside every account.
        guard place == .wherever, accounts.count > 1, !isAddition || !accounts.contains(nil) else { return nil }
        let answers = accounts.map { account in
            let kept = held.filter { isAddition || !Heading.isSame($0.account, account) }
            let shares = (kept + [lot]).shares
            let all = shares.map { ", which leaves " + viewport.terms(of: Lot(lot.subject, $0), quote: quote) } ?? ""
            return Question.Answer(
                (account.map { "[\($0)]" } ?? "the rows outside every account") + all, "worth", worth(of: shares),
                by: .add("account", account ?? ""))
        }
        return Question("\(lot.subject.name) is held in several places", answers)
    }
}
