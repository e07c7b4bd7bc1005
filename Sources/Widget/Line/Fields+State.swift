import Prices
import Spans

/// The words that tell a price from one that is live in regular hours.
extension Fields {
    /// For the line, where colour tells a closed or stale price. It brings its own space, or is empty.
    var state: [Span] {
        words(naming: ticker.state == .closed && !style.hasColor, withMove: ticker.move?.showsAfterHours == true)
    }

    /// For a table, which names every state and has room for every move.
    package func status(namingState: Bool = true) -> [Span] {
        guard ticker.brokenFile == nil else { return [] }
        var spans = words(naming: namingState && ticker.state != .live && !ticker.state.isExtended, withMove: true)
        if let first = spans.first { spans[0] = first.with(text: String(first.text.dropFirst())) }
        return spans
    }

    /// As much as applies of ` post ▼8.0% closed 5d`.
    private func words(naming namesState: Bool, withMove: Bool) -> [Span] {
        var spans: [Span] = []
        func add(_ word: String?) { if let word { spans.add(Span(" " + word, .muted)) } }
        add(ticker.reading?.extendedSession?.rawValue)
        if withMove, let move = ticker.reading?.afterHours {
            add("")
            for span in style.move(move, withFigure: true) { spans.add(span) }
        }
        if let doubt = ticker.reading?.doubt {
            add(doubt.rawValue)
        } else {
            if namesState { add(ticker.state.rawValue) }
            add(ticker.reading?.age(at: now))
        }
        return ticker.state == .stale ? spans.greyed : spans
    }
}
