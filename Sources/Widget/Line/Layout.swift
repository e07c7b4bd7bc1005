import Spans

/// Arranges tickers into pages that fit a width.
package struct Layout: Sendable {
    /// Nil lets the layout choose between `full` and `brief`.
    package var template: Template?
    package var separator: String
    package var order: Order
    package var width: Int?
    /// The group of favorites that is shown, for the add badge to name.
    package var group: String?
    /// Whether spans carry click tokens.
    package var isClickable: Bool

    package init(
        template: Template? = nil, separator: String = "  ", order: Order = .listed, width: Int? = nil,
        group: String? = nil, isClickable: Bool = false
    ) {
        self.template = template
        self.separator = separator
        self.order = order
        self.width = width
        self.group = group
        self.isClickable = isClickable
    }

    /// One page if everything fits, and otherwise pages with the movers and a count of the rest. There is at least one,
    /// which is empty if nothing fits.
    func pages(of tickers: [Ticker], style: TickerStyle, now: Double, steadiness: inout Steadiness?) -> [[Span]] {
        let room = width ?? .max
        let separator = Span(style.text(separator))
        let gap = separator.text.cellWidth
        func text(at place: Int, as form: Form, within limit: Int = .max) -> [Span] {
            let fields = Fields(tickers[place], style: style, now: now)
            let spans = fields.filling(template(of: fields.ticker, as: form), width: limit)
            let padded = steadiness?.padded(spans, of: fields.ticker.symbol, as: form, limit: room) ?? spans
            return isClickable ? padded.opening(fields.ticker.symbol.clickToken) : padded
        }
        /// The tickers' texts, up to the first that does not fit in one line with the others.
        func texts(as form: Form) -> [[Span]] {
            var texts: [[Span]] = []
            var used = -gap
            for place in tickers.indices {
                let text = text(at: place, as: form)
                if width != nil, !text.isEmpty { used += gap + text.width }
                guard used <= room else { break }
                texts.append(text)
            }
            return texts
        }
        var form = Form.chosen
        var priced = texts(as: form)
        if priced.count < tickers.count, template == nil {
            form = .brief
            priced = texts(as: form)
        }
        guard priced.count < tickers.count else { return [priced.joined(by: separator)] }

        for place in priced.count..<tickers.count { priced.append(text(at: place, as: form, within: room)) }
        let moves = tickers.indices.map { tickers[$0].move?.isMover == true ? text(at: $0, as: .mover) : [] }
        let pager = Pager(
            tickers, order: order, widths: priced.map { $0.width }, moverWidths: moves.map { $0.width }, room: room,
            gap: gap)
        let pages = pager.pages.map { page in
            var texts = page.priced.map { priced[$0] } + page.movers.map { moves[$0] }
            if page.showsCount, case let left = tickers.count - page.tickerCount, left > 0 {
                let count = [Span(style.glyphs.more + String(left), Style(dim: true))]
                texts.append(isClickable ? count.opening(Self.listToken) : count)
            }
            return texts.joined(by: separator)
        }
        return pages.isEmpty ? [[]] : pages
    }

    /// The ways in which one ticker may be written.
    enum Form: Int, CaseIterable {
        case chosen, brief, mover
    }

    private func template(of ticker: Ticker, as form: Form) -> Template {
        let chosen = ticker.template ?? template
        return switch form {
        case .chosen: chosen ?? .full
        case .brief: chosen ?? .brief
        case .mover: ticker.symbol.isYield ? .brief : Template(title: chosen?.title ?? .label, day: .move)
        }
    }

    /// What stands in for the tickers when there are no favorites: `$+ tickline add AAPL`.
    package func addBadge(style: TickerStyle) -> [Span] {
        var badge = Span(style.numbers.badgeSymbol + "+", .up)
        var advice = Span(" tickline add AAPL" + (group.map { " --group " + style.text($0).shellWord } ?? ""), .muted)
        badge.clickToken = isClickable ? Self.addToken : nil
        advice.clickToken = badge.clickToken
        return [[badge, advice], [badge]].first { $0.width <= width ?? .max } ?? []
    }

    /// The click token of the add badge.
    package static let addToken: String = "tl-add"
    /// The click token of what belongs to no one ticker, such as the count. It opens the list of them all.
    package static let listToken: String = "tl-list"
}

extension [Span] {
    fileprivate func opening(_ clickToken: String) -> [Span] {
        var spans = self
        for index in indices { spans[index].clickToken = clickToken }
        return spans
    }
}

extension [[Span]] {
    fileprivate func joined(by separator: Span) -> [Span] {
        var line: [Span] = []
        for text in self where !text.isEmpty {
            if !line.isEmpty { line.add(separator) }
            for span in text { line.add(span) }
        }
        return line
    }
}
