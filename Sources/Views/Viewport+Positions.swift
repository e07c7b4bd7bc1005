import Line
import Portfolio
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
    func status(of row: Valuation.Row, _ ticker: Ticker) -> [Span] {
        if row.isEstimate, row.value != nil { return [Span("estimate", .muted)] }
        return row.state == ticker.state || ticker.reading == nil ? status(of: ticker) : status(ofRate: row.state)
    }

    func status(ofRate state: MarketState) -> [Span] {
        state == .live ? [] : [Span(state == .stale ? "stale rate" : "no rate", .muted)]
    }
}
