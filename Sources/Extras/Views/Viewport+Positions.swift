import Line
import Money
import Prices
import Spans

/// What the views of real and paper positions have in common.
extension Viewport {
    /// A title, and a total with its day.
    func summary(_ title: String, of total: Ticker) -> [Span] {
        let lead = [Span(title + "  ", Style(bold: true))]
        return lead + priceLine(total, room: width - lead.width)
    }

    /// Why a position's value is old or missing, which may be down to its exchange rate.
    package func status(of row: Valuation.Row, _ ticker: Ticker) -> [Span] {
        if row.isEstimate, row.value != nil { return [Span("estimate", .muted)] }
        return row.state == ticker.state || ticker.reading == nil ? status(of: ticker) : status(ofRate: row.state)
    }

    /// "10 shares of AAPL at $150.25 each". `unit` is the listing's, if that is known.
    package func terms(of row: Lot, unit: Currency?) -> String {
        if let currency = row.subject.currency { return money(row.amount, in: currency) + " in cash" }
        return ["\(shares(row.amount)) of \(row.subject.name)", cost(of: row, unit: unit)].compactMap { $0 }.joined(
            separator: " ")
    }

    /// "at $150.25 each" or "for €830.50".
    package func cost(of row: Lot, unit: Currency?) -> String? {
        guard let cost = row.cost else { return nil }
        let currency = cost.money.currency ?? (unit == .unknown ? nil : unit)
        let usual = currency?.decimals ?? 2
        guard case .each(let price) = cost else {
            return "for " + style.amount(numbers.text(cost.money.amount, decimals: usual, currency: currency))
        }
        return
            "at \(numbers.text(price.amount, decimals: max(usual, price.amount.exactDecimals), currency: currency)) each"
    }

    func status(ofRate state: MarketState) -> [Span] {
        state == .live ? [] : [Span(state == .stale ? "stale rate" : "no rate", .muted)]
    }
}
