import Formats
import Line
import Prices
import Spans

extension Host {
    package static var swiftbar: Host {
        Host(
            name: "swiftbar", abilities: Abilities(paging: .always),
            encode: { SwiftBarMenu(frame: $0, theme: $1).lines.joined(by: "\n") }, blank: SwiftBarMenu.reset,
            // SwiftBar reads the whole menu anew for each frame.
            repeats: Repeats(rest: 1), snippets: { [.swiftbar] })
    }
}

/// What a streamable plugin prints: the line for the menu bar, and a menu with every ticker.
private struct SwiftBarMenu {
    /// Makes SwiftBar forget the last frame.
    static let reset = "~~~"
    private static let separator = "---"
    /// Unless `emojize` and `symbolize` are off, `:word:` would become a picture. A fixed-width font keeps the columns
    /// straight.
    private static let parameters = "ansi=true emojize=false symbolize=false font=Menlo size=12"

    let frame: Frame
    let theme: Theme

    var lines: [String] {
        // Unlike a tooltip, a menu scrolls.
        var menu = TickerTable(frame, mostLines: 80).items.map {
            $0.isEmpty ? Self.separator : item($0, opening: $1?.clickToken)
        }
        if frame.tickers.isEmpty { menu.append(item([Span("Search for a symbol")], opening: Layout.addToken)) }
        if let problem = frame.problem { menu.append(item([Span("\(problem.mark): run tickline doctor", .down)])) }
        return [Self.reset, item(frame.spans) + " dropdown=false", Self.separator] + menu
    }

    private func item(_ spans: [Span], opening token: String? = nil) -> String {
        let text = SwiftBarMarkup.encode(spans, theme: theme) + " | " + Self.parameters
        guard let token else { return text }
        // SwiftBar wants a full path, so a shell finds ours. The token holds nothing of the symbol.
        let path = "PATH=$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"
        let command = "\(path) tickline browse --window --clicked \(token)"
        return text + " terminal=false bash=/bin/sh param0=-c param1=\"\(command)\""
    }
}

/// The few ANSI colours that SwiftBar draws truly. It has no RGB, dim or underlined text.
private enum SwiftBarMarkup {
    private static let plain = "\u{1B}[0m"

    /// Starting and ending with an escape keeps `--` from making a submenu, and padding from being trimmed.
    static func encode(_ spans: [Span], theme: Theme) -> String {
        var output = ""
        var current = ""
        for span in spans {
            let paint = theme.paint(span.style)
            let color = paint.color ?? (paint.isDim ? theme.muted ?? .grey : nil)
            let escape = color.map { "\u{1B}[\(code(for: $0))m" } ?? plain
            if escape != current { output += escape }
            current = escape
            output += span.text.escaping { quote($0, breakingWith: escape) }
        }
        return output + plain
    }

    /// Puts `escape`, which changes no colour, inside `~~~` and `\e`. SwiftBar takes those for a reset and an escape.
    private static func quote(_ scalar: Unicode.Scalar, breakingWith escape: String) -> String? {
        switch scalar {
        case "~": "~" + escape
        case "\\": "\\\\" + escape
        // The first `|` ends an item's text and cannot be quoted, so a look-alike stands in.
        case "|": "│"
        default: nil
        }
    }

    /// The basic colour of the same hue, or for a colour with little hue one of the 24 greys from 232 on. SwiftBar
    /// draws the 216 mixed colours of the 256-colour palette wrongly.
    private static func code(for color: Color) -> String {
        if let index = color.palette, index < 8 { return String(30 + index) }
        let channels = color.channels.map { Int($0) }
        let lowest = channels.min() ?? 0
        let highest = channels.max() ?? 0
        let middle = (lowest + highest) / 2
        guard highest - lowest >= 48 else { return "38;5;" + String(232 + min(23, middle / 10)) }
        // A basic colour's number has a bit each for red, green and blue.
        return String(30 + channels.reversed().reduce(0) { $0 * 2 + ($1 >= middle ? 1 : 0) })
    }
}
