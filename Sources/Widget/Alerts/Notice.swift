import Formats
import Line
import Prices

/// An alert that has fired, in the words that go to the desktop and to `onAlert`.
package struct Notice: Equatable, Sendable {
    package let symbol: String
    /// A bare number.
    package private(set) var price: String
    /// The alert as it is written in the alerts file.
    package private(set) var alert: String
    package var title: String
    /// A desktop may read the body as markup, so it never holds a label or any other outside text.
    package var body: String
    /// When the alert fired.
    package let time: Double

    static func sample(at now: Double) -> Notice {
        Notice(
            symbol: "TEST", price: "350.1", alert: "TEST above 350", title: "A test from tickline",
            body: "Alerts will look like this.", time: now)
    }
}

extension Notice {
    /// A total's title and body have no sum, since anybody can read the arguments of the program that shows them.
    init(of alert: Alert, _ firing: AlertState.Firing, _ ticker: Ticker, style: TickerStyle, at now: Double) {
        let fields = Fields(ticker, style: style, now: now)
        let level = alert.tellsAnAmount ? "your level" : alert.text(of: alert.level, beside: fields)
        let way = ticker.reading?.change.direction == .down ? "down" : "up"
        let period = ticker.reading?.extendedSession == nil ? "on the day" : "since the close"
        let day = ticker.reading?.change.percent.map {
            "\($0 == .zero ? "unchanged" : way + " " + style.numbers.percentText($0)) \(period)"
        }
        let present = [alert.symbol.isTotal ? nil : fields[.price].text, day].compactMap(\.self)
        symbol = alert.symbol.text
        price = ticker.reading?.price.text ?? ""
        self.alert = alert.text
        var (verb, past) = ("is", "")
        if case .unseen(let reached) = firing {
            verb = "was"
            past =
                "The day's \(alert.condition == .above ? "high" : "low") is \(alert.text(of: reached, beside: fields)). "
        }
        title = "\(ticker.label.printable) \(verb) \(alert.condition.isMove ? way : alert.condition.rawValue) \(level)"
        body = past + (present.isEmpty ? "" : "Now " + present.joined(by: ", "))
        time = now
    }

    /// One notice for the desktop, in place of many.
    init(summing notices: [Notice]) {
        let names = notices.compactMap { Symbol($0.symbol) }.withoutRepeats.someNames
        self.init(
            symbol: "", price: "", alert: "", title: "\(notices.count) alerts: \(names)",
            body: "Run 'tickline alert' to see them.", time: notices.last?.time ?? 0)
    }

    /// The notice as `onAlert` gets it under `hide amounts`.
    var withoutAmounts: Notice {
        guard let alert = try? Alert(words: alert.words), alert.symbol.isTotal else { return self }
        var style = TickerStyle(numbers: NumberStyle())
        style.hidesAmounts = true
        var notice = self
        (notice.price, notice.alert) = (style.amount(price), alert.text(in: style))
        return notice
    }

    /// The notice with the user's remark in its title. One on a total may cite a sum, and so loses its numbers.
    func adding(remark: String?) -> Notice {
        guard let remark else { return self }
        var notice = self
        notice.title += ": " + (Symbol(symbol)?.isTotal == true ? remark.withoutNumbers : remark)
        return notice
    }

    /// The body, led by the notice's age once that is a minute or more.
    func body(at now: Double) -> String {
        guard now - time >= Seconds.minute else { return body }
        return "As of \(Seconds.ago(now - time)). " + body
    }
}
