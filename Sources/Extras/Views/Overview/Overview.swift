import Line
import Money
import Prices
import Providers

/// Everything that the user follows, with each symbol once: what `list` prints and `browse` opens on.
package struct Overview {
    package enum Place: Equatable {
        case holdings, paper
        /// A nil group is the favorites above the first heading.
        case favorites(group: String?)
        /// Symbols that only have an alert.
        case alerts
    }

    package enum Order: String, CaseIterable {
        case file, change, value, name
    }

    package struct Row {
        package let ticker: Ticker
        package let isFavorite: Bool
        /// The symbol's valued position. Nil outside the sections of holdings and paper positions.
        let held: Valuation.Row?
    }

    package struct Section {
        package let place: Place
        package var rows: [Row]
        /// What the section is worth. Only the holdings and the paper portfolio have a total.
        let total: (valuation: Valuation, ticker: Ticker)?

        var name: String {
            switch place {
            case .holdings: "Holdings"
            case .paper: "Paper portfolio"
            case .favorites(let group): group ?? "Favorites"
            case .alerts: "Alerts"
            }
        }
    }

    package private(set) var sections: [Section] = []
    package let credits: [Credit]

    /// A symbol is listed only in the first section that has it. A section with no rows and no total is dropped.
    package init(_ all: [Section], credits: [Credit]) {
        self.credits = credits
        var listed = Set(all.compactMap { $0.total?.ticker.symbol })
        for var section in all {
            section.rows = section.rows.filter { listed.insert($0.ticker.symbol).inserted }
            if section.total != nil || !section.rows.isEmpty { sections.append(section) }
        }
    }

    /// Every row's ticker, without the totals.
    package var tickers: [Ticker] { sections.flatMap { $0.rows.map(\.ticker) } }

    /// What can be selected, from the top: each total, and each row.
    package var selectable: [Ticker] {
        sections.flatMap { [$0.total?.ticker].compactMap { $0 } + $0.rows.map(\.ticker) }
    }

    package func section(of symbol: Symbol) -> Section? {
        sections.first { $0.rows.contains { $0.ticker.symbol == symbol } }
    }

    /// Sorts the rows within each section: names from A to Z, or the greatest figure first and rows without one last.
    package func sorted(by order: Order) -> Overview {
        var sorted = self
        for index in sections.indices where order != .file {
            sorted.sections[index].rows.sort { one, other in
                guard order != .name else { return one.name < other.name }
                let figures = [one, other].map { order == .change ? $0.ticker.reading?.day.percent : $0.held?.value }
                guard let first = figures[0] else { return false }
                return figures[1].map { first > $0 } ?? true
            }
        }
        return sorted
    }
}

extension Overview.Row {
    fileprivate var name: String { (ticker.name ?? ticker.label).lowercased() }
}
