import Formats
import Money
import Prices
import Spans
import Views

/// What `import` read and skipped, for the user to look over.
extension ImportPlan {
    package func preview(of account: String, on viewport: Viewport) -> [[Span]] {
        let replacing = earlier.lots.isEmpty ? "" : ", in place of its \(counted(earlier.lots.count, "row"))"
        let matches = placed.filter { $0.wasLookedUp && $0.lot != nil }
        func names(of lots: [Lot]) -> [[Span]] {
            let names = lots.map {
                $0.isUnpriced && viewport.style.hidesAmounts ? $0.title.withoutNumbers : $0.shownName
            }
            return viewport.resized(width: viewport.width - 2).paragraphs([Set(names).sorted().joined(by: ", ")])
        }
        let advice =
            hasUnknownRows
            ? [[Span("To name a listing, add --as TEXT=SYMBOL, or --as TEXT=skip to leave a row out")]] : []
        let sections = [
            ("Holdings for [\(account)]" + replacing, holdings(on: viewport)),
            ("Looked up", listings(matches, on: viewport)), ("No longer in [\(account)]", names(of: dropped)),
            ("Kept as they were, since a row failed", names(of: kept)),
            ("Favorites", listings(favorites, on: viewport)),
            ("Skipped", skipped.flatMap { lines(of: $0, on: viewport) } + advice),
            ("Notes", notes.flatMap { lines(of: $0, on: viewport) }), ("Total", totalLines(on: viewport)),
        ]
        return sections.filter { !$0.1.isEmpty }.flatMap { title, lines in
            [[Span(title, Style(bold: true))]] + lines.map { [Span("  ")] + $0 } + [[]]
        }
    }

    private func holdings(on viewport: Viewport) -> [[Span]] {
        func money(_ sum: Sum?) -> String { sum.map { viewport.money($0.amount, in: $0.currency ?? .unknown) } ?? "" }
        let shares = held.map { row, lot in
            let count = viewport.shares(lot.amount, noun: row.quote?.kind == .option ? "contract" : "share")
            let cost = viewport.cost(of: lot, unit: row.quote?.currency) ?? ""
            return [row.symbol.text, count, cost, money(row.worth), money(row.value), row.quote?.name ?? ""]
        }
        let sums = cashSums.map(money).map { ["Cash", "", "", $0, $0, ""] }
        let fixed = zip(unpriced, unpricedSums).map { lot, sum in
            [
                "Unpriced", "", "", sum == nil ? "?" : money(sum), money(sum),
                viewport.style.hidesAmounts ? lot.title.withoutNumbers : lot.title,
            ]
        }
        let styles = [Style(bold: true), Style(), Style(), Style(), Style(), Style(.muted)]
        let rows = (shares + sums + fixed).map { zip($0, styles).map { [Span($0, $1)] } }
        let titles = ["", "", "", "worth now", "in the file"].map { [Span($0, .muted)] }
        let hasFigures = !cash.isEmpty || placed.contains { $0.worth != nil }
        return table(
            [.left, .right, .left, .right, .right, .flexible], (hasFigures ? [titles] : []) + rows, on: viewport)
    }

    private func listings(_ all: [Placed], on viewport: Viewport) -> [[Span]] {
        let rows = all.map { placed in
            let source = placed.wasLookedUp ? [Span(" for " + placed.item.written.limited(to: 32), .muted)] : []
            return [[Span(placed.symbol.text, Style(bold: true))] + source, [Span(placed.quote?.name ?? "", .muted)]]
        }
        return table([.left, .flexible], rows, on: viewport)
    }

    private func lines(of problem: Problem, on viewport: Viewport) -> [[Span]] {
        let cause = viewport.style.hidesAmounts ? problem.cause.withoutNumbers : problem.cause
        return [[Span(problem.place + cause)]] + (problem.remedy.map { [[Span("  to take it, add " + $0)]] } ?? [])
    }

    private func totalLines(on viewport: Viewport) -> [[Span]] {
        guard let total else { return [] }
        let worth =
            total.worth.map { viewport.money($0, in: total.currency) + " now" }
            ?? "not known, for want of a price or a rate"
        let value = total.value.map { "; \(viewport.money($0, in: total.currency)) in the file" } ?? ""
        let missing = unpricedSums.count { $0 == nil }
        let lack = missing == 0 ? "" : ", without \(counted(missing, "row")) of unknown value"
        return [[Span(worth + value + lack)]]
    }

    /// Only names are cut to fit. A narrow terminal wraps the figures, and does not lose them.
    private func table(_ columns: [Table.Alignment], _ rows: [[[Span]]], on viewport: Viewport) -> [[Span]] {
        let figures = Table(columns.dropLast(), rows: rows).lines(glyphs: viewport.glyphs).map(\.width).max() ?? 0
        return Table(columns, rows: rows).lines(width: max(78, viewport.width - 2, figures), glyphs: viewport.glyphs)
    }

    package var json: JSON {
        let holdings = held.map { row, lot in
            let total = lot.cost.map { lot.amount < .zero ? -$0.money.amount : $0.money.amount }
            let currency = lot.cost.flatMap { $0.money.currency ?? row.quote?.currency }
            return JSON([
                "symbol": .string(row.symbol.text), "shares": JSON(lot.amount), "cost": JSON(orNull: total),
                "costCurrency": currency.map { .string($0.code) } ?? .null,
            ])
        }
        let cash = cash.map { lot in
            JSON([
                "line": JSON(lot.line), "amount": JSON(lot.amount),
                "currency": lot.subject.currency.map { .string($0.code) },
            ])
        }
        let matches = placed.filter(\.wasLookedUp).map {
            JSON(["line": JSON($0.item.line), "text": .string($0.item.written), "symbol": .string($0.symbol.text)])
        }
        let skipped = skipped.map {
            JSON(["line": $0.line.map(JSON.init), "why": .string($0.cause), "remedy": $0.remedy.map(JSON.string)])
        }
        let fixed = zip(unpriced, unpricedSums).map { lot, sum in
            JSON([
                "line": JSON(lot.line), "name": .string(lot.title), "value": JSON(orNull: sum?.amount),
                "currency": JSON(orNull: sum?.currency?.code),
            ])
        }
        let total = total.map {
            JSON([
                "worth": JSON(orNull: $0.worth), "inFile": JSON(orNull: $0.value),
                "currency": .string($0.currency.code),
            ])
        }
        return JSON([
            "favorites": .array(favorites.map { .string($0.symbol.text) }), "holdings": .array(holdings),
            "cash": .array(cash), "matches": .array(matches),
            "skipped": .array(skipped), "notes": .array(notes.map { .string($0.place + $0.cause) }),
            "total": total ?? .null, "unpriced": .array(fixed), "kept": .array(kept.map { .string($0.shownName) }),
        ])
    }
}

extension Problem {
    fileprivate var place: String { line.map { "line \($0): " } ?? "" }
}
