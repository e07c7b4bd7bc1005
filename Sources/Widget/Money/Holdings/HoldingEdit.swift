import Formats
import Prices
import Store

/// What `hold` does to one symbol or currency in one account.
package struct HoldingEdit {
    package enum Place: Equatable {
        /// The account that has the symbol or currency already, or else outside every account.
        case wherever
        case outside
        case account(String)
    }

    /// The lot as the user typed it.
    package let lot: Lot
    private let isAddition: Bool
    /// Nil stands for the rows above the file's first heading.
    private var account: String?
    private let isPlaceOpen: Bool
    private var earlier: [Lot] = []
    /// The account's lots of that symbol or currency afterwards.
    package private(set) var lots: [Lot] = []
    /// The amount held across all accounts afterwards. Nil unless another account has some too.
    package private(set) var inAllAccounts: Lot?

    /// With `isAddition`, `lot` is added to what is held; otherwise it states the whole holding.
    package init(_ lot: Lot, isAddition: Bool, place: Place) {
        self.lot = lot
        self.isAddition = isAddition
        isPlaceOpen = place == .wherever
        if case .account(let name) = place { account = name }
    }

    package var replaced: [Lot] { earlier.filter { !lots.contains($0) } }
    package var added: [Lot] { lots.filter { !earlier.contains($0) } }
    /// The account as the end of a sentence, like ` in [broker]`. Empty if there is none.
    package var place: String { account.map { " in [\($0)]" } ?? "" }

    /// Whether a count or a sum has turned negative, which may have been meant as a subtraction.
    package var turnsNegative: Bool { lot.amount < .zero && earlier.shares ?? .zero > .zero }

    /// Whether every earlier lot had a cost, and now one has none.
    package var losesGain: Bool {
        !earlier.isEmpty && earlier.allSatisfy { $0.cost != nil } && lots.contains { $0.cost == nil }
    }

    package mutating func apply(to document: inout HoldingsDocument, quote: Quote?) throws(Problem) {
        if isPlaceOpen { account = document.rows.first { $0.subject == lot.subject }?.account }
        earlier = document.rows(in: account).filter { $0.subject == lot.subject }
        guard lot.amount != .zero || !earlier.isEmpty else {
            throw Problem("\(lot.subject.name) is not held\(place)", remedy: "'tickline holdings' shows what is.")
        }
        guard !isAddition || lot.subject.symbol == nil || earlier.shares ?? .zero >= .zero else {
            throw Problem(
                "\(lot.subject.name) is held short", remedy: "Give the count that is left, with its minus sign.")
        }
        do { lots = isAddition ? earlier + [lot] : try earlier.restated(as: lot, quote: quote) } catch {
            throw Problem("this comes to more than can be held")
        }
        lots = lots.map { earlier.contains($0) ? $0 : $0.namingUnit(of: quote) }
        try document.replace(earlier, with: lots, in: account)
        let all = document.rows.filter { $0.subject == lot.subject }
        inAllAccounts = all.count > lots.count ? all.shares.map { Lot(lot.subject, $0) } : nil
    }
}
