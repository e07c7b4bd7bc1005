import Formats
import Prices
import Spans

/// The styled text of each of a ticker's fields.
package struct Fields {
    package let ticker: Ticker
    package let style: TickerStyle
    let now: Double

    package init(_ ticker: Ticker, style: TickerStyle, now: Double) {
        self.ticker = ticker
        self.style = style
        self.now = now
    }

    package subscript(field: Field) -> [Span] {
        var spans = value(of: field)
        if style.hidesAmounts, field.tellsAnAmount(ofTotal: ticker.symbol.isTotal && ticker.reading != nil),
            let first = spans.first
        {
            spans = [Span(style.glyphs.mask, field == .change || field == .gain ? first.style : Style())]
        }
        return ticker.state == .stale ? spans.greyed : spans
    }

    /// What goes before a ticker whose alert has fired.
    package var flag: [Span] { ticker.alert == nil ? [] : [Span(style.glyphs.flag + " ", Style(.accent, bold: true))] }

    private func value(of field: Field) -> [Span] {
        let reading = ticker.reading
        let dayStyle = Style(Style.Ink(reading?.day.direction ?? .flat))
        switch field {
        case .label: return title(ticker.label)
        case .symbol: return title(ticker.symbol.text)
        case .name: return title(ticker.name)
        case .price: return price(currency: reading?.shownCurrency)
        case .number: return price(currency: ticker.isToBeConverted ? reading?.shownCurrency : nil)
        case .short:
            // Without its letter, a price in pence would be read as one in pounds.
            let unit = reading?.shownCurrency
            let needsSign = unit?.minorUnit != nil || ticker.isToBeConverted
            return price(currency: needsSign ? unit : nil, decimals: reading?.shortDecimals)
        case .arrow: return reading.map { style.move($0.day, withFigure: false) } ?? []
        case .percent: return spans(reading?.day.percent.map { style.numbers.percentText($0) }, dayStyle)
        case .move: return reading.map { style.move($0.day, withFigure: ticker.move?.showsDay == true) } ?? []
        case .change: return spans(changeText, dayStyle)
        case .state: return state
        case .spark: return spans(reading?.quote?.spark.map { style.glyphs.bar(Int($0)) }.joined(by: ""), dayStyle)
        case .shares:
            return spans(ticker.position?.shares.map { style.numbers.text($0, decimals: $0.exactDecimals) })
        case .value:
            guard let position = ticker.position, let value = position.value else { return [] }
            return [Span(style.numbers.text(value, in: position.currency))]
        case .gain:
            return ticker.position.map { style.gain($0.gain, in: $0.currency) } ?? []
        case .week, .month, .year, .ytd:
            return field.period.flatMap { reading?.quote?.change(over: $0) }.map { style.move($0, withFigure: true) }
                ?? []
        case .gainPercent: return style.change(percent: ticker.position?.gainPercent)
        }
    }

    private func spans(_ text: String?, _ spanStyle: Style = Style()) -> [Span] {
        guard let text, !text.isEmpty else { return [] }
        return [Span(text, spanStyle)]
    }

    private func title(_ text: String?) -> [Span] { spans(text.map(style.text), Style(dim: ticker.state == .closed)) }

    private var changeText: String? {
        guard let reading = ticker.reading, let amount = reading.day.amount else { return nil }
        return style.numbers.signedText(amount, decimals: reading.decimals, currency: reading.shownCurrency)
    }

    private func price(currency: Currency?, decimals: Int? = nil) -> [Span] {
        if let file = ticker.brokenFile { return [Span(file.mark, .down)] }
        guard let reading = ticker.reading else {
            return [Span(ticker.state == .pending ? style.glyphs.ellipsis : "?", .muted)]
        }
        let motion = style.motion.paced(by: reading.lastMove)
        var price = PriceText(
            reading.price, decimals: decimals ?? reading.decimals, currency: currency, style: style.numbers)
        let age = reading.lastMove.map { now - $0.time } ?? .infinity
        if let move = reading.lastMove, motion.isHighlighted(age: age) || motion.isRolling(age: age) {
            price.highlight(from: move.from)
            if ticker.mayRoll, motion.isRolling(age: age) {
                price.roll(from: move.from, progress: age / motion.rollSeconds)
            }
        }
        // A price at rest, as most are, is all in one style.
        guard price.tick != .flat || style.hasPriceTag else { return [Span(price.text)] }
        var spans: [Span] = []
        spans.reserveCapacity(4)
        var run = (text: "", style: Style())
        for piece in price.pieces {
            var pieceStyle = Style()
            if piece.isChanged, motion.isHighlighted(age: age) {
                pieceStyle.ink = Style.Ink(price.tick)
                pieceStyle.isChanged = true
                pieceStyle.fade = motion.fade(age: age)
            }
            // The decimal mark stays on the baseline: raised, a point reads as a middle dot.
            let isDecimalDigit = piece.role == .digit && piece.place < 0
            pieceStyle.isSmall = style.hasPriceTag && (piece.role == .symbol || isDecimalDigit)
            pieceStyle.slide = motion.slides ? piece.slide : 0
            if pieceStyle != run.style {
                spans.add(Span(run.text, run.style))
                run = ("", pieceStyle)
            }
            run.text += piece.text
        }
        spans.add(Span(run.text, run.style))
        return spans
    }
}

extension [Span] {
    /// As a stale price is shown.
    package var greyed: [Span] { restyled { $0.ink = .muted } }
}
