/// A price as an alert sees it.
package struct Sighting: Sendable {
    package let reading: Reading
    /// When its trading day began. A total's parts may each have their own.
    let dayStarts: ClosedRange<Double>

    package init(_ reading: Reading, parts: [Reading] = []) {
        self.reading = reading
        let starts = parts.map(\.dayStart)
        dayStarts = (starts.min() ?? reading.dayStart)...(starts.max() ?? reading.dayStart)
    }
}

extension Reading {
    /// Without known hours, a day is one of UTC.
    fileprivate var dayStart: Double {
        guard let hours = quote.hours else { return (quote.time / Seconds.day).rounded(.down) * Seconds.day }
        return state == .pre ? hours.open : hours.lastOpen(at: quote.time)
    }
}
