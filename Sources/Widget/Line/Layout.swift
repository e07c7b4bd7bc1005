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
    /// With no template chosen, any more pages than this are too long a wait, and `brief` is used.
    package var mostFullPages: Int

    package init(
        template: Template? = nil, separator: String = "  ", order: Order = .listed, width: Int? = nil,
        group: String? = nil,
        isClickable: Bool = false, mostFullPages: Int = 3
    ) {
        self.template = template
        self.separator = separator
        self.order = order
        self.width = width
        self.group = group
        self.isClickable = isClickable
        self.mostFullPages = mostFullPages
    }

    /// At least one page, which is empty if nothing fits.
    func pages(of tickers: [Ticker], style: TickerStyle, now: Double, steadiness: inout Steadiness?) -> [[Span]] {
        let separator = Span(style.text(separator))
        func arrangement(isBrief: Bool) -> Arrangement {
            var result = Arrangement()
            for ticker in tickers {
                let fields = Fields(ticker, style: style, now: now)
                let template = ticker.template ?? (isBrief ? .brief : template ?? .full)
                var text = fields.filling(template)
                if let width, text.width > width {
                    text = fields.filling(template, width: width)
                    result.shortened += 1
                }
                result.texts.append(
                    steadiness?.padded(text, of: ticker.symbol, isBrief: isBrief, limit: width) ?? text)
            }
            paginate(&result, of: tickers, gap: separator.text.cellWidth)
            return result
        }
        var chosen = arrangement(isBrief: false)
        if template == nil, chosen.pages.count > 1 || !chosen.isWhole {
            let brief = arrangement(isBrief: true)
            let showsEverything = brief.pages.count == 1 && brief.isWhole
            let showsMore = (brief.crowdedOut, brief.shortened) < (chosen.crowdedOut, chosen.shortened)
            if showsEverything || showsMore || chosen.pages.count > mostFullPages { chosen = brief }
        }
        return chosen.pages.map { indices in
            var page: [Span] = []
            for index in indices where !chosen.texts[index].isEmpty {
                if !page.isEmpty { page.add(separator) }
                let token = isClickable ? tickers[index].symbol.clickToken : nil
                for var span in chosen.texts[index] {
                    span.clickToken = token
                    page.add(span)
                }
            }
            return page
        }
    }

    private struct Arrangement {
        /// The text of each ticker; empty for one that is left out.
        var texts: [[Span]] = []
        var pages: [[Int]] = []
        /// How many tickers are too wide by themselves, and have lost a field.
        var shortened = 0
        /// How many tickers have no room beside the alerts.
        var crowdedOut = 0

        var isWhole: Bool { shortened == 0 && crowdedOut == 0 }
    }

    /// Deals the texts of `result` out to pages. `gap` is the separator's width.
    private func paginate(_ result: inout Arrangement, of tickers: [Ticker], gap: Int) {
        guard let width else { return result.pages = [Array(tickers.indices)] }
        var costs = result.texts.map { $0.isEmpty ? 0 : $0.width + gap }
        // Alerts are on every page, so a ticker that does not fit beside them waits until they have been seen.
        let roomLeft = tickers.indices.reduce(width + gap) { tickers[$1].alert == nil ? $0 : $0 - costs[$1] }
        for index in tickers.indices where tickers[index].alert == nil && costs[index] > max(0, roomLeft) {
            result.texts[index] = []
            result.crowdedOut += 1
            costs[index] = 0
        }
        result.pages = Self.pages(costs: costs, pins: tickers.map { $0.isPinned || $0.alert != nil }, room: width + gap)
    }

    /// The indices of the tickers on each page. A ticker's cost is its width and one separator's.
    private static func pages(costs: [Int], pins: [Bool], room: Int) -> [[Int]] {
        // A pin holds only if it leaves room for each of the others in turn.
        var pinned = costs.indices.filter { pins[$0] }
        var widestOther = costs.indices.reduce(0) { pins[$1] ? $0 : max($0, costs[$1]) }
        var pinnedCost = pinned.reduce(0) { $0 + costs[$1] }
        while pinnedCost + widestOther > room, let last = pinned.popLast() {
            pinnedCost -= costs[last]
            widestOther = max(widestOther, costs[last])
        }
        // A pinned ticker with no room on every page at least comes first, since a prompt may show no other page.
        let others = costs.indices.filter { pins[$0] && !pinned.contains($0) } + costs.indices.filter { !pins[$0] }
        let pages = Self.balanced(others, costs: costs, room: room - pinnedCost)
        return pinned.isEmpty ? pages : pages.map { (pinned + $0).sorted() }
    }

    /// As few pages as fit, in order, each with as near an even share of the tickers as its room allows.
    private static func balanced(_ indices: [Int], costs: [Int], room: Int) -> [[Int]] {
        // Filling pages from the back tells the earliest place at which each may start.
        var earliestStarts = [indices.count]
        var used = 0
        for place in indices.indices.reversed() {
            if used + costs[indices[place]] > room {
                earliestStarts.append(place + 1)
                used = 0
            }
            used += costs[indices[place]]
        }
        var pages: [[Int]] = []
        var start = 0
        while let leastEnd = earliestStarts.popLast() {
            let pagesLeft = earliestStarts.count + 1
            let share = (indices.count - start + pagesLeft - 1) / pagesLeft
            var end = max(leastEnd, start + share)
            while end > leastEnd, indices[start..<end].reduce(0, { $0 + costs[$1] }) > room { end -= 1 }
            pages.append(Array(indices[start..<end]))
            start = end
        }
        return pages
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
}
