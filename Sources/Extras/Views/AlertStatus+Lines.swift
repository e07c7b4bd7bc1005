import Alerts
import Formats
import Prices
import Spans

extension AlertStatus {
    private static let columns: [Column] = [.symbol, .alert, .price, .percentAndState, .stateOfAlert]

    package static func table(of statuses: [AlertStatus], on viewport: Viewport) -> [[Span]] {
        viewport.table(columns, statuses.map { $0.cells(on: viewport) })
    }

    private func cells(on viewport: Viewport) -> Cells {
        guard !alert.isOnEverything else {
            return [
                .symbol: [Span("all")], .alert: [Span(alert.terms(beside: viewport.fields(ticker)))],
                .stateOfAlert: [Span("on every favorite and holding, once a day each")],
            ]
        }
        let flag =
            state.isMarked(at: viewport.now) ? [Span(viewport.glyphs.flag + " ", Style(.accent, bold: true))] : []
        let terms =
            pause == nil ? alert.terms(beside: viewport.fields(ticker)) : alert.plainTerms(in: viewport.style)
        var cells = viewport.cells(Self.columns, of: ticker)
        cells[.symbol] = flag + [Span(alert.symbol.text)]
        cells[.alert] = [Span(terms)]
        cells[.stateOfAlert] = [Span(explanation(on: viewport))]
        return cells
    }

    private func explanation(on viewport: Viewport) -> String {
        if let pause { return "paused: " + pause.cause + (pause.remedy.map { "; " + $0 } ?? "") }
        let fired = state.firedAt.map { "fired " + Seconds.ago(viewport.now - $0) }
        switch state.phase {
        case .waiting: return "waiting for " + (isPast ? nearSide(on: viewport) : "a fresh price")
        case .armed where ticker.state == .stale: return "armed, but the price is stale; 'tickline doctor' says why"
        case .armed: return "armed" + (fired.map { "; " + $0 } ?? "")
        case .fired:
            let next =
                alert.condition.isMove ? "on the next trading day" : "at " + level(alert.rearmingLevel, on: viewport)
            return (fired ?? "fired") + "; arms again " + next
        }
    }

    /// Whether a current price already meets the alert's condition.
    private var isPast: Bool { ticker.state != .stale && ticker.reading.flatMap(alert.isMet(by:)) == true }

    private func level(_ level: Amount, on viewport: Viewport) -> String {
        alert.text(of: level, beside: viewport.fields(ticker))
    }

    /// Where the price must go before a waiting alert is armed: the side of the level on which it does not fire.
    private func nearSide(on viewport: Viewport) -> String {
        guard !alert.condition.isMove else { return "a smaller move, or the next trading day" }
        return "a price \(alert.condition == .above ? "below" : "above") " + level(alert.level, on: viewport)
    }

    /// What to print once the alert is set. It has the current price, so that a level in the wrong unit stands out.
    package func confirmation(on viewport: Viewport) -> [[Span]] {
        let lead = [
            Span("Alert set: "),
            Span(
                (alert.isOnEverything ? "" : alert.symbol.text + " ") + alert.terms(beside: viewport.fields(ticker)),
                Style(bold: true)),
        ]
        let price = viewport.priceSentence(ticker, orCalling: alert.symbol.text)
        return [lead] + price + viewport.paragraphs(remarks(on: viewport))
    }

    package func remarks(on viewport: Viewport) -> [String] {
        guard !alert.isOnEverything else {
            return ["It is on every favorite and holding, now and later. A move that is already made is not told."]
        }
        var remarks: [String] = []
        if isPast {
            remarks.append(
                "It is already past that, so the alert waits for \(nearSide(on: viewport)).")
        } else if let pause {
            remarks.append("It cannot fire, since \(pause.cause).")
        } else if ticker.reading == nil, alert.symbol.isOnlyFed {
            remarks.append("\(alert.symbol.text) is a series of your own, and has no price until you feed it one.")
            remarks += [likelierCommand(on: viewport)].compactMap { $0 }
        } else if state.phase == .waiting {
            remarks.append(
                "The alert waits for a fresh price\(alert.condition.isMove ? " and a previous close" : "").")
        }
        return remarks
    }

    /// For an alert on a series that nobody feeds, such as `@favorites` or `@holding`.
    private func likelierCommand(on viewport: Viewport) -> String? {
        let terms = alert.plainTerms(in: viewport.style)
        if let total = Spelling.nearest(to: alert.symbol.text, among: [Symbol.holdings.text, Symbol.portfolio.text]) {
            return "For the total, use: tickline alert \(total) \(terms)"
        }
        return alert.condition.isMove ? "For every favorite and holding, use: tickline alert " + terms : nil
    }
}
