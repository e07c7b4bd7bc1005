import Line
import Money
import Posix
import Prices
import Providers
import Spans

/// Where and when a view is drawn. Views are pure: they turn values into lines of spans that fit the viewport.
package struct Viewport: Sendable {
    package var width: Int
    package var height: Int
    package let style: TickerStyle
    package let now: Double
    /// Whether the terminal's background is known, and so can be tinted.
    package var canWash: Bool = false
    /// How many seconds east of Greenwich the user is now.
    package var utcOffset: Double = 0

    package init(width: Int, height: Int, style: TickerStyle, now: Double) {
        self.width = width
        self.height = height
        self.style = style
        self.now = now
    }

    package var glyphs: Glyphs { style.glyphs }

    package var numbers: NumberStyle { style.numbers }

    package func resized(width: Int? = nil, height: Int? = nil) -> Viewport {
        var resized = self
        resized.width = width ?? self.width
        resized.height = height ?? self.height
        return resized
    }

    package func fields(_ ticker: Ticker) -> Fields { Fields(ticker, style: style, now: now) }

    package func fit(_ spans: [Span]) -> [Span] { spans.truncated(to: width, glyphs: glyphs) }

    /// Each text starts a new line, and is wrapped to the width.
    package func paragraphs(_ texts: [String], _ style: Style = Style()) -> [[Span]] {
        texts.flatMap { $0.wrapped(to: width, glyphs: glyphs) }.map { [Span($0, style)] }
    }

    /// A sum of the user's own money: masked while amounts are hidden, and "?" if it is not known.
    package func money(_ sum: Amount?, in currency: Currency) -> String {
        sum.map { style.amount(numbers.text($0, in: currency)) } ?? "?"
    }

    /// A count of the user's own shares. It is masked while amounts are hidden.
    package func count(_ shares: Amount) -> String {
        style.amount(numbers.text(shares, decimals: shares.exactDecimals))
    }

    /// "0 shares", "0.5 shares", "1 share", "2 shares".
    package func shares(_ amount: Amount, noun: String = "share") -> String {
        count(amount) + " " + noun + (amount.magnitude != .one || style.hidesAmounts ? "s" : "")
    }

    package func gain(_ sum: Amount?, in currency: Currency) -> [Span] { style.gain(sum, in: currency) }

    package func change(percent: Amount?) -> [Span] { style.change(percent: percent) }

    /// `left` and `right` at the two edges. Only the left is ever cut.
    package func spread(_ left: [Span], _ right: [Span]) -> [Span] {
        guard right.width <= width else { return fit(left) }
        return left.truncated(to: width - right.width - 2, glyphs: glyphs).padded(to: width - right.width) + right
    }

    /// The market state in words, with the price's age. Empty for a live price.
    package func status(of ticker: Ticker) -> [Span] { fields(ticker).status() }

    /// The price, the day's change in money and percent, and the state: as many of them as fit in `room`.
    package func priceLine(_ ticker: Ticker, room: Int = .max) -> [Span] {
        let fields = fields(ticker)
        let price = fields[.price].restyled { $0.isBold = true }
        let day = fields[.arrow] + fields[.percent]
        let forms = [[price, fields[.change], day], [price, day], [price]].map { parts in
            Array((parts + [status(of: ticker)]).filter { !$0.isEmpty }.joined(separator: [Span("  ")]))
        }
        return forms.first { $0.width <= room } ?? []
    }

    /// "Apple Inc. is at $336.64 ...", or no line if there is no price. `fallback` stands in for a missing name.
    package func priceSentence(_ ticker: Ticker, orCalling fallback: String) -> [[Span]] {
        ticker.reading == nil ? [] : [[Span((ticker.name ?? fallback) + " is at ", .muted)] + priceLine(ticker)]
    }

    /// One line on why a fetched part, such as the chart or the news, is missing or old. Empty if all is well.
    package func explanation<Value>(of finding: Finding<Value>, part: String) -> [[Span]] {
        guard let problem = finding.problem else { return [] }
        let lack = finding.value == nil ? "No \(part)" : "The \(part) may be out of date"
        return [fit([Span("\(lack) (\(problem))", .muted)])]
    }

    /// "Powered by Tiingo", with each name a link.
    package func credit(_ credits: [Credit]) -> [[Span]] {
        let unique = credits.enumerated().filter { !credits[..<$0.offset].contains($0.element) }
        let names = unique.map { [Span($0.element.title, Style(.muted), link: $0.element.website)] }
        return names.isEmpty ? [] : [fit([Span("Powered by ", .muted)] + names.joined(separator: [Span(", ", .muted)]))]
    }
}

/// What the views of real and paper positions have in common.
extension Viewport {
    /// A title, then the total's value and its change on the day.
    func summary(_ title: String, of total: Ticker) -> [Span] {
        let lead = fields(total).flag + [Span(title + "  ", Style(bold: true))]
        return lead + priceLine(total, room: width - lead.width)
    }

    /// What the brackets in a table's Day column mean. Nil if it has none.
    package func noteOnBrackets(in valuation: Valuation) -> String? {
        guard valuation.rows.contains(where: { !$0.isCounted && $0.lastMove != nil }) else { return nil }
        let date = CivilTime(valuation.day.date)
        return "A move in brackets is from before \(date.weekdayName) \(date.dayText), and is not in the total's day."
    }

    /// Why a position's value is old or missing, which may be down to its exchange rate.
    package func status(of row: Valuation.Row, _ ticker: Ticker) -> [Span] {
        if row.isEstimate, row.value != nil { return [Span("estimate", .muted)] }
        return row.state == ticker.state || ticker.reading == nil ? status(of: ticker) : status(ofRate: row.state)
    }

    /// "10 shares of AAPL at $150.25 each". The listing's `quote` gives the unit of a cost that names none.
    package func terms(of lot: Lot, quote: Quote?) -> String {
        if let currency = lot.subject.currency { return money(lot.amount, in: currency) + " in cash" }
        let held = shares(lot.amount, noun: quote?.kind == .option ? "contract" : "share") + " of " + lot.subject.name
        return cost(of: lot, unit: quote?.currency).map { held + " " + $0 } ?? held
    }

    /// "at $150.25 each" or "for €830.50".
    package func cost(of lot: Lot, unit: Currency?) -> String? {
        guard let cost = lot.cost else { return nil }
        let currency = cost.money.currency ?? (unit == .unknown ? nil : unit)
        let usual = currency?.decimals ?? 2
        guard case .each(let price) = cost else {
            return "for " + style.amount(numbers.text(cost.money.amount, decimals: usual, currency: currency))
        }
        // An average has endless decimals, so at most three are shown, or five digits of a cost under 1.
        let most = price.amount < .one ? price.amount.decimals(forSignificantDigits: 5) : 3
        let decimals = max(usual, price.amount.rounded(to: most).exactDecimals)
        return "at \(numbers.text(price.amount, decimals: decimals, currency: currency)) each"
    }

    func status(ofRate state: MarketState) -> [Span] {
        state == .live ? [] : [Span(state == .stale ? "stale rate" : "no rate", .muted)]
    }
}
