import Alerts
import Formats
import Posix
import Prices
import Spans
import Store
import Views

/// The form that sets an alert, above a table of the symbol's alerts. It stays open to show the new one.
final class AlertScreen: Screen {
    let keyHints = ["Tab when", "↑↓ on what", "Enter set", "Esc back"]
    let takesText = true

    private unowned let browser: Browser
    private let symbol: Symbol
    private var condition = Alert.Condition.reaches
    private var isOnEverything = false
    private var level = ""
    private var message: [String] = []

    init(_ symbol: Symbol, _ browser: Browser) {
        self.symbol = symbol
        self.browser = browser
    }

    var symbols: [Symbol] { [symbol] }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        let ticker = browser.ticker(symbol)
        let subjects = [symbol.text, "all favorites and holdings"]
        let unit = condition.isMove ? "%" : ticker.reading?.shownCurrency?.code ?? ""
        let typed = symbol.isTotal && !condition.isMove && !level.isEmpty ? viewport.style.amount(level) : level
        let form = Form(
            title: "Alert on " + symbol.text, subtitle: ticker.name,
            fields: [
                ("Price", viewport.priceLine(ticker)), ("", []),
                ("On", Form.choices(subjects, chosen: subjects[isOnEverything ? 1 : 0])),
                ("When", Form.choices(Alert.Condition.allCases.map(\.rawValue), chosen: condition.rawValue)),
                ("Level", Form.entry(typed) + [Span(" " + unit, .muted)]),
            ])
        let lines = form.lines(saying: message, on: viewport)
        let own = browser.inputs.alertStatuses(in: browser.snapshot).filter {
            $0.alert.symbol == symbol || $0.alert.isOnEverything
        }
        let table = own.isEmpty ? [] : [[]] + AlertStatus.table(of: own, on: viewport)
        return (lines + table, lines.count - 1..<lines.count)
    }

    func handle(_ key: Key) throws -> Bool {
        message = []
        switch key {
        case .tab, .right: condition = condition.neighbour(by: 1)
        case .left: condition = condition.neighbour(by: -1)
        case .up, .down:
            isOnEverything.toggle()
            if isOnEverything, !condition.isMove { condition = .move }
        case .backspace: _ = level.popLast()
        case .enter: try submit()
        case .escape: return false
        case .character, .paste: level = (level + (key.text ?? "")).limited(to: 40)
        default: break
        }
        return true
    }

    /// The entry takes all that the command does after a symbol. A condition in it wins over the chosen one.
    private func submit() throws {
        let (entry, comment) = level.withoutComment
        let isRemoval = entry.words.first?.equalsIgnoringCase("remove") == true
        let words = Array(entry.words.dropFirst(isRemoval ? 1 : 0))
        let namesCondition = words.first.map {
            Alert.Condition(word: $0) != nil || $0.hasPrefix(">") || $0.hasPrefix("<")
        }
        let chosen = namesCondition == true || condition == .reaches ? [] : [condition.rawValue]
        do {
            if let refusal = browser.viewport.numbers.refusal(of: words.joined(by: " ")) { throw Problem(refusal) }
            var alert = try Alert(words: [symbol.text] + chosen + words)
            guard alert.condition.isMove || !isOnEverything else {
                throw Problem("an alert on all takes move, up or down")
            }
            if isOnEverything { alert = alert.on(.everything) }
            message = isRemoval ? try remove(alert) : try set(alert, comment: comment)
        } catch let problem as Problem {
            return message = [problem.description.asSentence]
        }
        level = ""
    }

    private func set(_ alert: Alert, comment: String?) throws -> [String] {
        ["Alert set."]
            + (try AlertDesk(browser.world, settings: browser.settings).set(alert, comment: comment)).remarks(
                on: browser.viewport)
    }

    private func remove(_ alert: Alert) throws -> [String] {
        let removed = try AlertDesk(browser.world, settings: browser.settings).remove(alert)
        return [removed.isEmpty ? "There is no such alert." : "Alert removed."]
    }
}
