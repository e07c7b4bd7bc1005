/// Which page is showing. It follows from the clock, so every host agrees without talking to the others.
package struct PageTurner: Equatable, Sendable {
    /// The page that was last turned to by hand, counting on past the last page.
    package let page: Int
    /// When `page` was turned to. It then stays for a whole turn.
    package let since: Double

    package init(page: Int = 0, since: Double = 0) {
        self.page = page
        self.since = since
    }

    private func count(at now: Double, every seconds: Double) -> Int {
        page + (seconds > 0 ? Int(((now - since) / seconds).rounded(.down)) : 0)
    }

    package func index(of pageCount: Int, at now: Double, every seconds: Double) -> Int {
        (count(at: now, every: seconds) % pageCount + pageCount) % pageCount
    }

    package func turned(by step: Int, at now: Double, every seconds: Double) -> PageTurner {
        PageTurner(page: count(at: now, every: seconds) + step, since: now)
    }

    package func nextTurn(after now: Double, every seconds: Double) -> Double {
        seconds > 0 ? since + Double(count(at: now, every: seconds) - page + 1) * seconds : .infinity
    }
}
