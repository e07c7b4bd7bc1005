/// Deals tickers out to pages, by their widths alone. Each ticker is given by its place in the line's list.
struct Pager {
    struct Page {
        /// The tickers that have their prices.
        var priced: [Int]
        /// Those that have only their moves, the largest first.
        var movers: [Int] = []
        var showsCount = false

        var tickerCount: Int { priced.count + movers.count }
    }

    private let widths: [Int]
    private let moverWidths: [Int]
    private let room: Int
    private let gap: Int
    /// The order in which tickers get their prices: the alerts, then the pins, then the rest.
    private let queue: [Int]
    private let alertCount: Int
    /// How many are alerts or pins.
    private let leaderCount: Int
    /// The largest move first.
    private let movers: [Int]

    /// A ticker has a width of 0 if it has no room even by itself, and as a mover if it is none. `gap` is the separator's.
    init(_ tickers: [Ticker], order: Order, widths: [Int], moverWidths: [Int], room: Int, gap: Int) {
        self.widths = widths
        self.moverWidths = moverWidths
        self.room = room
        self.gap = gap
        queue = order.queue(of: tickers).filter { widths[$0] > 0 }
        alertCount = queue.count { tickers[$0].alert != nil }
        leaderCount = queue.count { tickers[$0].isLeader }
        movers = queue.filter { moverWidths[$0] > 0 }.sorted {
            tickers[$0].move?.size ?? 0 > tickers[$1].move?.size ?? 0
        }
    }

    var pages: [Page] {
        var pages: [Page] = []
        var next = 0
        while next < queue.count {
            let (page, end) = page(startingAt: next)
            // A ticker that does not fit beside the alerts waits until they have been seen.
            let hidesAnAlert = next >= alertCount && !queue[..<alertCount].allSatisfy(page.priced.contains)
            if !hidesAnAlert { pages.append(page) }
            next = hidesAnAlert ? next + 1 : end
        }
        return pages
    }

    /// Gives out the room, to what matters most first. `start` is a place in the queue, and `end` that of the next page.
    private func page(startingAt start: Int) -> (page: Page, end: Int) {
        var page = Page(priced: [queue[start]])
        var waitingMovers = movers[...]
        func claim(_ addition: (inout Page) -> Void) -> Bool {
            var fuller = page
            addition(&fuller)
            guard fits(fuller) else { return false }
            page = fuller
            return true
        }
        func addPrice(of ticker: Int, asLeader: Bool = false) -> Bool {
            page.priced.contains(ticker)
                || claim { page in
                    // A leader stands before the ticker that the page started with.
                    page.priced.insert(ticker, at: page.priced.count - (asLeader && start > 0 ? 1 : 0))
                    page.movers.removeAll { $0 == ticker }
                }
        }
        func addMover() -> Bool {
            waitingMovers = waitingMovers.drop(while: page.priced.contains)
            guard let mover = waitingMovers.first, claim({ $0.movers.append(mover) }) else { return false }
            waitingMovers.removeFirst()
            return true
        }

        // Whoever has turned to a later page has seen the movers, so there the pins come before them.
        _ = queue[..<(start == 0 ? alertCount : min(start, leaderCount))].allSatisfy {
            addPrice(of: $0, asLeader: true)
        }
        _ = addMover()
        _ = claim { $0.showsCount = true }
        var end = start + 1
        while end < leaderCount, addPrice(of: queue[end]) { end += 1 }
        while true {
            // A mover that has just got its price may have left room for another.
            while addMover() {}
            guard end < queue.count, addPrice(of: queue[end]) else { return (page, end) }
            end += 1
        }
    }

    /// The largest mover may take any room, but several take at most half.
    private func fits(_ page: Page) -> Bool {
        let priced = page.priced.reduce(-gap) { $0 + gap + widths[$1] }
        let movers = page.movers.reduce(0) { $0 + gap + moverWidths[$1] }
        let left = widths.count - page.tickerCount
        // The count is one character and its digits.
        let count = page.showsCount && left > 0 ? gap + 1 + String(left).utf8.count : 0
        return priced + movers + count <= room && (page.movers.count < 2 || 2 * (movers - gap) <= room)
    }
}
