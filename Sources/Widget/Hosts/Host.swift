import Integrations
import Line
import Posix
import Spans

/// A program that shows the line. To add one, write its value in a file of its own and list it in `all`.
package struct Host: Sendable {
    package static var all: [Host] {
        [.ansi, .plain, .tmux, .waybar, .polybar, .i3bar, .i3blocks, .pango, .qt, .swiftbar, .vim, .zsh, .bash, .json]
    }

    /// What a host can draw.
    package struct Abilities: Sendable {
        package var color: Bool = true
        /// Whether it takes frames fast enough for digits to roll and highlights to fade.
        package var roll: Bool = false
        /// Whether it can place a digit between two rows.
        package var slide: Bool = false
        /// Whether it can draw cents small and raised.
        package var priceTag: Bool = false
        /// Whether it tells which ticker was clicked.
        package var clicks: Bool = false
        package var paging: Paging
        /// The fewest seconds that a colour must last to be seen.
        package var shortestHighlight: Double = 0.35
    }

    /// What becomes of tickers that do not fit.
    package enum Paging: Sendable {
        case always, onlyWhileFollowing, never
        /// The host takes the tickers as data, so there is nothing to fit.
        case notLaidOut
    }

    /// What goes around the frames.
    package struct Framing: Sendable {
        /// Written before the first frame.
        package var opening: String = ""
        /// Written after each frame.
        package var terminator: String = "\n"
        /// Whether, on a terminal, each frame takes the place of the last.
        package var redrawsInPlace: Bool = false
    }

    /// When a stream must repeat a frame, and how soon it may send a new one.
    package struct Repeats: Sendable {
        /// For a host that may miss a frame: when to repeat one, given when it was sent.
        var echo: (@Sendable (Double) -> Double)?
        /// The longest silence, in seconds.
        var heartbeat: Double = .infinity
        /// The fewest seconds from one new frame to the next. A change that the user made is shown without this wait.
        var rest: Double = 0
    }

    /// For a host with a tooltip: `encode` in two steps, so that a stream can hold the tooltip back.
    struct Tooltip: Sendable {
        /// How long the tooltip must stay the same.
        let steadySeconds: Double
        let text: @Sendable (Frame, Theme) -> String
        let frame: @Sendable (Frame, Theme, _ tooltip: String) -> String
    }

    /// As in `--for`.
    package let name: String
    package let abilities: Abilities
    /// A frame in the host's markup, on as many lines as that takes.
    package let encode: @Sendable (Frame, Theme) -> String
    var tooltip: Tooltip?
    /// The frame that shows nothing.
    package var blank: String = ""
    package var framing: Framing = Framing()
    package var repeats: Repeats = Repeats()
    /// The theme to use, given what the host's snippet put in the environment.
    package var adapt: @Sendable (Theme, Environment) -> Theme = { theme, _ in theme }
    package var session: (@Sendable () -> any HostSession)?
    /// What `init` prints.
    package var snippets: @Sendable () -> [Snippet] = { [] }
    package var configCheck: @Sendable () -> ConfigCheck? = { nil }

    /// Which page to show. Where pages do not turn it is the first, unless `rotates` (`--rotate`) and a pace that the user
    /// has set ask for the page that the bars have turned to.
    package func pages(isFollowing: Bool, rotates: Bool = false, rotateSeconds: Double?) -> LineComposer.Pages {
        switch abilities.paging {
        case .always: .turning(every: rotateSeconds)
        case .onlyWhileFollowing where isFollowing: .turning(every: rotateSeconds)
        case .onlyWhileFollowing, .never: .held(every: rotates ? rotateSeconds : nil)
        case .notLaidOut: .none
        }
    }
}
