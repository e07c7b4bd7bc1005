import Formats
import Money
import Prices

/// The one judge of which listing a row means. A candidate whose price agrees with the row's figures is confirmed, and
/// is taken. Failing that, the likeliest is taken unless something in the row speaks against it.
struct ListingChoice {
    /// Why no listing is taken.
    struct Refusal: Error {
        let why: String
        /// The listings that the row may mean, for the user to choose from.
        var offered: [Candidate] = []
        var kind = Kind.unpriced

        enum Kind {
            /// Nobody has a price for it, or the user must say which listing it is.
            case unpriced
            /// A provider failed to answer.
            case unanswered
            /// Its count and its value contradict each other.
            case damaged
        }
    }

    let item: ImportedFile.Item
    /// The symbols to try, the likeliest first.
    var leads: [(symbol: Symbol, source: Candidate.Source)]
    let prices: PriceList
    /// What a figure that names no currency may be in, besides the row's currency or the listing's.
    var usualCurrencies: [Currency]
    /// The currency of most listings of the rows that name none, once that is known.
    var commonCurrency: Currency?
    /// Why a search for the row could not be made.
    var searchFailure: String?
    /// The account's lots of the symbol as the file spells it, or as the user chose it.
    var heldLots: [Lot] = []

    /// The symbol that is taken as the file spells it, if no provider could be asked. Unless the user has chosen to be
    /// offline, that is only one which no name or figure would have had to confirm.
    var uncheckedSymbol: Symbol? {
        let hasEvidence =
            item.shares != nil && (item.name != nil || item.price != nil || item.value != nil || item.cost != nil)
        let hasRivals = item.shares != nil && Set(leads.filter { $0.source == .spelling }.map(\.symbol)).count > 1
        let needsNoCheck = !(hasEvidence || hasRivals) || prices.isOffline
        let mayBeCash = item.shares != nil && item.written.mayMeanCash
        guard item.spelling.trust == .chosen || !heldLots.isEmpty || (needsNoCheck && !mayBeCash)
        else {
            return nil
        }
        return item.spelling.symbol.flatMap { prices.isUnanswered($0) ? $0 : nil }
    }

    /// The listing to take. It has no candidate if no provider could be asked.
    func verdict() throws(Refusal) -> (symbol: Symbol, candidate: Candidate?) {
        if let uncheckedSymbol { return (uncheckedSymbol, nil) }
        if item.spelling.trust == .chosen, let chosen = likely(among: candidates).first, !fits(chosen),
            !isRowAnsweredFor(chosen), let rival = candidates.first(where: fits)
        {
            let why = "was \(chosen.symbol.text) at the last import, but now looks like \(rival.symbol.text)"
            throw Refusal(why: why, offered: [rival, chosen])
        }
        let best = try? bestCandidate()
        // What was not looked up may be the right listing.
        if best?.isConfirmed != true, best.map(isBeyondDoubt) != true {
            let unanswered = leads.first { prices.isUnanswered($0.symbol) && (best == nil || $0.source == .isin) }
            if let why = searchFailure ?? unanswered.map({ prices.report.cause(for: $0.symbol) }) {
                throw Refusal(why: "could not be looked up: " + why, kind: .unanswered)
            }
        }
        if let best = try bestCandidate() {
            if let why = objection(to: best) {
                throw Refusal(why: "may be \(best.symbol.text), but " + why, offered: [best])
            }
            return (best.symbol, best)
        }
        guard let spelled = item.spelling.symbol else { throw Refusal(why: "was not found") }
        throw Refusal(why: "is known to no provider" + (spelled.text == item.written ? "" : " as \(spelled.text)"))
    }

    /// What to search for. Nil if the row has no such text, or needs no search.
    func query(by source: Candidate.Source) -> String? {
        guard let text = source == .isin ? item.spelling.isin : source == .name ? item.name : item.spelling.stem,
            uncheckedSymbol == nil, item.spelling.trust != .chosen, source == .isin || item.canBeChecked
        else { return nil }
        guard let best = try? bestCandidate() else { return candidates.contains(where: \.hasItsISIN) ? nil : text }
        // Funds of one family have like names and prices, so a name never replaces a symbol that will do.
        return source == .name || isBeyondDoubt(best) ? nil : text
    }

