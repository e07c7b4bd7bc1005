import Line
import Posix
import Prices
import Providers
import Spans
import Views

/// A symbol's chart and its range tabs, or a notice while the chart is missing.
struct ChartSection {
    let ticker: Ticker
    let finding: Finding<History>?
    let options: DetailOptions

    /// The ticker's quote, if the chart ends on that quote's trading day.
    private var quoteAtTheEnd: Quote? {
        guard !options.range.hasLongBars, let quote = ticker.reading?.quote, let history = finding?.value,
            let last = history.points.last, history.day(of: last.time) == history.day(of: quote.time)
        else { return nil }
        return quote
    }

    private var quoteOfTheDay: Quote? { options.range == .day ? quoteAtTheEnd : nil }

    /// The fetched history. A one-day chart is continued to the quote's price, which may be newer than its last point,
    /// unless one of the two seems to be in pounds and the other in pence.
    private var history: History? {
        guard let quote = quoteOfTheDay, let last = finding?.value?.closes.last,
            !quote.currency.isMixedUp(last, quote.price)
        else { return quoteAtTheEnd.flatMap { finding?.value?.restated(like: $0) } ?? finding?.value }
        return finding?.value?.continued(to: quote.price, at: quote.time)
    }

    /// The change over the range. A day's change is measured from the previous close, as everywhere else.
    var percent: Amount? {
        guard let quote = quoteOfTheDay, quote.plausibleClose != nil else { return history?.changePercent }
        return quote.regularChange.percent
    }

    /// The range tabs, and on the right the change over the chosen range. If the title already has that change, the
    /// previous close is shown instead.
    func rangeLine(on viewport: Viewport) -> [Span] {
        var tabs: [Span] = []
        for range in ChartRange.allCases where range == options.range || viewport.width >= 78 {
            tabs.append(
                range == options.range
                    ? Span("[\(range.rawValue)]", Style(bold: true)) : Span(" \(range.rawValue) ", .muted))
        }
        guard let history, let first = history.points.first else { return tabs }
        let length = options.averageLength(for: history)
        let average = length > 0 && length <= history.closes.count ? [Span(" SMA \(length)", .accent)] : []
        let summary = summary(since: first.time, in: history, on: viewport)
        return viewport.spread(
            tabs.width + average.width + summary.width + 2 <= viewport.width ? tabs + average : tabs, summary)
    }

    private func summary(since time: Double, in history: History, on viewport: Viewport) -> [Span] {
        if let quote = quoteOfTheDay, let close = quote.plausibleClose {
            // Outside regular hours the title has a later price, whose change is measured from where this chart ends.
            guard ticker.reading?.price == quote.price else {
                return [Span("closed at ", .muted), Span(text(of: quote.price, on: viewport) + " ")]
                    + viewport.change(percent: percent)
            }
            let line = viewport.glyphs.isASCII ? "..." : "⠂⠂⠂"
            return [Span(line + " previous close ", .muted), Span(text(of: close, on: viewport))]
        }
        let start = CivilTime(time, offset: history.utcOffset(at: time))
        let year = start.year == CivilTime(viewport.now).year ? "" : " \(start.year)"
        let since = (options.range == .day ? start.clockText + ", " : "") + start.dayText + year
        let change = viewport.change(percent: percent)
        let isWholeYear = options.range == .yearToDate && history.start != nil
        return change.isEmpty ? [] : change + [Span(isWholeYear ? " this year" : " since " + since, .muted)]
    }

    func lines(on viewport: Viewport, height: Int) -> [[Span]] {
        guard let finding else {
            // Blank lines of the chart's height keep the page from jumping when the chart arrives.
            return (0..<max(1, height)).map {
                $0 == height / 2 ? [Span(viewport.glyphs.fetchingNotice(at: viewport.now), .muted)] : []
            }
        }
        let explanation = viewport.explanation(of: finding, part: "chart")
        guard let history else { return explanation.isEmpty ? [[Span("No chart", .muted)]] : explanation }
        var chart = PriceChart(history, glyphs: viewport.glyphs)
        chart.canWash = viewport.canWash
        chart.decimals = decimals
        let offset = history.utcOffset(at: viewport.now)
        if options.range.isIntraday, offset != viewport.utcOffset { chart.zone = Self.zoneName(offset: offset) }
        chart.previousClose = quoteOfTheDay?.plausibleClose
        chart.averageLength = options.averageLength(for: history)
        chart.showsVolumeByPrice = options.showsVolumeByPrice(width: viewport.width)
        return chart.lines(width: viewport.width, height: height - explanation.count) { text(of: $0, on: viewport) }
            + explanation
    }

    /// `UTC-4` or `UTC+5:30`. Every provider gives an offset, and abbreviations such as CST and IST are ambiguous.
    private static func zoneName(offset: Double) -> String {
        guard offset != 0 else { return "UTC" }
        let (hours, minutes) = Int(abs(offset) / Seconds.minute).quotientAndRemainder(dividingBy: 60)
        return "UTC" + (offset < 0 ? "-" : "+") + String(hours) + (minutes == 0 ? "" : ":\(minutes)")
    }

    private var decimals: Int {
        max(ticker.reading?.decimals ?? 2, finding?.value?.closes.min()?.decimals(forSignificantDigits: 3) ?? 0)
    }

    private func text(of price: Amount, on viewport: Viewport) -> String {
        viewport.numbers.text(price, decimals: decimals)
    }
}
