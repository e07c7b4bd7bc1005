import Formats
import Spans

extension Host {
    /// The status line of Vim or Neovim, or a part of lualine's.
    package static var vim: Host {
        Host(
            name: "vim", abilities: Abilities(paging: .always),
            encode: { frame, theme in
                let items = frame.spans.map { span in
                    "%#\(VimGroup.name(for: theme.paint(span.style)))#" + span.text.escaping { $0 == "%" ? "%%" : nil }
                }
                return items.joined() + "%#\(VimGroup.plain)#"
            }, snippets: { [.vim] })
    }
}

/// A highlight group's name says how to paint it, so that the snippet can define it on the status line's background.
private enum VimGroup {
    static let plain = "Tickline"

    /// Such as `Tickline_16a34a_2_bold`: the colour for a GUI, its number in a terminal, and any attributes.
    static func name(for paint: Theme.Paint) -> String {
        let color = paint.colorOrGrey.map { [String($0.hex.dropFirst()), String(number(of: $0))] }
        let attributes = (paint.isBold ? ["bold"] : []) + (paint.isUnderlined ? ["underline"] : [])
        guard color != nil || !attributes.isEmpty else { return plain }
        return ([plain] + (color ?? ["none", "none"]) + attributes).joined(by: "_")
    }

    /// From 16 on, a terminal's 256 colours are a cube with six steps a side.
    private static func number(of color: Color) -> Int {
        color.palette ?? 16 + color.channels.reduce(0) { $0 * 6 + max(0, Int($1) - 35) / 40 }
    }
}
