import Formats
import Prices
import Spans
import Views

/// What `import` read and skipped, for the user to look over.
package struct ImportPreview {
    let plan: ImportPlan
    let account: String
    let replacedCount: Int

    package init(_ plan: ImportPlan, account: String, replacedCount: Int) {
        self.plan = plan
        self.account = account
        self.replacedCount = replacedCount
    }

    package func lines(on viewport: Viewport) -> [[Span]] {
        let held = plan.placed.filter { $0.lot != nil }.map { cells(of: $0, on: viewport) }
        let cash = plan.cash.map {
            [[Span("Cash", Style(bold: true))], [Span(viewport.money($0.amount, in: $0.subject.currency ?? .unknown))]]
        }
        let replacing = replacedCount == 0 ? "" : ", in place of its \(counted(replacedCount, "row"))"
        let skipped = plan.skipped.map {
            "line \($0.line ?? 0): " + (viewport.style.hidesAmounts ? $0.cause.withoutNumbers : $0.cause)
        }
        let dropped = viewport.resized(width: viewport.width - 2).paragraphs([plan.dropped.joined(by: ", ")])
        let advice = plan.unplacedCount == 0 ? [] : ["To name a listing yourself, add --as TEXT=SYMBOL"]
        let sections = [
            ("Holdings for [\(account)]" + replacing, table(held + cash, on: viewport)),
            ("No longer in [\(account)]", dropped),
            ("Favorites", table(plan.favorites.map { cells(of: $0, on: viewport) }, on: viewport)),
            ("Skipped", (skipped + advice).map { [Span($0)] }), ("To check", plan.notes.map { [Span($0)] }),
        ]
        return sections.filter { !$0.1.isEmpty }.flatMap { title, lines in
            [[Span(title, Style(bold: true))]] + lines.map { [Span("  ")] + $0 } + [[]]
        }
    }

    private func cells(of placed: ImportPlan.Placed, on viewport: Viewport) -> [[Span]] {
        let source = placed.wasLookedUp ? [Span(" for " + placed.item.written, .muted)] : []
        let cost = placed.lot.flatMap { viewport.cost(of: $0, unit: placed.quote?.currency) }
        return [
            [Span(placed.symbol.text, Style(bold: true))] + source,
            [Span(placed.lot.map { viewport.shares($0.amount) } ?? "")],
            [Span(cost ?? "")], [Span(placed.quote?.name ?? "", .muted)],
        ]
    }

    private func table(_ rows: [[[Span]]], on viewport: Viewport) -> [[Span]] {
        Table([.left, .right, .left, .flexible], rows: rows).lines(
            width: max(78, viewport.width - 2), glyphs: viewport.glyphs)
    }

    package var json: JSON {
        let holdings = plan.placed.compactMap { placed in
            placed.lot.map { lot in
                let total = lot.cost.map { lot.amount < .zero ? -$0.money.amount : $0.money.amount }
                let currency = lot.cost.flatMap { $0.money.currency ?? placed.quote?.currency }
                return JSON([
                    "symbol": .string(placed.symbol.text), "shares": JSON(lot.amount), "cost": JSON(orNull: total),
                    "costCurrency": currency.map { .string($0.code) } ?? .null,
                ])
            }
        }
        let cash = plan.cash.map { lot in
            JSON([
                "line": JSON(lot.line), "amount": JSON(lot.amount),
                "currency": lot.subject.currency.map { .string($0.code) },
            ])
        }
        let matches = plan.placed.filter(\.wasLookedUp).map {
            JSON(["line": JSON($0.item.line), "text": .string($0.item.written), "symbol": .string($0.symbol.text)])
        }
        return JSON([
            "favorites": .array(plan.favorites.map { .string($0.symbol.text) }), "holdings": .array(holdings),
            "cash": .array(cash), "matches": .array(matches),
            "skipped": .array(plan.skipped.map { JSON(["line": $0.line.map(JSON.init), "why": .string($0.cause)]) }),
            "notes": .array(plan.notes.map(JSON.string)),
        ])
    }
}
