import Formats

extension String {
    /// Terminal cells: two for CJK and emoji, none for combining marks.
    package var cellWidth: Int {
        if isASCII { return utf8.count }
        var count = 0
        for scalar in unicodeScalars {
            guard scalar.isSurelyNarrow else { return reduce(0) { $0 + $1.cellWidth } }
            count += 1
        }
        return count
    }

    /// The longest start that fits in `cells`.
    package func prefix(cells: Int) -> String {
        var room = cells
        return String(
            prefix { character in
                room -= character.cellWidth
                return room >= 0
            })
    }

    /// Lines of at most `width` cells. With a `limit`, the last ends in an ellipsis if text was left out.
    package func wrapped(to width: Int, limit: Int = .max, glyphs: Glyphs) -> [String] {
        let width = max(4, width)
        var lines: [String] = []
        for var word in printable.words {
            if let last = lines.last, last.cellWidth + 1 + word.cellWidth <= width {
                lines[lines.count - 1] += " " + word
                continue
            }
            while word.cellWidth > width {
                let start = word.prefix(cells: width)
                guard !start.isEmpty else { break }
                lines.append(start)
                word.removeFirst(start.count)
            }
            lines.append(word)
        }
        guard lines.count > limit, limit > 0 else { return Array(lines.prefix(max(0, limit))) }
        var last = lines[limit - 1].prefix(cells: width - glyphs.ellipsis.cellWidth)
        if last != lines[limit - 1], let space = last.lastIndex(of: " ") { last = String(last[..<space]) }
        return lines.prefix(limit - 1) + [last + glyphs.ellipsis]
    }

    /// With `?` for what an ASCII terminal cannot show.
    package var asciiOnly: String {
        escaping { scalar in
            if scalar.isASCII { return nil }
            return scalar.cellWidth == 0 ? "" : "?"
        }
    }
}

extension Character {
    fileprivate var cellWidth: Int {
        // Joined emoji, flags and anything with the emoji selector are one picture, two cells wide.
        if unicodeScalars.count > 1, let first = unicodeScalars.first, first.properties.isEmoji,
            first.properties.isEmojiPresentation || unicodeScalars.contains("\u{FE0F}")
        {
            return 2
        }
        return unicodeScalars.reduce(0) { $0 + $1.cellWidth }
    }
}

extension Unicode.Scalar {
    /// Covers all that an ordinary line holds, so drawing one reads none of the Unicode tables.
    fileprivate var isSurelyNarrow: Bool {
        switch value {
        case 0..<0x300, 0x2010...0x2027, 0x20A0...0x20C0, 0x2190...0x21FF, 0x2500...0x25FC, 0x2800...0x28FF: true
        default: false
        }
    }

    fileprivate var cellWidth: Int {
        if isSurelyNarrow { return 1 }
        switch properties.generalCategory {
        case .nonspacingMark, .enclosingMark, .format: return 0
        default: break
        }
        switch value {
        case 0x1160...0x11FF: return 0
        case 0x1100...0x115F, 0x2329...0x232A, 0x2E80...0x303E, 0x3041...0xA4CF, 0xA960...0xA97F, 0xAC00...0xD7A3,
            0xF900...0xFAFF, 0xFE10...0xFE19, 0xFE30...0xFE6F, 0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x16FE0...0x1B2FF,
            0x1F200...0x1F2FF, 0x20000...0x3FFFD:
            return 2
        default: return properties.isEmojiPresentation ? 2 : 1
        }
    }
}
