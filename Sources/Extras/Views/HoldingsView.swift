import Formats
import Line
import Money
import Posix
import Prices
import Spans

/// What the user really owns: each symbol, then cash and the totals.
package struct HoldingsView {
    private static let columns: [Column] = [
        .symbol, .shares, .price, .value, .dayGain, .gain, .gainPercent, .averageCost, .weight, .state,
    ]

    private let valuation: Valuation
    package let positions: [Ticker]
    private let total: Ticker
    private let doubts: [Problem]
    private let netWorth: Amount?

    /// `positions` are the tickers of the valuation's rows, and `total` that of their sum.
    init(valuation: Valuation, positions: [Ticker], total: Ticker, doubts: [Problem]) {
        self.valuation = valuation
        self.positions = positions
        self.total = total
        self.doubts = doubts
        netWorth = valuation.netWorth
    }

    private var currency: Currency { valuation.currency }

    /// If one table would be too wide, the costs and gains move to a second table.
    package func lines(on viewport: Viewport, title: String) -> [[Span]] {
        let rows = zip(valuation.rows, positions).map { cells(of: $0, $1, on: viewport) }
        let all = rows + valuation.balances.map { cells(of: $0, on: viewport) } + [totals(on: viewport)]
        var tables = viewport.table(Self.columns, all)
        if tables.contains(where: { $0.width > viewport.width }) {
            let paid: [Column] = [.averageCost, .gain, .gainPercent]
            tables = viewport.table(Self.columns.filter { !paid.contains($0) }, all) + [[]]
            tables += viewport.table([.symbol] + paid + [.state], rows + [totals(on: viewport)])
        }
        let notes = viewport.paragraphs(doubts.flatMap(\.sentences) + notes(on: viewport), Style(.muted))
        return [viewport.summary(title, of: total), []] + tables + (notes.isEmpty ? [] : [[]] + notes)
    }

    private func cells(of row: Valuation.Row, _ ticker: Ticker, on viewport: Viewport) -> Cells {
        var cells = viewport.cells(Self.columns, of: ticker, held: row, in: currency)
        cells[.weight] = weight(of: row.value, on: viewport)
        return cells.greyed(if: row.state)
    }

    private func cells(of balance: Valuation.Balance, on viewport: Viewport) -> Cells {
        var cells: Cells = [
            .symbol: [Span(balance.unpriced?.title.limited(to: 20) ?? "Cash")],
            .value: [Span(viewport.money(balance.value, in: currency))],
            .weight: weight(of: balance.value, on: viewport), .state: viewport.status(ofRate: balance.state),
        ]
        if balance.currency != currency {
            cells[.shares] = [Span(viewport.money(balance.amount, in: balance.currency))]
            cells[.dayGain] = viewport.gain(balance.dayChange, in: currency)
        }
        return cells.greyed(if: balance.state)
    }

    private func totals(on viewport: Viewport) -> Cells {
        let cells: Cells = [
            .symbol: [Span("Total", Style(bold: true))],
            .value: [Span(viewport.money(netWorth, in: currency), Style(bold: true))],
            .dayGain: viewport.gain(valuation.dayChange, in: currency),
            .gain: viewport.gain(valuation.gain, in: currency),
            .gainPercent: viewport.change(percent: valuation.gainPercent),
        ]
        return cells.greyed(if: total.state)
    }

    private func weight(of value: Amount?, on viewport: Viewport) -> [Span] {
        guard let netWorth, netWorth > .zero, let share = try? value?.scaled(by: Amount(whole: 100), over: netWorth)
        else { return [] }
        return [Span((share.rounded(to: 2) < .zero ? "-" : "") + viewport.numbers.percentText(share))]
    }

    /// What the total's gain or day change leaves out, or why it is missing although the value is known.
    private func notes(on viewport: Viewport) -> [String] {
        guard netWorth != nil else { return [] }
        var notes: [String] = []
        let withoutGain = valuation.rows.filter { $0.gain == nil }.map(\.position.symbol)
        let known = valuation.rows.map(\.gain).filter { $0 != nil }
        if !withoutGain.isEmpty, !known.isEmpty {
            let others = viewport.gain(known.total, in: currency).text
            notes.append("The cost of \(withoutGain.someNames) is not known. The gain of the others is \(others).")
        }
        let foreign = valuation.rows.filter { $0.gain != nil && $0.hasForeignCost }.map(\.position.symbol)
        if !foreign.isEmpty {
            let cause = "since the cost is not in \(currency.code)"
            notes.append("The gain on \(foreign.someNames) leaves out the exchange rate's move, \(cause).")
        }
        if let note = viewport.noteOnBrackets(in: valuation) { notes.append(note) }
        if case let lacking = valuation.symbolsWithoutClose, !lacking.isEmpty {
            notes.append("A previous close is missing for \(lacking.someNames).")
        }
        return notes
    }

    package var json: JSON {
        let rows = valuation.rows.map { row in
            row.json.merging(
                JSON([
                    "priceCurrency": JSON(orNull: row.reading?.currency.code), "counted": .bool(row.isCounted),
                    "lastMove": JSON(orNull: row.lastMove),
                ]))
        }
        let cash = valuation.balances.filter { $0.unpriced == nil }.map { balance in
            JSON([
                "currency": .string(balance.currency.code), "amount": JSON(balance.amount),
                "value": JSON(orNull: balance.value), "dayChange": JSON(orNull: balance.dayChange),
            ])
        }
        let unpriced = valuation.portfolio.unpriced.map { lot in
            JSON([
                "name": .string(lot.title), "date": JSON(orNull: lot.date.map { CivilTime($0).isoDate }),
                "value": JSON(orNull: valuation.balances.first { $0.unpriced == lot }?.value),
            ])
        }
        return JSON([
            "currency": currency == .unknown ? .null : .string(currency.code), "value": JSON(orNull: netWorth),
            "dayChange": JSON(orNull: valuation.dayChange), "gain": JSON(orNull: valuation.gain),
            "state": .string(total.state.rawValue), "positions": .array(rows), "cash": .array(cash),
            "day": .string(CivilTime(valuation.day.date).isoDate), "unpriced": .array(unpriced),
        ])
    }

    /// The keys of `json`, for when nothing is held.
    package static var emptyJSON: JSON {
        JSON([
            "currency": .null, "value": .null, "dayChange": .null, "gain": .null,
            "state": .string(MarketState.unknown.rawValue), "positions": .array([]), "cash": .array([]), "day": .null,
            "unpriced": .array([]),
        ])
    }
}

extension Valuation.Row {
    /// The keys that a real position and a paper one have in common.
    package var json: JSON {
        JSON([
            "symbol": .string(position.symbol.text), "shares": JSON(position.shares),
            "price": JSON(orNull: reading?.price), "value": JSON(orNull: value), "cost": JSON(orNull: cost),
            "gain": JSON(orNull: gain), "dayChange": JSON(orNull: dayChange), "state": .string(state.rawValue),
        ])
    }
}
