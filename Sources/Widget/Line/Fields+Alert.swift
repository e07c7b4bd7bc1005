import Prices
import Spans

extension Fields {
    /// What goes before a ticker whose alert has fired.
    package var flag: [Span] { ticker.alert == nil ? [] : [Span(style.glyphs.flag + " ", Style(.accent, bold: true))] }

    /// `above $350.00` or `move 2%`.
    package func terms(of alert: Alert) -> String { alert.condition.rawValue + " " + text(of: alert.level, in: alert) }

    /// A level in the ticker's own unit, with every decimal that counts.
    package func text(of level: Amount, in alert: Alert) -> String {
        guard alert.condition != .move else { return style.numbers.text(level, decimals: level.exactDecimals) + "%" }
        let decimals = max(ticker.reading?.decimals ?? 0, level.exactDecimals)
        let text = style.numbers.text(level, decimals: decimals, currency: ticker.reading?.quote.shownCurrency)
        return alert.tellsAnAmount ? style.amount(text) : text
    }
}

extension TickerStyle {
    /// As in the alerts file: `above 350`.
    package func plainTerms(of alert: Alert) -> String {
        alert.tellsAnAmount ? alert.condition.rawValue + " " + amount(alert.level.text) : alert.terms
    }
}
