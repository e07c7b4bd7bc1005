import Line
import Spans

/// Puts one frame after another into a host's markup, holding back a tooltip that would change too often.
package struct FrameEncoder {
    private let host: Host
    private let theme: Theme
    private var tooltip: (text: String, since: Double)?
    /// When to draw again, because the last frame went out with an older tooltip.
    package private(set) var nextCatchUp: Double = .infinity

    package init(host: Host, theme: Theme) {
        self.host = host
        self.theme = theme
    }

    package mutating func encode(_ frame: Frame) -> String {
        guard let part = host.tooltip else { return host.encode(frame, theme) }
        if let tooltip, (0..<part.steadySeconds).contains(frame.now - tooltip.since) {
            nextCatchUp = tooltip.since + part.steadySeconds
            return part.frame(frame, theme, tooltip.text)
        }
        let text = part.text(frame, theme)
        if text != tooltip?.text { tooltip = (text, frame.now) }
        nextCatchUp = .infinity
        return part.frame(frame, theme, text)
    }

    /// For a change that the user is waiting to see.
    package mutating func forgetTooltip() { tooltip = nil }
}
