import Formats

/// Text cut into rows and cells. A cell in quotes may hold separators, doubled quotes and line breaks.
struct DelimitedText {
    struct Row {
        /// The line on which it starts, from 1.
        let line: Int
        /// Trimmed of the space around them.
        let cells: [String]
    }

    private enum Place {
        case cellStart, bareText, quotedText
        /// After a quote that ends the quoted text, unless another follows.
        case afterQuote
    }

    private static let quote = UInt8(ascii: "\"")

    /// Blank rows are left out.
    private(set) var rows: [Row] = []
    /// Where a quote opens that has no partner, and so swallows the rows after it.
    private(set) var lineOfOpenQuote: Int?

    private let separator: UInt8
    private var place = Place.cellStart
    private var cell: [UInt8] = []
    private var cells: [String] = []
    private var lineOfQuote = 0

    /// Rows that start on one of the `skipped` lines are left out.
    init(lines: [String], separator: UInt8, skipping skipped: Set<Int> = []) {
        self.separator = separator
        var start = 1
        for (number, line) in zip(1..., lines) {
            for byte in line.utf8 { take(byte, onLine: number) }
            if place == .quotedText {
                cell.append(UInt8(ascii: "\n"))
                continue
            }
            endCell()
            if cells.contains(where: { !$0.isEmpty }), !skipped.contains(start) {
                rows.append(Row(line: start, cells: cells))
            }
            cells = []
            start = number + 1
        }
        if place == .quotedText { noteOpenQuote() }
    }

    private mutating func take(_ byte: UInt8, onLine line: Int) {
        switch place {
        case .quotedText:
            if byte == Self.quote { place = .afterQuote } else { cell.append(byte) }
        case _ where byte == separator:
            endCell()
        case .cellStart where byte == Self.quote:
            place = .quotedText
            lineOfQuote = line
        case .afterQuote where byte == Self.quote:
            cell.append(byte)
            place = .quotedText
        case .cellStart where byte == UInt8(ascii: " "):
            break
        case .afterQuote, .cellStart, .bareText:
            // Text straight after the quote suggests that it opens a cell, and that the quote on the earlier line was
            // never closed.
            if place == .afterQuote, line != lineOfQuote, byte != UInt8(ascii: " ") { noteOpenQuote() }
            cell.append(byte)
            place = .bareText
        }
    }

    private mutating func endCell() {
        cells.append(cell.isEmpty ? "" : String(decoding: cell, as: UTF8.self).trimmed)
        cell.removeAll(keepingCapacity: true)
        place = .cellStart
    }

    private mutating func noteOpenQuote() { lineOfOpenQuote = lineOfOpenQuote ?? lineOfQuote }
}
