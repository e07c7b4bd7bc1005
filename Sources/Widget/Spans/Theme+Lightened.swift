extension Theme {
    /// For text on a dark grey that is not the terminal's own background, and so may not suit the terminal's palette.
    package var lightened: Theme {
        var theme = self
        theme.up = up?.lightened
        theme.down = down?.lightened
        theme.muted = muted?.lightened
        return theme
    }
}

extension Color {
    /// A pale shade from the 256 colours, which schemes leave alone. A colour given by its RGB value stays as it is.
    fileprivate var lightened: Color {
        switch palette {
        case 1: Color(palette: 210, rgb: 0xFF8787)
        case 2: Color(palette: 114, rgb: 0x87D787)
        case 4, 33: Color(palette: 117, rgb: 0x87D7FF)
        case 8: Color(palette: 248, rgb: 0xA8A8A8)
        case 166: Color(palette: 215, rgb: 0xFFAF5F)
        default: self
        }
    }
}
