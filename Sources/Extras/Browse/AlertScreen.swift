import Alerts
import Formats
import Posix
import Prices
import Spans
import Views

/// The form that sets an alert, above a table of the symbol's alerts. It stays open to show the new one.
final class AlertScreen: Screen {
    let keyHints = ["Tab above, below or move", "Enter set", "Esc back"]
    let takesText = true

    private unowned let browser: Browser
    private let symbol: Symbol
    private var condition = Alert.Condition.above
    private var level = ""
    private var message: [String] = []

    init(_ symbol: Symbol, _ browser: Browser) {
        self.symbol = symbol
        self.browser = browser
    }

    var symbols: [Symbol] { [symbol] }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        let ticker = browser.ticker(symbol)
        let unit = condition == .move ? "% either way" : ticker.reading?.quote.shownCurrency?.code ?? ""
        let typed = symbol.isTotal && condition != .move && !level.isEmpty ? viewport.style.amount(level) : level
        let form = Form(
            title: "Alert on " + symbol.text, subtitle: ticker.name,
            fields: [
                ("Price", viewport.priceLine(ticker)), ("", []),
                ("When", Form.choices(Alert.Condition.allCases.map(\.rawValue), chosen: condition.rawValue)),
                ("Level", Form.entry(typed) + [Span(" " + unit, .muted)]),
            ])
        let lines = form.lines(saying: message, on: viewport)
        let own = browser.snapshot.statuses(of: browser.alerts, at: viewport.now).filter { $0.alert.symbol == symbol }
        let table = own.isEmpty ? [] : [[]] + AlertStatus.table(of: own, on: viewport)
        return (lines + table, lines.count - 1..<lines.count)
    }

    func handle(_ key: Key) throws -> Bool {
        message = []
        switch key {
        case .tab, .right, .down: condition = condition.neighbour(by: 1)
        case .left, .up: condition = condition.neighbour(by: -1)
        case .backspace: _ = level.popLast()
        case .enter: try submit()
        case .escape, .character("q"): return false
        case .character, .paste: level = (level + (key.text ?? "")).limited(to: 24)
        default: break
        }
        return true
    }

    private func submit() throws {
        let alert: Alert
        do { alert = try Alert(words: [symbol.text, condition.rawValue, level]) } catch {
            return message = ["The level: " + error.cause]
        }
        let viewport = browser.viewport
        let doubt = viewport.numbers.doubt(about: level)
        let status = try browser.world.set(alert, settings: browser.settings)
        message = ["Alert set."] + status.remarks(on: viewport) + [doubt].compactMap { $0 }
        level = ""
    }
}
