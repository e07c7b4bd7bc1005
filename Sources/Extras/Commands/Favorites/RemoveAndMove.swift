import Formats
import Prices
import Spans
import Store

extension Command {
    static var remove: Command {
        Command(
            name: "remove", operands: "SYM...", operandCount: 1...Int.max, completion: .favorites,
            summary: "take symbols off the favorites", options: [.group], example: "tickline remove AAPL"
        ) { invocation, world in
            let symbols = try invocation.symbols(in: invocation.operands)
            var present: [Symbol] = []
            try world.home.favoritesFile.edit { favorites in
                try favorites.check(group: invocation[.group])
                present = favorites.listedSymbols(in: invocation[.group])
                favorites.remove(Set(symbols), from: invocation[.group])
            }
            let known = Set(present)
            try Output(invocation, world).print(symbols.filter(known.contains).map { [Span("Removed " + $0.text)] })
            // Only the first five get a spelling hint, since finding one is slow among many favorites.
            let failures = symbols.filter { !known.contains($0) }.enumerated().map {
                notAFavorite($1, among: $0 < 5 ? present : [])
            }
            for failure in failures.dropLast() { world.warn(failure.cause) }
            if let last = failures.last { throw last }
        }
    }

    static var move: Command {
        Command(
            name: "move", operands: "SYM POSITION", operandCount: 2...2, completion: .favorites,
            summary: "put a favorite in another place, counting from 1", options: [.group],
            example: "tickline move BTC-USD 1"
        ) { invocation, world in
            let symbol = try invocation.symbol(invocation.operands[0])
            let group = invocation[.group]
            var message = ""
            try world.home.favoritesFile.edit { favorites in
                let present = try favorites.symbols(inExisting: group)
                guard present.contains(symbol) else { throw notAFavorite(symbol, among: present) }
                let place = try invocation.place(invocation.operands[1], among: present.count)
                let leavesGroup = group == nil && favorites.leavesGroup(symbol, movingTo: place)
                guard !leavesGroup || favorites.groups(of: symbol).count == 1 else {
                    throw Problem(
                        "\(symbol.text) is in several groups, and would lose one",
                        remedy: "Move it within one, with --group.")
                }
                favorites.move(symbol, to: place, in: group)
                let joined =
                    (favorites.groups(of: symbol).first ?? nil).map { ", in [\($0)]" } ?? ", outside the groups"
                message = "Moved \(symbol.text) to position \(place)\(leavesGroup ? joined : "")"
            }
            try Output(invocation, world).print(message)
        }
    }

    private static func notAFavorite(_ symbol: Symbol, among favorites: [Symbol]) -> Problem {
        let hint = Spelling.hint(for: symbol.text, among: favorites.map(\.text))
        return Problem("\(symbol.text) is not a favorite\(hint)", remedy: "'tickline list' shows them.")
    }
}

extension Favorites {
    func check(group: String?) throws(Problem) {
        guard let group, !has(group: group) else { return }
        throw Problem(
            "there is no group \(group.quoted)\(Spelling.hint(for: group, among: groups))",
            remedy: "'tickline add SYM --group NAME' makes one.")
    }

    func symbols(inExisting group: String?) throws(Problem) -> [Symbol] {
        try check(group: group)
        return symbols(in: group)
    }
}
