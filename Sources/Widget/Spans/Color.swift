import Formats

/// A colour both as a terminal's palette has it and as a bar needs it.
package struct Color: Equatable, Sendable {
    /// The eight basic colours follow the terminal's own scheme. In bars they are mid-tones, readable on dark
    /// and light.
    package static let names: [String] = [
        "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey",
    ]
    package static let red: Color = Color(palette: 1, rgb: 0xEF4444)
    package static let green: Color = Color(palette: 2, rgb: 0x16A34A)
    package static let cyan: Color = Color(palette: 6, rgb: 0x0E9AB5)
    package static let grey: Color = Color(palette: 8, rgb: 0x8A8A8A)

    /// Nil for a colour that only its RGB value describes.
    package let palette: Int?
    package let rgb: UInt32

    init(palette: Int?, rgb: UInt32) {
        self.palette = palette
        self.rgb = rgb
    }

    /// One of `names`, `#rgb` or `#rrggbb`.
    package init?(_ text: String) {
        let name = text.lowercased()
        if let index = Self.names.firstIndex(of: name == "gray" ? "grey" : name) {
            let shades: [UInt32] = [
                0, Self.red.rgb, Self.green.rgb, 0xB58900, 0x3B8EEA, 0xC858D8, Self.cyan.rgb, 0xFFFFFF, Self.grey.rgb,
            ]
            self.init(palette: index, rgb: shades[index])
            return
        }
        let digits = name.dropFirst()
        let full = digits.count == 3 ? digits.map { String([$0, $0]) }.joined() : String(digits)
        guard name.hasPrefix("#"), full.count == 6, full.allSatisfy(\.isHexDigit), let rgb = UInt32(full, radix: 16)
        else { return nil }
        self.init(palette: nil, rgb: rgb)
    }

    /// In lower case, since tmux would expand `#D` or `#F`.
    package var hex: String { "#" + String(rgb, radix: 16).zeroPadded(to: 6) }

    package var channels: [UInt32] { [rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF] }

    /// A pale shade from the 256 colours, which a terminal's colour scheme does not redefine. A colour given by its
    /// RGB value stays as it is.
    var lightened: Color {
        switch palette {
        case 1: Color(palette: 210, rgb: 0xFF8787)
        case 2: Color(palette: 114, rgb: 0x87D787)
        case 4, 33: Color(palette: 117, rgb: 0x87D7FF)
        case 8: Color(palette: 248, rgb: 0xA8A8A8)
        case 166: Color(palette: 215, rgb: 0xFFAF5F)
        default: self
        }
    }

    func blended(with other: Color, by share: Double) -> Color {
        let mixed = zip(channels, other.channels).map { own, others -> UInt32 in
            let (start, end) = (Double(own), Double(others))
            return UInt32(start + (end - start) * share)
        }
        return Color(palette: nil, rgb: mixed.reduce(0) { $0 << 8 | $1 })
    }
}
