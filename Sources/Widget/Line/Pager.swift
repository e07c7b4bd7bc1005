/// What stands on one page of a line that cannot hold everything. Each ticker is given by its place in `Pager.widths`.
struct Page {
    /// The tickers that have their prices.
    var priced: [Int] = []
    /// Those that have only their moves, the largest first.
    var movers: [Pager.Mover] = []
    var showsCount = false

    var tickerCount: Int { priced.count + movers.count }
}

/// Deals tickers out to pages, by their widths alone.
struct Pager {
    typealias Mover = (place: Int, width: Int)

    /// The width of each ticker with its price: the alerts, then the pins, then the rest.
    let widths: [Int]
    let alertCount: Int
    /// How many are alerts or pins, which stand on every page that has room.
    let leaderCount: Int
    /// The largest move first.
    let movers: [Mover]
    /// The width of the count on a page that shows so many tickers. Nil if none is left.
    let countWidth: (Int) -> Int?
    let room: Int
    /// The separator's width.
    let gap: Int

    var pages: [Page] {
        var pages: [Page] = []
        var next = 0
        while next < widths.count {
            let (page, end) = page(startingAt: next)
            // A ticker that does not fit beside the alerts waits until they have been seen.
            let hidesAnAlert = next >= alertCount && page.priced.count { $0 < alertCount } < alertCount
            if !hidesAnAlert { pages.append(page) }
            next = hidesAnAlert ? next + 1 : end
        }
        return pages
    }

    /// Gives out the room, to what matters most first. `end` is where the next page starts.
    private func page(startingAt start: Int) -> (page: Page, end: Int) {
        var page = Page(priced: [start])
        var waitingMovers = movers[...]
        func claim(_ addition: (inout Page) -> Void) -> Bool {
            var fuller = page
            addition(&fuller)
            guard fits(fuller) else { return false }
            page = fuller
            return true
        }
        func addPrice(of place: Int) -> Bool {
            page.priced.contains(place)
                || claim { page in
                    page.priced.append(place)
                    page.movers.removeAll { $0.place == place }
                }
        }
        func addMover() -> Bool {
            waitingMovers = waitingMovers.drop { page.priced.contains($0.place) }
            guard let mover = waitingMovers.first, claim({ $0.movers.append(mover) }) else { return false }
            waitingMovers.removeFirst()
            return true
        }

        // Whoever has turned to a later page has seen the movers, so there the pins come before them.
        _ = (0..<(start == 0 ? alertCount : leaderCount)).allSatisfy(addPrice)
        _ = addMover()
        _ = claim { $0.showsCount = true }
        _ = (0..<leaderCount).allSatisfy(addPrice)
        var end = start
        repeat {
            end += 1
            // A mover that has just got its price may have left room for another.
            while addMover() {}
        } while end < widths.count && addPrice(of: end)
        page.priced.sort()
        return (page, end)
    }

    /// The largest mover may take any room, but several take at most half.
    private func fits(_ page: Page) -> Bool {
        let priced = page.priced.reduce(-gap) { $0 + gap + widths[$1] }
        let movers = page.movers.reduce(0) { $0 + gap + $1.width }
        let count = page.showsCount ? countWidth(page.tickerCount).map { gap + $0 } : nil
        return priced + movers + (count ?? 0) <= room && (page.movers.count < 2 || 2 * (movers - gap) <= room)
    }
}
