import Prices
import Spans

/// What a running bar remembers of each ticker, so that a price that only wobbles moves nothing else in the line.
struct Steadiness: Sendable {
    /// A ticker that loses no more cells than this has lost a digit or its arrow, and may well get them back.
    private static let mostSpareCells = 2

    private struct Memory {
        /// The time of the tick that it last rolled to.
        var rolled = -Double.infinity
        var move: Move?
        /// The cells that it took in each of its forms.
        var cells = Layout.Form.allCases.map { _ in 0 }
    }

    private var memories: [Symbol: Memory] = [:]

    /// Decides, for each ticker, whether it may roll and which move the layout goes by.
    mutating func settle(_ tickers: inout [Ticker], rollSeconds: Double, now: Double) {
        for index in tickers.indices {
            var memory = memories[tickers[index].symbol] ?? Memory()
            if let time = tickers[index].reading?.lastMove?.time {
                // A roll shows prices that never traded, so the true price must show for twice as long after it.
                tickers[index].mayRoll = time == memory.rolled || abs(time - memory.rolled) >= 3 * rollSeconds
                if tickers[index].mayRoll { memory.rolled = time }
            }
            memory.move = Move(of: tickers[index].reading, at: now, after: memory.move)
            tickers[index].move = memory.move
            memories[tickers[index].symbol] = memory
        }
    }

    /// A ticker's text, with spaces for the few cells that it has lost since an earlier frame.
    mutating func padded(_ text: [Span], of symbol: Symbol, as form: Layout.Form, limit: Int) -> [Span] {
        var memory = memories[symbol] ?? Memory()
        let earlier = min(memory.cells[form.rawValue], limit)
        var text = text
        if !text.isEmpty, earlier - text.width <= Self.mostSpareCells { text.add(.spaces(earlier - text.width)) }
        memory.cells[form.rawValue] = text.width
        memories[symbol] = memory
        return text
    }

    mutating func forgetWidths() {
        memories = memories.mapValues { Memory(rolled: $0.rolled, move: $0.move) }
    }
}
