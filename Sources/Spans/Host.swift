/// A program that shows the line.
package enum Host: String, CaseIterable, Sendable {
    case ansi, plain, tmux, waybar, polybar, i3blocks, zsh, bash, json

    package var isBar: Bool { self == .tmux || self == .waybar || self == .polybar || self == .i3blocks }
    package var isPrompt: Bool { self == .zsh || self == .bash }

    /// One line of the host's markup. For waybar that is the `text` of its object.
    package func encode(_ spans: [Span], theme: Theme) -> String {
        switch self {
        case .plain, .json: spans.text
        case .ansi: TerminalEncoder.ansi.encode(spans, theme: theme)
        case .zsh: TerminalEncoder.zsh.encode(spans, theme: theme)
        case .bash: TerminalEncoder.bash.encode(spans, theme: theme)
        case .tmux: TmuxEncoder.encode(spans, theme: theme)
        case .polybar: PolybarEncoder.encode(spans, theme: theme)
        case .waybar, .i3blocks: PangoEncoder.encode(spans, theme: theme)
        }
    }
}

extension [Span] {
    /// Encodes each stretch of spans that shares a click token.
    func joinedByClickToken(_ encode: (_ token: String?, ArraySlice<Span>) -> String) -> String {
        var output = ""
        var rest = self[...]
        while let first = rest.first {
            let stretch = rest.prefix { $0.clickToken == first.clickToken }
            output += encode(first.clickToken, stretch)
            rest = rest.dropFirst(stretch.count)
        }
        return output
    }
}
