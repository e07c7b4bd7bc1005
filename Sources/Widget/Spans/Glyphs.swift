import Prices

/// The pictures that tickline draws with characters, and their ASCII stand-ins.
package struct Glyphs: Equatable, Sendable {
    package let isASCII: Bool
    /// Whether the line avoids the characters that an East Asian terminal may draw two cells wide.
    private let isNarrow: Bool
    private let up: String
    private let down: String

    package init(ascii: Bool = false, narrow: Bool = false, theme: Theme = Theme()) {
        isASCII = ascii
        isNarrow = narrow
        let (up, down) = (theme.upArrow ?? (narrow ? "▴" : "▲"), theme.downArrow ?? (narrow ? "▾" : "▼"))
        self.up = ascii && !up.isASCII ? "+" : up
        self.down = ascii && !down.isASCII ? "-" : down
    }

    package var ellipsis: String { isASCII ? "..." : isNarrow ? "⋯" : "…" }
    package var star: String { isASCII ? "*" : "★" }
    package var flag: String { isASCII ? "!" : "⚑" }
    /// What stands for an amount that is hidden.
    package var mask: String { isASCII ? "***" : isNarrow ? "∙∙∙" : "•••" }
    /// What goes before the count of tickers that are left. A plus sign would read as a change.
    package var more: String { isASCII ? ">" : "»" }
    package var dot: String { isASCII ? " - " : " · " }

    package func arrow(_ direction: Direction) -> String {
        switch direction {
        case .up: up
        case .down: down
        case .flat: ""
        }
    }

    package func fetchingNotice(at time: Double) -> String {
        let frames = Array(isASCII ? #"|/-\"# : "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
        return "\(frames[Int(abs(time) * 12) % frames.count]) Fetching data\(ellipsis)"
    }

    /// A level line of so many cells.
    package func rule(_ cells: Int) -> String { String(repeating: isASCII ? "-" : "─", count: max(0, cells)) }

    /// A bar of a height from 0 to 7.
    package func bar(_ height: Int) -> String {
        let height = min(max(height, 0), 7)
        if isASCII { return ["_", "_", ".", "-", "-", "=", "^", "^"][height] }
        if isNarrow { return ["⣀", "⣤", "⣶", "⣿"][height / 2] }
        return Unicode.Scalar(0x2581 + height).map(String.init) ?? ""
    }
}
