import Formats
import Prices

/// What a watchlist or a broker's positions export says. Nothing here has been looked up.
package struct ImportedFile: Equatable, Sendable {
    package struct Item: Equatable, Sendable {
        /// The first on which it appears, from 1.
        package let line: Int
        package let written: String
        package let spelling: Spelling
        /// The file's description of it.
        package let name: String?
        /// Of all its rows together. Nil if it is only watched, negative if it is held short, and never zero.
        package let shares: Amount?
        package let cost: Cost?
        /// What the file says that it is priced in.
        package let currency: Currency?
        /// The file's market price of one share. It serves to check a look-up, and is never a cost.
        package let price: Amount?
        /// Its section in a TradingView list.
        package let group: String?
    }

    package enum Spelling: Hashable, Sendable {
        case symbol(Symbol)
        case isin(String)
        /// It must be looked up: Yahoo's spellings to try in order, which may be none, and a text to search for.
        case candidates([Symbol], search: String?)
    }

    package struct Cost: Equatable, Sendable {
        package enum Unit: Equatable, Sendable {
            /// Whatever the listing is quoted in, so pence in London.
            case listing
            case named(Currency)
            /// The account's currency, which the file does not name.
            case unnamed
        }

        /// Negative for a short position, whose sale brought money in.
        package let total: Amount
        package let unit: Unit
    }

    package struct Cash: Equatable, Sendable {
        package let line: Int
        package let amount: Amount
        /// Only if the file names it by its code, or by a sign of its own.
        package let currency: Currency?
    }

    /// Each of these is in the order of the file.
    package let items: [Item]
    package let cash: [Cash]
    package let skipped: [Problem]
    /// What was read one way, and might be meant another.
    package internal(set) var notes: [String] = []
    /// Whether it has a column of costs in all. Unlike a price, such a sum may well be in the account's currency.
    package internal(set) var hasTotalCosts: Bool = false
}

extension Problem {
    /// A file of a kind that is not read. The remedy lists the kinds that are.
    static func unsupported(_ cause: String, line: Int? = nil) -> Problem {
        let remedy = "import a table of positions saved as CSV, a TradingView or mop list, or a list of symbols"
        return Problem(line: line, cause, remedy: remedy)
    }

    static let notASymbol = Problem("is not a symbol")

    static let tooManyRows = Problem("it has more than \(Limits.importRows) rows", remedy: "import it in parts")
}
