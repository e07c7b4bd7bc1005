import Formats
import Money
import Prices
import Views

/// What a watchlist or a broker's positions export says. Nothing here has been looked up.
package struct ImportedFile: Equatable, Sendable {
    package struct Item: Equatable, Sendable {
        /// The first line on which the item appears, counting from 1.
        package let line: Int
        /// The symbol as the file has it, or else the ISIN, or else the name.
        package var written: String
        package var spelling: Spelling
        /// The company's or fund's name, as the file gives it.
        package var name: String?
        /// The sum of all the item's rows. Nil if it is only watched, negative if it is held short, and never zero.
        package var shares: Amount?
        package var cost: Cost?
        /// The currency that the file says the item is priced in.
        package var currency: Currency?
        /// Whether only the language of the headings suggests that currency.
        var isCurrencyPresumed = false
        /// The market price of one share, and the value of all. They only check a listing, and are never a cost.
        package var price: Figure?
        package var value: Figure?
        /// False if its rows give different prices.
        var hasOnePrice = true
        /// The item's group in a watchlist.
        package var group: String?
        /// Whether it stands alone in its row of a table, as a section's title does.
        var mayBeTitle = false
        /// Whether it may be no holding at all, should no listing be found for it.
        var mayBeRemark = false
        /// Whether it has a value that neither a price nor an ISIN shows to be a holding's.
        var isUnconfirmed = false
        /// Whether its row is marked as a sale of shares held, and so cannot open a short position.
        var isSale = false
        /// Whether only a negative value says that it is held short. That column may be the gain instead.
        var isShortByValue = false
        /// Whether the file gives it a value of zero that its price bears out.
        var isWorthless = false
        /// The cells that tell its row from others of the same listing.
        var tradeDate = ""
        var account = ""

        /// A symbol that is only watched, with no price beside it, is not worth a search.
        var canBeChecked: Bool { shares != nil || price != nil }

        /// The texts by which `--as` or an earlier import may name the item. Those with its currency come first, since
        /// the same letters in two currencies are two listings.
        var texts: [String] {
            let plain = [written, spelling.isin, name].compactMap(\.self)
            return (currency.map { currency in plain.map { $0 + " in " + currency.code } } ?? []) + plain
        }

        /// `why` follows the item's text.
        func problem(_ why: String) -> Problem { Problem(line: line, written.quoted + " " + why) }

        /// Under a currency's code, the count is the sum. Its value may be in the account's currency.
        var asCash: Cash {
            if let own = Exchanges.currency(written) { return Cash(line: line, amount: shares ?? .zero, currency: own) }
            let amount = value?.amount ?? (try? (shares ?? .zero) * (price?.amount ?? .one))
            return Cash(line: line, amount: amount ?? .zero, currency: value?.currency ?? currency)
        }

        /// The item as something unpriced, at the file's own value if it has one.
        func omission(for cause: Omission.Cause) -> Omission {
            // A price is no stand-in, since for a bond or an option it would be out by 100 times.
            let isInOwnCurrency = !isCurrencyPresumed && !(value?.mayBeConverted == true && price != nil)
            let sum = value.map { Sum($0.amount, $0.currency ?? (isInOwnCurrency ? currency : nil)) }
            return Omission(
                line: line, name: name ?? written, value: isWorthless ? Sum(.zero, nil) : sum, cause: cause,
                isInDollars: value?.isInDollars == true,
                mayBeForeign: true)
        }
    }

    /// What a row tells of its listing before anything is looked up.
    package struct Spelling: Equatable, Sendable {
        package enum Trust: Sendable {
            /// By the user, or by an earlier import.
            case chosen
            /// The symbol names its exchange.
            case exact
            /// Nothing in the row points away from the first symbol, which is taken if nothing can be looked up.
            case presumed
            case unsure

            var isCertain: Bool { self == .chosen || self == .exact }
        }

        /// Yahoo's spellings to try, the likeliest first.
        package let symbols: [Symbol]
        package var trust: Trust
        /// A symbol that names no exchange, to search for.
        package var stem: String?
        package var isin: String?

        /// The symbol to take if nothing can be looked up.
        var symbol: Symbol? { trust == .unsure ? nil : symbols.first }

        /// Whether the listing may be in another currency than the one held, as those found by ISIN or name often are.
        var isOfAnyExchange: Bool { stem == nil && trust != .exact }

        /// Whether there is only a name to go by.
        package var isBlank: Bool { symbols.isEmpty && stem == nil && isin == nil }
    }

    package struct Figure: Equatable, Sendable {
        package var amount: Amount
        /// Nil unless the cell, its heading or a column of its own names it.
        package let currency: Currency?
        /// Whether it has a bare `$`, which may be any country's.
        let isInDollars: Bool
        /// Whether it may be in the account's currency although the row names another.
        var mayBeConverted = false
    }

    package struct Cost: Equatable, Sendable {
        package enum Unit: Equatable, Sendable {
            case named(Currency)
            /// The row's currency, or with nil whatever the listing is quoted in, so pence in London.
            case presumed(Currency?)
            /// The account's currency, which the file does not name.
            case unnamed
        }

        /// Negative for a short position, whose sale brought money in.
        package var total: Amount
        /// Whether the file gives it for one share.
        let isPerShare: Bool
        package var unit: Unit = .presumed(nil)
        /// Whether its own cell or heading names the unit.
        var namesUnit = false
    }

    package struct Cash: Equatable, Sendable {
        package let line: Int
        package let amount: Amount
        /// Nil unless the file names the currency by its code, or by a sign that no other currency uses.
        package let currency: Currency?
    }

    /// A row that has money in it, and that is not taken as a listing.
    struct Omission: Equatable, Sendable {
        enum Cause {
            /// It is of a kind that has no price, or the user has said so.
            case noPrice
            /// No listing answers to it. The first time, it may be a holding whose symbol has been damaged.
            case noListing
            /// It could not be read or looked up, and so may be something that the account already has.
            case failure
            /// It could not be read, and lacks a symbol or a quantity. Only the user knows if it is a total or a remark.
            case stray
        }

        let line: Int
        let name: String
        var value: Sum?
        var cause: Cause
        /// Whether its value has a bare `$`, which may be any country's.
        var isInDollars = false
        /// Whether the user has said that it is a holding.
        var isChosen = false
        /// Whether no listing was found for it, perhaps because it is of another country than those that were.
        var mayBeForeign = false
        /// What `--as` calls it, where that is not made from its name.
        var choiceText: String?
        /// Set if it is all words, and so may head the rows down to that line.
        var lastLineUnder: Int?
        /// What it becomes if the user names its listing.
        var item: Item?

        /// The text by which `--as` names it. That of a stray row differs from a listing's of the same name. With no value it
        /// may be a footer, whose date is masked so that the answer also fits the next file. A bare count is not masked,
        /// since the answer would then fit any holding that has lost its symbol.
        var text: String? {
            choiceText
                ?? (cause == .stray
                    ? "row " + (value == nil && WrittenNumber(name) == nil ? name.withoutNumbers : name) : nil)
        }

        /// `unnamed` is the currency of the file's other sums that name none.
        func sum(orIn unnamed: Currency?) -> Sum? {
            let isOtherMoney = isInDollars && !Exchanges.dollars.contains(unnamed?.code ?? "")
            return value.map { Sum($0.amount, $0.currency ?? (isOtherMoney ? .dollar : unnamed)) }
        }
    }

    /// Items, cash and skipped rows are each in the order of the file.
    package internal(set) var items: [Item] = []
    package internal(set) var cash: [Cash] = []
    package internal(set) var skipped: [Problem] = []
    /// Those of the skipped rows that have money in them.
    var omissions: [Omission] = []
    /// The lines whose value is that of the rows under them.
    var subtotals: Set<Int> = []
    /// Lines that are no positions, and have a sum in them.
    var passedOver: [Problem] = []
    /// The rows of each item that has several.
    var addedUp: [[Item]] = []
    /// What was left out, where that may surprise.
    package internal(set) var notes: [Problem] = []
    /// The currencies that the headings name, or that their language suggests.
    var usualCurrencies: [Currency] = []
    /// The columns that the user named, for the next import to remember.
    var columns: [String] = []
    /// For each symbol, the first line that could not be read and may hold shares of it.
    var unreadLines: [String: Int] = [:]
    /// Whether a row of cash could not be read, so that the others are not all of it.
    var lacksCash = false
    /// The main table's columns, for a question that only prices can raise.
    var layout: ColumnLayout?
    /// Set if the table can be read, but perhaps not rightly.
    package internal(set) var question: Question?

    /// Every text by which `--as` may name a row.
    package var texts: [String] { items.flatMap(\.texts) + omissions.compactMap(\.text) }

    package var questionOfMarket: Question? { layout?.questionOfMarket }

    package var holdsAnything: Bool { !cash.isEmpty || !omissions.isEmpty || items.contains { $0.shares != nil } }
}
