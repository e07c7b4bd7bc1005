import Prices

/// Which page is showing. It follows from the clock, so every host agrees without talking to the others.
///
/// Each method takes the setting `rotateSeconds`: the time on each page, 0 to stay on any page, or nil if it is not set.
package struct PageTurner: Equatable, Sendable {
    /// How long a page that was turned to stays by default. Bars of different widths have different numbers of pages, so
    /// without this the wheel could not bring them all back to the first.
    private static let visitSeconds = 5 * Seconds.minute

    /// The page that was last turned to by hand, counting on past the last page.
    package let page: Int
    /// When `page` was turned to. It then stays for a whole turn.
    package let since: Double

    package init(page: Int = 0, since: Double = 0) {
        self.page = page
        self.since = since
    }

    private func count(at now: Double, every seconds: Double?) -> Int {
        guard let seconds else { return abs(now - since) < Self.visitSeconds ? page : 0 }
        return page + (seconds > 0 ? Int(((now - since) / seconds).rounded(.down)) : 0)
    }

    package func index(of pageCount: Int, at now: Double, every seconds: Double?) -> Int {
        (count(at: now, every: seconds) % pageCount + pageCount) % pageCount
    }

    package func turned(by step: Int, at now: Double, every seconds: Double?) -> PageTurner {
        PageTurner(page: count(at: now, every: seconds) + step, since: now)
    }

    package func nextTurn(after now: Double, every seconds: Double?) -> Double {
        guard let seconds else { return now < since + Self.visitSeconds ? since + Self.visitSeconds : .infinity }
        return seconds > 0 ? since + Double(count(at: now, every: seconds) - page + 1) * seconds : .infinity
    }
}
