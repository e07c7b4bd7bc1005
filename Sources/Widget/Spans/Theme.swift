/// The colours and arrows that stand for up and down. The default is `classic`.
package struct Theme: Equatable, Sendable {
    package static let names: [String] = ["classic", "red-up", "colorblind", "mono"]

    package var up: Color? = .green
    package var down: Color? = .red
    package var muted: Color? = .grey
    /// The colour of everything else; nil leaves the host's.
    package var base: Color?
    /// The colour under the text, where that is known. `Style.wash` needs it, to tint it.
    package var background: Color?
    /// Nil leaves the choice to `Glyphs`.
    package var upArrow: String?
    package var downArrow: String?
    private var accent: Color? = .cyan
    private var underlinesChanges = false

    package init() {}

    package init?(name: String) {
        switch name.lowercased() {
        case "classic": break
        case "red-up": swap(&up, &down)
        case "colorblind":
            up = Color(palette: 33, rgb: 0x3B8EEA)
            down = Color(palette: 166, rgb: 0xD9730D)
        case "mono":
            up = nil
            down = nil
            muted = nil
            accent = nil
            underlinesChanges = true
        default: return nil
        }
    }

    /// A style in terms that any host can follow.
    package struct Paint: Equatable {
        package var color: Color?
        package var isDim: Bool
        package var isBold: Bool
        package var isUnderlined: Bool
        package var background: Color?
        /// Whether the text and its background swap colours.
        package var isReversed: Bool = false

        /// For a host that cannot dim text.
        package var colorOrGrey: Color? { color ?? (isDim ? .grey : nil) }
    }

    package func paint(_ style: Style) -> Paint {
        if style.isSelected, background == nil {
            // No tint suits both light and dark terminals. Reversed, each colour would make a patch of its own.
            return Paint(isDim: false, isBold: style.isBold, isUnderlined: false, isReversed: true)
        }
        let color =
            switch style.ink {
            case .plain: base
            case .up: up
            case .down: down
            case .muted: muted
            case .accent: accent
            }
        return Paint(
            color: color ?? base, isDim: style.isDim || (style.ink == .muted && muted == nil), isBold: style.isBold,
            isUnderlined: style.isChanged && underlinesChanges, background: tint(of: style))
    }

    /// For a host whose own background would hide a colour.
    package var onDarkGround: Theme {
        var theme = lightened
        theme.background = Color(palette: 235, rgb: 0x262626)
        theme.base = base ?? Color(palette: 252, rgb: 0xD0D0D0)
        return theme
    }

    /// For text on a dark grey that is not the terminal's own background, and so may not suit the terminal's palette.
    package var lightened: Theme {
        var theme = self
        theme.up = up?.lightened
        theme.down = down?.lightened
        theme.muted = muted?.lightened
        return theme
    }

    /// The cells that a ground adds to a line: one on each side.
    package var groundMargins: Int { background == nil ? 0 : 2 }

    package var canWash: Bool { background != nil && up != nil && down != nil }

    private func tint(of style: Style) -> Color? {
        if style.isSelected { return background?.blended(with: .grey, by: 0.18) }
        guard style.wash != 0 else { return nil }
        return (style.wash > 0 ? up : down).flatMap { background?.blended(with: $0, by: 0.35 * abs(style.wash)) }
    }

    /// The paint with its fade applied, for hosts that take any colour.
    ///
    /// A bar's own text colour is unknown to us, so without a base colour the fade ends at grey, which is halfway to
    /// both white and black.
    package func fadedPaint(_ style: Style) -> Paint {
        var paint = paint(style)
        if style.fade > 0 { paint.color = paint.color?.blended(with: base ?? .grey, by: style.fade) }
        return paint
    }
}
