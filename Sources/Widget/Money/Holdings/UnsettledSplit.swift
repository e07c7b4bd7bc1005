import Formats
import Posix
import Prices
import Store

/// An account's lots of one symbol, some of which are older than a split or a spin-off.
package struct UnsettledSplit: Sendable {
    package let symbol: Symbol
    let lots: [Lot]
    /// Whether another account has the symbol too.
    let isHeldElsewhere: Bool

    /// Whether the count of shares is wrong. A spin-off alone leaves it right.
    package var hasSplit: Bool { lots.contains(where: \.hasSplit) }

    /// What happened, and the `hold` command that settles it. `count` writes a number of shares, and may mask it.
    package func problem(on clock: Clock, count: (Amount) -> String) -> Problem {
        let account = (lots.first?.account ?? (isHeldElsewhere ? "" : nil)).map { " --account " + $0.shellWord } ?? ""
        func command(_ lots: [Lot]?) -> String {
            "tickline hold \(symbol.text.shellWord) \(lots?.shares.map(count) ?? "SHARES")\(account)"
        }
        let splits = lots.map(\.laterSplits).max { $0.count < $1.count } ?? []
        let events = splits.filter { $0.isPlain == hasSplit }.map {
            "\($0.terms) on \(CivilTime(clock.date(at: $0.time)).isoDate)"
        }.joined(by: " and ")
        guard hasSplit else {
            return Problem(
                "\(symbol.text) reports a split of \(events), which is probably a spin-off that left your shares alone",
                remedy: "if your broker agrees, run: " + command(lots))
        }
        return Problem(
            "there is no total, since \(symbol.text) split \(events) and its row is older",
            remedy: "check the count with your broker, and run: " + command(try? lots.afterSplits(on: nil)))
    }
}

extension Portfolio {
    package var unsettledSplits: [UnsettledSplit] {
        var found: [UnsettledSplit] = []
        for lot in lots where !lot.laterSplits.isEmpty {
            guard let symbol = lot.subject.symbol, !found.contains(where: { $0.lots.contains(lot) }) else { continue }
            let alike = lots.filter { $0.subject == lot.subject && Heading.isSame($0.account, lot.account) }
            let isHeldElsewhere = lots.count { $0.subject == lot.subject } > alike.count
            found.append(UnsettledSplit(symbol: symbol, lots: alike, isHeldElsewhere: isHeldElsewhere))
        }
        return found
    }
}