    /// Nil if none of the leads has a price.
    private func bestCandidate() throws(Refusal) -> Candidate? {
        let all = likely(among: candidates)
        guard let first = all.first else { return nil }
        let confirmed = inOwnCurrency(all.filter(\.isConfirmed), asWritten: first)
        let possible = confirmed.isEmpty ? all.filter { mismatch(of: $0) == nil } : confirmed
        guard let best = closest(among: possible) else {
            throw Refusal(
                why: "may be \(first.symbol.text), but \(mismatch(of: first) ?? "")", offered: Array(all.prefix(4)))
        }
        let rivals = [best] + possible.filter { !isSame($0, best) }
        guard rivals.count == 1 else {
            throw Refusal(
                why: "may be " + rivals.map(\.symbol.text).joined(by: " or "), offered: Array(rivals.prefix(8)))
        }
        // A bond that is not listed as one seems worth 100 times its value. A price alone may be mislabelled pence, so it cannot overrule
        // an exact spelling.
        if let gap = best.byValue ?? (item.spelling.trust.isCertain ? nil : best.byPrice), gap.spread >= 50 {
            let size =
                gap.ratio > 1 ? "100 times what the file says, as a bond would be" : "a hundredth of what the file says"
            throw Refusal(
                why: "as \(best.symbol.text) would be worth about \(size)", offered: best.byValue == nil ? [best] : [],
                kind: best.byValue == nil || gap.isAsOfABond ? .unpriced : .damaged)
        }
        return best
    }

    /// What still speaks against the best listing, where neither its spelling nor its ISIN vouches for it.
    private func objection(to best: Candidate) -> String? {
        guard item.shares != nil, !best.hasItsISIN, !item.spelling.trust.isCertain else { return nil }
        if !best.isConfirmed, item.written.mayMeanCash, !matchesName(best) || item.name?.mayMeanCash == true {
            return "it may also be cash"
        }
        return best.agreement?.isClose == true ? nil : otherName(of: best)
    }

    /// The row's value beside the market's, for a listing that the row's price confirms.
    var comparisonOfValue: Comparison? { likely(among: candidates).first { $0.byPrice?.agrees == true }?.byValue }

    /// Whether one share cost many times the listing's price, as when a coin's letters are also those of a fund.
    private func isCostOffScale(of candidate: Candidate) -> Bool {
        guard let cost = item.cost, let shares = item.shares, let each = try? (cost.total / shares).magnitude else {
            return false
        }
        return each > candidate.quote.price && candidate.quote.price.isOutOfScale(with: each)
    }

    /// Whether a search could find nothing better.
    private func isBeyondDoubt(_ candidate: Candidate) -> Bool {
        if candidate.hasItsISIN || item.spelling.trust.isCertain { return true }
        guard candidate.source == .spelling, otherName(of: candidate) == nil else { return false }
        guard let figure = item.price ?? item.value else {
            let startsAlike = CompanyName(candidate.quote.name).flatMap { CompanyName(item.name)?.hasStart(of: $0) }
            return item.spelling.isin == nil && startsAlike != false && !isCostOffScale(of: candidate)
        }
        guard let agreement = candidate.agreement else { return false }
        // A bare figure agrees loosely with many a listing.
        return item.currency != nil || figure.isInDollars || (agreement.isClose && candidate.isInOwnCurrency)
    }

    private var candidates: [Candidate] {
        var seen: Set<Symbol> = []
        return leads.compactMap { symbol, source in
            guard let quote = prices[symbol], seen.insert(symbol).inserted else { return nil }
            let each = item.value.flatMap { value in
                item.shares.flatMap { try? (value.amount / $0 / quote.unitsPerShare).magnitude }
            }
            return Candidate(
                quote: quote, source: source, hasItsISIN: leads.contains { $0 == (symbol, .isin) },
                byValue: compare(quote, with: each, of: item.value),
                byPrice: compare(quote, with: item.price?.amount, of: item.price))
        }
    }

    /// A figure that names no currency is read in the row's currency or the listing's, as pounds or as pence. Unless
    /// that is close, one of the usual currencies is taken if it agrees better.
    private func compare(_ quote: Quote, with each: Amount?, of figure: ImportedFile.Figure?) -> Comparison? {
        guard let figure, let each, each > .zero, quote.price > .zero else { return nil }
        func closest(in units: [Currency]) -> Comparison? {
            units.filter { !figure.isInDollars || Exchanges.dollars.contains($0.code) }.compactMap { unit in
                prices.convert(quote.price, from: quote.currency, to: unit).map {
                    Comparison(unit: unit, listed: $0, written: each)
                }
            }.min { $0.spread < $1.spread }
        }
        if let named = figure.currency { return closest(in: [named]) }
        let own = item.currency ?? quote.currency
        let units = [own, own.major] + (own.major == quote.currency.major ? [quote.currency] : [])
        if let near = closest(in: units), near.isClose { return near }
        let others = item.currency == nil || figure.mayBeConverted ? usualCurrencies : []
        return closest(in: units + others).flatMap { $0.agrees ? $0 : nil } ?? closest(in: units)
            ?? closest(in: figure.isInDollars ? [.dollar] : [])
    }

