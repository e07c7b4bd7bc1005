import Formats
import Line
import Prices
import Spans

extension Host {
    package static var tmux: Host {
        Host(
            name: "tmux",
            // A line may wait over a second to be drawn, and a highlight must outlast that.
            abilities: Abilities(clicks: true, paging: .always, shortestHighlight: 1.2),
            encode: { frame, theme in TmuxMarkup.encode(frame.spans, theme: theme) },
            // tmux redraws for only the first line in each second, and kills a job that is silent for an hour.
            repeats: Repeats(echo: { $0.rounded(.down) + 1.05 }, heartbeat: 30 * Seconds.minute),
            // The snippet sets this on a green bar, where a rise could not be read.
            adapt: { theme, environment in environment["TICKLINE_DARK_GROUND"] == "1" ? theme.onDarkGround : theme },
            snippets: { [.tmux] },
            configCheck: {
                ConfigCheck(places: [.inHome(".tmux.conf"), .inConfigFolder("tmux/tmux.conf")]) {
                    TmuxConfig($0).mistakes
                }
            })
    }
}

/// Markup for the output of a `#(…)` job in tmux's status line.
private struct TmuxMarkup {
    let theme: Theme
    let isClickable: Bool
    /// One growing string, since joining many short ones took a tenth of a drawing.
    var output = ""
    /// The click token of the range that is open.
    var range: String?

    static func encode(_ spans: [Span], theme: Theme) -> String {
        guard !spans.isEmpty else { return "" }
        var markup = TmuxMarkup(theme: theme, isClickable: spans.contains { $0.clickToken != nil })
        markup.output.reserveCapacity(64 * spans.count)
        // Between these two, `default` means whatever the theme had set.
        markup.output += "#[push-default]"
        markup.writeOnGround(spans)
        markup.enterRange(nil)
        markup.output += "#[pop-default]"
        return markup.output
    }

    /// A ground reaches one cell past the text on each side. The spaces that pad a short page keep the bar's colour.
    private mutating func writeOnGround(_ spans: [Span]) {
        guard let ground = theme.background else { return write(spans) }
        let text = spans.withoutTrailingSpaces
        let margin = "#[bg=\(Self.name(of: ground))] #[default]"
        enterRange(Layout.listToken)
        output += margin
        write(text)
        enterRange(Layout.listToken)
        output += margin + Span.spaces(spans.width - text.width).text
    }

    private mutating func write(_ spans: [Span]) {
        for span in spans {
            // The gaps take the mouse too, or the wheel would stall when a new page put one under it.
            enterRange(span.clickToken ?? Layout.listToken)
            let attributes = Self.attributes(of: theme.paint(span.style), on: theme.background)
            if !attributes.isEmpty { writeTag(attributes) }
            output += Self.escaped(span.text)
            if !attributes.isEmpty { writeTag("default") }
        }
    }

    /// A range has tags of its own, since tmux 3.3 drops any tag with a word that it does not know.
    private mutating func enterRange(_ token: String?) {
        guard isClickable, token != range else { return }
        if range != nil { writeTag("norange") }
        if let token { writeTag("range=user|", token) }
        range = token
    }

    private mutating func writeTag(_ words: String, _ value: String = "") {
        output += "#["
        output += words
        output += value
        output += "]"
    }

    private static func attributes(of paint: Theme.Paint, on background: Color?) -> String {
        var words: [String] = []
        if let color = paint.color { words.append("fg=" + name(of: color)) }
        if let background { words.append("bg=" + name(of: background)) }
        if paint.isDim { words.append("dim") }
        if paint.isUnderlined { words.append("underscore") }
        return words.joined(by: ",")
    }

    private static func name(of color: Color) -> String {
        guard let index = color.palette else { return color.hex }
        // Many themes use bright black as the bar's background, so grey is a fixed mid-tone.
        if index == 8 { return "colour244" }
        return index < 8 ? Color.names[index] : "colour" + String(index)
    }

    /// Output is expanded and then parsed, and each pass halves a run of `#`, but the first spares one before `[`.
    private static func escaped(_ text: String) -> String {
        guard text.utf8.contains(UInt8(ascii: "#")) else { return text }
        var output = ""
        var run = 0
        for scalar in text.unicodeScalars {
            if scalar == "#" {
                run += 1
                continue
            }
            output += String(repeating: "#", count: run * (scalar == "[" ? 2 : 4))
            output.unicodeScalars.append(scalar)
            run = 0
        }
        // An empty tag closes a final run, so that it reads the same whatever comes next.
        return run == 0 ? output : output + String(repeating: "#", count: run * 2) + "#[]"
    }
}

/// The lines of a `tmux.conf`, less its comments.
private struct TmuxConfig {
    private let lines: [(number: Int, text: String)]
    /// The number of the line that loads our snippet.
    private let setupLine: Int?

    init(_ all: [String]) {
        lines = ConfigCheck.statements(in: all)
        setupLine = lines.last { $0.text.includes("tickline init tmux") }?.number
    }

    var mistakes: [Problem] {
        lines.flatMap { orderMistakes(in: $0.text, line: $0.number) + jobMistakes(in: $0.text, line: $0.number) }
    }

    private func orderMistakes(in text: String, line: Int) -> [Problem] {
        guard (setupLine ?? 0) < line else { return [] }
        if text.includes("#{tickline}") {
            let remedy = "put the 'tickline init tmux' line after this one"
            return [Problem(line: line, "nothing fills #{tickline}", remedy: remedy)]
        }
        if let setupLine, loadsATheme(text) {
            let what = "a theme loaded here would replace the tickers added on line \(setupLine)"
            return [Problem(line: line, what, remedy: "put the 'tickline init tmux' line last")]
        }
        let appends = text.words.contains { $0.hasPrefix("-") && $0.includes("a") }
        let isElsewhere = lines.contains {
            ["status-left", "status-format"].contains(where: $0.text.includes) && $0.text.includes("#{tickline}")
        }
        guard let setupLine, side(setBy: text) == "status-right", !appends, !isElsewhere else { return [] }
        let what = "this replaces the tickers added on line \(setupLine)"
        return [Problem(line: line, what, remedy: "put the 'tickline init tmux' line last")]
    }

    /// Whether the line runs or sources the plugin manager or a theme, which may replace the status line.
    private func loadsATheme(_ text: String) -> Bool {
        let loads = ["run", "run-shell", "source", "source-file"].contains(text.words.first)
        return loads && ["tpm", ".tmux'", ".tmux\"", ".tmux ", "theme"].contains(where: (text + " ").includes)
    }

    /// For a `#(tickline …)` of the user's own.
    private func jobMistakes(in text: String, line: Int) -> [Problem] {
        let jobs = text.parts(around: "#(").dropFirst().map { $0.cut(at: ")")?.before ?? $0 }
        guard let job = jobs.first(where: { $0.includes("tickline") }) else { return [] }
        var found = ConfigCheck.mistakes(inCommand: job, for: .tmux, line: line)
        if let side = side(setBy: text), !lines.contains(where: { $0.text.includes(side + "-length") }) {
            found.append(
                Problem(line: line, "tmux cuts \(side) short by default", remedy: "set -g \(side)-length 120"))
        }
        return found
    }

    private func side(setBy text: String) -> String? {
        ["status-left", "status-right"].first(where: text.words.contains)
    }
}
