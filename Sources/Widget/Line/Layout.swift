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
        func text(of ticker: Ticker, as form: Form, within limit: Int = .max) -> [Span] {
            let spans = Fields(ticker, style: style, now: now).filling(template(of: ticker, as: form), width: limit)
            let padded = steadiness?.padded(spans, of: ticker.symbol, as: form, limit: room) ?? spans
            return isClickable ? padded.opening(ticker.symbol.clickToken) : padded
        }
        func wholeLine(as form: Form) -> [Span]? {
            var texts: [[Span]] = []
            var used = -gap
            for ticker in tickers {
                guard case let text = text(of: ticker, as: form), !text.isEmpty else { continue }
                texts.append(text)
                used += gap + text.width
                if used > room { return nil }
            }
            return texts.joined(by: separator)
        }
        let shortest: Form = template == nil ? .brief : .chosen
        if let line = wholeLine(as: .chosen) ?? (shortest == .brief ? wholeLine(as: .brief) : nil) { return [line] }

        // A ticker that has no room even by itself is only ever counted.
        let queue = order.paged(tickers).map { (ticker: $0, text: text(of: $0, as: shortest, within: room)) }
            .filter { !$0.text.isEmpty }
        let moves = queue.map { $0.ticker.move?.isMover == true ? text(of: $0.ticker, as: .mover) : [] }
        let ranks = queue.indices.filter { !moves[$0].isEmpty }.map { (-(queue[$0].ticker.move?.size ?? 0), $0) }
        func count(beyond shown: Int) -> [Span]? {
            guard shown < tickers.count else { return nil }
            let spans = [Span(style.glyphs.more + String(tickers.count - shown), Style(dim: true))]
            return isClickable ? spans.opening(Self.listToken) : spans
        }
        let pager = Pager(
            widths: queue.map(\.text.width), alertCount: queue.count { $0.ticker.alert != nil },
            leaderCount: queue.count(where: \.ticker.isLeader),
            movers: ranks.sorted(by: <).map { _, place in (place, moves[place].width) },
            countWidth: { count(beyond: $0)?.width }, room: room, gap: gap)
        let pages = pager.pages.map { page in
            var texts = page.priced.map { queue[$0].text } + page.movers.map { moves[$0.place] }
            if page.showsCount, let count = count(beyond: page.tickerCount) { texts.append(count) }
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
        case .mover: Template(title: chosen?.title ?? .label, day: .move)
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
        for text in self {
            if !line.isEmpty { line.add(separator) }
            for span in text { line.add(span) }
        }
        return line
    }
}