    /// Whether this seems to be the very row for which the listing was chosen: it has the account's count, and no other name.
    private func isRowAnsweredFor(_ chosen: Candidate) -> Bool {
        heldLots.contains { $0.amount == item.shares } && otherName(of: chosen) == nil
    }

    /// Whether the row's figures or its name speak for the candidate.
    private func fits(_ candidate: Candidate) -> Bool { candidate.isConfirmed || matchesName(candidate) }

    /// Leaves out other companies, where a choice, the row's ISIN or its name picks out some of the candidates.
    private func likely(among all: [Candidate]) -> [Candidate] {
        if item.spelling.trust == .chosen { return all.filter { $0.symbol == item.spelling.symbol } }
        if let known = all.first(where: \.hasItsISIN) { return all.filter { isSame($0, known) } }
        let possible = all.filter { $0.source != .name || matchesName($0) }
        let named = possible.filter { otherName(of: $0) == nil }
        return named.isEmpty ? possible : named
    }

    /// Narrows confirmed candidates to those in the row's currency, or else to the company that has a listing in the
    /// file's.
    private func inOwnCurrency(_ confirmed: [Candidate], asWritten first: Candidate) -> [Candidate] {
        guard let own = (item.currency ?? commonCurrency)?.major else { return confirmed }
        // An old price in dollars may equal today's in euros, which is no reason to move a share to Europe.
        let isAmerican = item.currency == nil && own == .dollar && first.quote.currency == own
        if isAmerican, confirmed.contains(where: { $0.isInOwnCurrency && isSame($0, first) }) { return [first] }
        let home = confirmed.filter { $0.quote.currency.major == own && (item.currency != nil || $0.isInOwnCurrency) }
        guard let company = home.first else { return confirmed }
        return item.currency == nil ? confirmed.filter { isSame($0, company) } : home
    }

    /// Listings of one company differ by a few percent. Of those that agree about equally, the first is taken that is
    /// quoted in the figure's own currency.
    private func closest(among candidates: [Candidate]) -> Candidate? {
        guard let least = candidates.compactMap(\.agreement?.spread).min() else { return candidates.first }
        let near = candidates.filter { ($0.agreement?.spread ?? .infinity) < max(least + 0.03, Comparison.closeSpread) }
        return near.first(where: \.isInOwnCurrency) ?? near.first
    }

    /// Whether two listings are of one thing, so that either gives the right worth.
    private func isSame(_ one: Candidate, _ other: Candidate) -> Bool {
        if one.symbol == other.symbol || (one.hasItsISIN && other.hasItsISIN) { return true }
        if let name = CompanyName(one.quote.name), CompanyName(other.quote.name)?.resembles(name) == false {
            return false
        }
        let price = prices.convert(one.quote.price, from: one.quote.currency, to: other.quote.currency)
        return price.map { abs($0.double / other.quote.price.double - 1) < 0.1 } ?? false
    }

    /// What speaks against a candidate that is not confirmed. Nothing can against an ISIN or an exact spelling.
    private func mismatch(of candidate: Candidate) -> String? {
        if candidate.hasItsISIN || (item.spelling.trust.isCertain && candidate.source == .spelling) { return nil }
        if let mismatch = otherCurrency(of: candidate) ?? otherName(of: candidate) { return mismatch }
        let fitsCostBetter = !isCostOffScale(of: candidate) && candidates.first.map(isCostOffScale) == true
        let isBorneOut =
            candidate.source == .namesake && (item.currency != nil || CompanyName(item.name) != nil || fitsCostBetter)
        return candidate.source == .spelling || isBorneOut ? nil : "no price in the file confirms that"
    }

    private func otherCurrency(of candidate: Candidate) -> String? {
        guard let own = item.currency, own.major != candidate.quote.currency.major else { return nil }
        return "that is quoted in \(candidate.quote.currency.code), and the file says \(own.code)"
    }

    private func otherName(of candidate: Candidate) -> String? {
        guard let own = item.name, let listed = candidate.quote.name, let name = CompanyName(own),
            CompanyName(listed)?.resembles(name) == false, !matchesName(candidate)
        else { return nil }
        return "that is \(listed.quoted), and the file says \(own.quoted)"
    }

    /// A column of names may hold symbols too.
    private func matchesName(_ candidate: Candidate) -> Bool {
        guard let name = CompanyName(item.name) else { return false }
        return CompanyName(candidate.quote.name)?.matches(name) == true
            || candidate.symbol.stem == item.name.flatMap(Symbol.init)?.stem
    }
}
