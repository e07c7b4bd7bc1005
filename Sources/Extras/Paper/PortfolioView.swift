import Formats
import Line
import Money
import Posix
import Prices
import Snapshot
import Spans
import Views

/// The paper portfolio: its net worth, then its positions.
package struct PortfolioView {
    private static let title = [Span("Paper portfolio", Style(bold: true)), Span("  play money", .muted)]

    let valuation: Valuation
    /// One for each of the valuation's rows.
    let positions: [Ticker]
    /// The ticker of `@portfolio`.
    let total: Ticker

    package func lines(on viewport: Viewport) -> [[Span]] {
        let currency = valuation.currency
        var lines = [Self.title, []] + totals(on: viewport) + [[]]
        guard !positions.isEmpty else { return lines + [[Span("No positions yet. Try: tickline buy AAPL 10", .muted)]] }
        let columns: [Column] = [.symbol, .shares, .price, .value, .dayGain, .gain, .state]
        let rows = zip(valuation.rows, positions).map { row, ticker in
            viewport.cells(columns, of: ticker, held: row, in: currency).greyed(if: row.state)
        }
        lines += viewport.table(columns, rows)
        var notes = [viewport.noteOnBrackets(in: valuation)].compactMap { $0 }
        if valuation.rows.contains(where: \.isEstimate) {
            notes.append("An estimate uses your last trade's price or rate where the current one is missing.")
        }
        return lines + (notes.isEmpty ? [] : [[]] + viewport.paragraphs(notes, Style(.muted)))
    }

    private func totals(on viewport: Viewport) -> [[Span]] {
        let fields = viewport.fields(total)
        let currency = valuation.currency
        let gain = [viewport.gain(valuation.gain, in: currency), viewport.change(percent: valuation.gainPercent)]
        let rows: [(label: String, cells: [[Span]])] = [
            ("Net worth", [fields[.price].restyled { $0.isBold = true }, viewport.status(of: total)]),
            ("Day", [fields[.change], fields[.arrow] + fields[.percent]]),
            ("Overall gain", total.state == .stale ? gain.map(\.greyed) : gain),
            ("Positions", [[Span(viewport.money(valuation.rows.map(\.value).total, in: currency))]]),
            ("Cash", [[Span(viewport.money(valuation.cash, in: currency))]]),
        ]
        return Table([.left, .right, .left], rows: rows.map { [[Span($0.label, .muted)]] + $0.cells }).lines(
            glyphs: viewport.glyphs)
    }

    package var json: JSON {
        let rows = valuation.rows.map { row in
            row.json.merging(JSON(["currency": .string(row.priceCurrency.code), "estimate": .bool(row.isEstimate)]))
        }
        return JSON([
            "cash": JSON(orNull: valuation.cash), "netWorth": JSON(orNull: valuation.netWorth),
            "gain": JSON(orNull: valuation.gain),
            "dayChange": JSON(orNull: total.reading?.change.amount), "state": .string(total.state.rawValue),
            "positions": .array(rows),
        ])
    }

    package static func history(of trades: [Trade], on viewport: Viewport) -> [[Span]] {
        guard !trades.isEmpty else { return [[Span("No paper trades yet. Try: tickline buy AAPL 10", .muted)]] }
        let header = ["Date", "", "Symbol", "Shares", "Price", "Total"].map { [Span($0, .muted)] }
        let rows = trades.map { trade in
            let time = CivilTime(local: trade.time)
            return [
                time.isoDate + " " + time.clockText, trade.side.rawValue, trade.symbol.text,
                viewport.count(trade.shares),
                viewport.price(of: trade),
                viewport.cash(trade.total),
            ].map { [Span($0)] }
        }
        let table = Table([.left, .left, .left, .right, .right, .right], rows: [header] + rows)
        return [title, []] + table.lines(glyphs: viewport.glyphs)
    }
}

extension Viewport {
    /// A sum in the ledger's currency.
    package func cash(_ sum: Amount) -> String { money(sum, in: PaperAccount.currency) }

    /// The trade's price, with every decimal that went into its total.
    func price(of trade: Trade) -> String {
        style.numbers.text(
            trade.price, decimals: max(trade.currency.decimals, trade.price.exactDecimals), currency: trade.currency)
    }

    /// "2 shares of AAPL at $336.64 for $673.28 on paper".
    package func terms(of trade: Trade) -> String {
        let count = shares(trade.shares, noun: trade.unitsPerShare <= .one ? "share" : "contract")
        return "\(count) of \(trade.symbol.text) at \(price(of: trade)) for \(cash(trade.total)) on paper"
    }

    package func confirmation(of trade: Trade, cashLeft: Amount) -> String {
        "\(trade.side == .buy ? "Bought" : "Sold") \(terms(of: trade)). Cash left: \(cash(cashLeft))"
    }
}

extension Snapshot {
    package func portfolioView(at now: Double) -> PortfolioView {
        let paper = paperValuation(at: now)
        let valuation = paper ?? .untouched
        return PortfolioView(
            valuation: valuation, positions: positions(in: valuation, at: now), total: paperTotal(paper, at: now))
    }
}
