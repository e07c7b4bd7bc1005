import Formats
import Line
import Money
import Posix
import Prices
import Store

extension Snapshot {
    /// Why the total of some holdings is missing or old, and which of its parts are. Those that the user must settle
    /// have a remedy.
    package func doubts(about valuation: Valuation, total: Ticker, at now: Double) -> [Problem] {
        let splits = valuation.portfolio.unsettledSplits.filter(\.hasSplit).map(problem(of:))
        return splits + uncheckedParts(of: valuation) + missingPrices(in: valuation) + missingRates(in: valuation)
            + staleParts(of: valuation, total: total, at: now) + unpricedParts(of: valuation.portfolio)
    }

    package func problem(of split: UnsettledSplit) -> Problem {
        split.problem(on: clock) { hidesAmounts ? "SHARES" : $0.text }
    }

    /// The doubts about the total of all the holdings. Empty while nothing is held.
    package func doubtsAboutHoldings(at now: Double) -> [Problem] {
        holdingsValuation(at: now).map { doubts(about: $0, total: holdingsTotal($0, at: now), at: now) } ?? []
    }

    private func unpricedParts(of portfolio: Portfolio) -> [Problem] {
        var doubts: [Problem] = []
        let fixed = portfolio.unpriced.filter { $0.subject != .unpriced(nil) }
        if !fixed.isEmpty {
            let date = fixed.compactMap(\.date).min().map { " of " + CivilTime($0).isoDate } ?? ""
            doubts.append(Problem("the total has \(fixed.map(\.title).firstFew) at a fixed value" + date))
        }
        if case let missing = portfolio.missing, !missing.isEmpty {
            let remedy = "import again; or in the holdings file, give each '?' a sum and a currency, or remove its row"
            doubts.append(Problem("the total is not sure to include \(missing.map(\.title).firstFew)", remedy: remedy))
        }
        return doubts
    }

    private func uncheckedParts(of valuation: Valuation) -> [Problem] {
        let unchecked = valuation.portfolio.positions.filter(isUnchecked).map(\.symbol)
        let remedy = "if that lasts, 'tickline doctor --live' and the log say why"
        return unchecked.isEmpty
            ? [] : [Problem("no provider has said yet whether \(unchecked.someNames) split", remedy: remedy)]
    }

    private func isUnknown(_ symbol: Symbol) -> Bool { entry(of: symbol).map { $0.quote == nil } ?? false }

    private func missingPrices(in valuation: Valuation) -> [Problem] {
        let unpriced = valuation.rows.filter { $0.reading == nil }.map(\.position.symbol)
        var doubts: [Problem] = []
        if case let unknown = unpriced.filter(isUnknown), let first = unknown.first {
            doubts.append(
                Problem(
                    "there is no total, since no provider knows \(unknown.someNames)",
                    remedy: Self.removal(of: first)))
        }
        if case let awaited = unpriced.filter({ !isUnknown($0) }), !awaited.isEmpty {
            doubts.append(Problem("the total waits for a price for \(awaited.someNames)"))
        }
        let unitless = valuation.rows.filter { $0.reading?.currency == .unknown }.map(\.position.symbol)
        if !unitless.isEmpty {
            doubts.append(Problem("the total waits to learn the currency of \(unitless.someNames)"))
        }
        return doubts
    }

    private func missingRates(in valuation: Valuation) -> [Problem] {
        let unconverted =
            valuation.rows.filter { $0.reading != nil && $0.isEstimate }.map(\.priceCurrency)
            + valuation.balances.filter { $0.state == .pending }.map(\.currency)
        guard !unconverted.isEmpty else { return [] }
        let codes = Set((unconverted + [valuation.currency]).map(\.major.code))
        return codes.sorted().compactMap(Currency.init).compactMap { currency in
            let rates = currency.rateSymbols(to: .dollar)
            guard !rates.isEmpty, rates.allSatisfy({ (quote(of: $0)?.price ?? .zero) <= .zero }) else { return nil }
            let isChosen = currency == settings.currency
            let rate = "a rate for " + currency.code + (isChosen ? ", which the setting 'currency' names" : "")
            guard rates.allSatisfy(isUnknown) else { return Problem("the total waits for " + rate) }
            return Problem(
                "there is no total, since no provider has " + rate,
                remedy: isChosen ? "set it to a currency such as USD or EUR" : "correct or remove what is held in it")
        }
    }

    private func staleParts(of valuation: Valuation, total: Ticker, at now: Double) -> [Problem] {
        let stale = valuation.staleSymbols
        guard !stale.isEmpty, total.reading != nil else { return [] }
        let isLarge = valuation.total(at: now, splitsDay: false)?.state == .stale
        let lead = isLarge ? "the total" : "under 1% of the total"
        let longGone = valuation.rows.compactMap(\.reading?.quote).first { now - $0.time >= Quote.longestHoliday }
        let remedy = isLarge ? longGone.map { Self.removal(of: $0.symbol) } : nil
        return [Problem("\(lead) rests on an old price for \(stale.someNames)", remedy: remedy)]
    }

    private static func removal(of symbol: Symbol) -> String {
        "if \(symbol.text) is delisted, remove it with: tickline hold \(symbol.text.shellWord) 0"
    }
}
