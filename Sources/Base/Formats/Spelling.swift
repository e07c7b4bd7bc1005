/// Finds what a mistyped word was meant to be.
package enum Spelling {
    package static func nearest(to word: String, among known: [String]) -> String? {
        let typed = Array(word.lowercased().utf8.prefix(64))
        let ranked = known.map { (word: $0, distance: distance(typed, Array($0.lowercased().utf8))) }
        if let best = ranked.min(by: { $0.distance < $1.distance }), best.distance <= max(1, typed.count / 3) {
            return best.word
        }
        return typed.count < 3 ? nil : known.first { $0.lowercased().utf8.starts(with: typed) }
    }

    /// "; did you mean 'x'?", or nothing.
    package static func hint(for word: String, among known: [String]) -> String {
        nearest(to: word, among: known).map { "; did you mean '\($0)'?" } ?? ""
    }

    /// A complaint that `word` is no known `noun`, which lists those that are.
    package static func unknown(_ noun: String, _ word: String, among known: [String]) -> String {
        let hint = hint(for: word, among: known)
        return "unknown \(noun) \(word.quoted)\(hint.isEmpty ? "." : hint) Known: \(known.joined(separator: ", "))"
    }

    /// Edits needed to turn one word into the other, where swapping two neighbours is one edit.
    private static func distance(_ first: [UInt8], _ second: [UInt8]) -> Int {
        var rows = [Array(0...second.count)]
        for row in first.indices {
            var costs = [row + 1]
            for column in second.indices {
                let change = rows[row][column] + (first[row] == second[column] ? 0 : 1)
                var cost = min(change, rows[row][column + 1] + 1, costs[column] + 1)
                if row > 0, column > 0, first[row] == second[column - 1], first[row - 1] == second[column] {
                    cost = min(cost, rows[row - 1][column - 1] + 1)
                }
                costs.append(cost)
            }
            rows.append(costs)
        }
        return rows[first.count][second.count]
    }
}
