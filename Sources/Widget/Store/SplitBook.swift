import Formats
import Prices

/// The splits that providers have told of, and the recent leaps in price that may be more.
///
/// It is kept with the state and not in the cache, since a price never shows a past split, and so cannot bring it back.
package struct SplitBook: Sendable {
    package struct Leap: Sendable {
        package let time: Double
        /// When a provider last answered whether it was a split. Nil until one has.
        package var answered: Double?

        package init(time: Double, answered: Double? = nil) {
            self.time = time
            self.answered = answered
        }
    }

    private struct Page {
        let symbol: Symbol
        var splits: [Split] = []
        var leap: Leap?
    }

    private var pages: [Page]

    package static func file(in home: Home) -> StoredFile { home.file("splits.json", in: .state) }

    package init(home: Home) { self.init(Self.file(in: home).json) }

    package init(_ json: JSON) {
        pages = json.members.compactMap { member in
            let splits = member.value["splits"].elements.compactMap {
                Split(time: $0[0].time, newShares: $0[1].amount, oldShares: $0[2].amount)
            }
            let leap = member.value["leap"].time.map { Leap(time: $0, answered: member.value["answered"].time) }
            return Symbol(member.key).map { Page(symbol: $0, splits: splits, leap: leap) }
        }
    }

    private var json: JSON {
        .object(
            pages.filter { !$0.splits.isEmpty || $0.leap != nil }.map { page in
                let splits = page.splits.map {
                    JSON.array([JSON(seconds: $0.time), JSON($0.newShares), JSON($0.oldShares)])
                }
                let members = JSON([
                    "splits": .array(splits), "leap": page.leap.map { JSON(seconds: $0.time) },
                    "answered": page.leap?.answered.map(JSON.init(seconds:)),
                ])
                return JSON.Member(page.symbol.text, members)
            })
    }

    package var isEmpty: Bool { pages.isEmpty }

    /// Oldest first.
    package func splits(of symbol: Symbol) -> [Split] { pages.first { $0.symbol == symbol }?.splits ?? [] }

    package subscript(leapOf symbol: Symbol) -> Leap? {
        get { pages.first { $0.symbol == symbol }?.leap }
        set { change(symbol) { $0.leap = newValue } }
    }

    /// When the symbol's price leapt, if no provider has been able to say since whether that was a split.
    package func unexplainedLeap(of symbol: Symbol) -> Double? {
        self[leapOf: symbol].flatMap { $0.answered == nil ? $0.time : nil }
    }

    /// Splits within a day of each other are taken for the same one.
    package mutating func add(_ splits: [Split], of symbol: Symbol) {
        change(symbol) { page in
            for split in splits where !page.splits.contains(where: { abs($0.time - split.time) < Seconds.day }) {
                page.splits.append(split)
            }
            page.splits.sort { $0.time < $1.time }
        }
    }

    private mutating func change(_ symbol: Symbol, _ change: (inout Page) -> Void) {
        let place = pages.firstIndex { $0.symbol == symbol } ?? pages.count
        if place == pages.count { pages.append(Page(symbol: symbol)) }
        change(&pages[place])
    }

    /// Makes the change here and, if it changes anything, in the file too.
    package mutating func update(in home: Home, _ change: (inout SplitBook) -> Void) throws {
        let before = json
        change(&self)
        guard json != before else { return }
        try Self.file(in: home).update { json in
            var stored = SplitBook(json)
            change(&stored)
            return stored.json
        }
    }
}
