import Formats
import Line
import Prices

extension Host {
    /// A script, or `tickline feed` on another machine.
    package static var json: Host {
        Host(
            name: "json", abilities: Abilities(color: false, paging: .notLaidOut),
            encode: { frame, _ in JSON.array(frame.tickers.map { row(for: $0, in: frame) }).text }, blank: "[]",
            // A reader can tell from this that the stream is alive.
            repeats: Repeats(heartbeat: Seconds.minute))
    }

    private static func row(for ticker: Ticker, in frame: Frame) -> JSON {
        let text = Fields(ticker, style: frame.style, now: frame.now).filling(
            ticker.template ?? frame.template ?? .full
        ).text
        let isMasked = frame.style.hidesAmounts && ticker.symbol.isTotal
        let more = JSON(["text": .string(text), "alert": ticker.alert.map { .string($0.plainTerms(in: frame.style)) }])
        let row = ticker.unconverted.json
        return (isMasked ? masked(row) : row).merging(more).flagged(frame.tag)
    }

    private static func masked(_ row: JSON) -> JSON {
        let sums = ["price", "previousClose"]
        return JSON.object(row.members.map { sums.contains($0.key) ? JSON.Member($0.key, .null) : $0 }).flagged(
            "masked")
    }
}
