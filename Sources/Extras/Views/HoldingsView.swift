import Formats
import Line
import Money
import Prices
import Spans

/// What the user really owns: each symbol, then cash and the totals.
package struct HoldingsView {
    /// The cells of one row, by what they say.
    private struct Cells {
        var name: [Span]
        var shares: [Span] = []
        var price: [Span] = []
        var value: [Span] = []
        var day: [Span] = []
        var gain: [Span] = []
        var gainPercent: [Span] = []
        var averageCost: [Span] = []
        var weight: [Span] = []
        var status: [Span] = []
        var isStale = false
    }

    package let valuation: Valuation
    package let positions: [Ticker]
    package let total: Ticker
    private let netWorth: Amount?

    /// `positions` are the tickers of the valuation's rows, and `total` that of their sum.
    package init(_ valuation: Valuation, positions: [Ticker], total: Ticker) {
        self.valuation = valuation
        self.positions = positions
        self.total = total
        netWorth = valuation.netWorth
    }

    private var currency: Currency { valuation.currency }

    /// Where the table is too wide, what was paid gets one of its own.
    package func lines(on viewport: Viewport, title: String) -> [[Span]] {
        let rows = zip(valuation.rows, positions).map { cells(of: $0, $1, on: viewport) }
        let all =
            [Self.headings] + rows + valuation.balances.map { cells(of: $0, on: viewport) } + [totals(on: viewport)]
        var tables = table(
            all, [\.shares, \.price, \.value, \.day, \.gain, \.gainPercent, \.averageCost, \.weight], viewport)
        if tables.contains(where: { $0.width > viewport.width }) {
            let paid = [Self.headings] + rows + [totals(on: viewport)]
            tables =
                table(all, [\.shares, \.price, \.value, \.day, \.weight], viewport) + [[]]
                + table(paid, [\.averageCost, \.gain, \.gainPercent], viewport)
        }
        let notes = notes(on: viewport).flatMap { $0.wrapped(to: viewport.width, glyphs: viewport.glyphs) }
        return [viewport.summary(title, of: total), []] + tables + (notes.isEmpty ? [] : [[]])
            + notes.map { [Span($0, .muted)] }
    }

    private func table(_ rows: [Cells], _ columns: [KeyPath<Cells, [Span]>], _ viewport: Viewport) -> [[Span]] {
        let cells = rows.map { row in
            let cells = [row.name] + columns.map { row[keyPath: $0] } + [row.status]
            return row.isStale ? cells.map(\.greyed) : cells
        }
        return Table([.left] + columns.map { _ in .right } + [.left], rows: cells).lines(glyphs: viewport.glyphs)
    }

    private static var headings: Cells {
        func heading(_ text: String) -> [Span] { [Span(text, .muted)] }
        return Cells(
            name: heading("Symbol"), shares: heading("Shares"), price: heading("Price"), value: heading("Value"),
            day: heading("Day"), gain: heading("Gain"), averageCost: heading("Avg cost"), weight: heading("Weight"))
    }

    private func cells(of row: Valuation.Row, _ ticker: Ticker, on viewport: Viewport) -> Cells {
        let averageCost = row.averageCost(in: currency).map { amount, unit in
            let decimals = max(unit.decimals, amount.decimals(forSignificantDigits: 3))
            return [Span(viewport.numbers.text(amount, decimals: decimals, currency: unit == .unknown ? nil : unit))]
        }
        return Cells(
            name: [Span(ticker.symbol.text)], shares: [Span(viewport.count(row.position.shares))],
            price: viewport.fields(ticker)[.price], value: [Span(viewport.money(row.value, in: currency))],
            day: viewport.gain(row.dayChange, in: currency), gain: viewport.gain(row.gain, in: currency),
            gainPercent: viewport.change(percent: row.gainPercent), averageCost: averageCost ?? [],
            weight: weight(of: row.value, on: viewport), status: viewport.status(of: row, ticker),
            isStale: row.state == .stale)
    }

    private func cells(of balance: Valuation.Balance, on viewport: Viewport) -> Cells {
        let isForeign = balance.currency != currency
        return Cells(
            name: [Span("Cash")], shares: isForeign ? [Span(viewport.money(balance.amount, in: balance.currency))] : [],
            value: [Span(viewport.money(balance.value, in: currency))],
            day: isForeign ? viewport.gain(balance.dayChange, in: currency) : [],
            weight: weight(of: balance.value, on: viewport), status: viewport.status(ofRate: balance.state),
            isStale: balance.state == .stale)
    }

    private func totals(on viewport: Viewport) -> Cells {
        Cells(
            name: [Span("Total", Style(bold: true))],
            value: [Span(viewport.money(netWorth, in: currency), Style(bold: true))],
            day: viewport.gain(valuation.dayChange, in: currency), gain: viewport.gain(valuation.gain, in: currency),
            gainPercent: viewport.change(percent: valuation.gainPercent), isStale: total.state == .stale)
    }

    private func weight(of value: Amount?, on viewport: Viewport) -> [Span] {
        guard let netWorth, netWorth > .zero, let share = try? value?.scaled(by: Amount(whole: 100), over: netWorth)
        else { return [] }
        return [Span((share.rounded(to: 2) < .zero ? "-" : "") + viewport.numbers.percentText(share))]
    }

    /// Why a total is missing although the prices are there.
    private func notes(on viewport: Viewport) -> [String] {
        guard netWorth != nil else { return [] }
        func names(_ rows: [Valuation.Row]) -> String {
            rows.prefix(5).map(\.position.symbol.text).joined(by: ", ") + (rows.count > 5 ? " and others" : "")
        }
        var notes: [String] = []
        let withoutGain = valuation.rows.filter { $0.gain == nil }
        let known = valuation.rows.map(\.gain).filter { $0 != nil }
        if !withoutGain.isEmpty, !known.isEmpty {
            let others = viewport.gain(known.total, in: currency).text
            notes.append("The cost of \(names(withoutGain)) is not known. The gain of the others is \(others).")
        }
        if valuation.dayChange == nil {
            let withoutDay = valuation.rows.filter { $0.dayChange == nil }
            notes.append("A previous close is missing for \(withoutDay.isEmpty ? "a rate" : names(withoutDay)).")
        }
        return notes
    }

    package var json: JSON {
        let rows = zip(valuation.rows, positions).map { row, ticker in
            JSON([
                "symbol": .string(ticker.symbol.text), "shares": JSON(row.position.shares),
                "price": JSON(orNull: row.reading?.price),
                "priceCurrency": row.reading.map { .string($0.quote.currency.code) } ?? .null,
                "value": JSON(orNull: row.value), "cost": JSON(orNull: row.cost), "gain": JSON(orNull: row.gain),
                "dayChange": JSON(orNull: row.dayChange), "state": .string(row.state.rawValue),
            ])
        }
        let cash = valuation.balances.map { balance in
            JSON([
                "currency": .string(balance.currency.code), "amount": JSON(balance.amount),
                "value": JSON(orNull: balance.value), "dayChange": JSON(orNull: balance.dayChange),
            ])
        }
        return JSON([
            "currency": currency == .unknown ? .null : .string(currency.code), "value": JSON(orNull: netWorth),
            "dayChange": JSON(orNull: valuation.dayChange), "gain": JSON(orNull: valuation.gain),
            "state": .string(total.state.rawValue), "positions": .array(rows), "cash": .array(cash),
        ])
    }

    /// With the same keys, for when nothing is held.
    package static var emptyJSON: JSON {
        JSON([
            "currency": .null, "value": .null, "dayChange": .null, "gain": .null,
            "state": .string(MarketState.unknown.rawValue), "positions": .array([]), "cash": .array([]),
        ])
    }
}
