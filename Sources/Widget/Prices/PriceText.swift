/// A price as it is written, piece by piece, so that digits can be coloured and rolled by place value.
package struct PriceText: Equatable, Sendable {
    package struct Piece: Equatable, Sendable {
        package enum Role: Sendable {
            case minus, symbol, digit, separator
        }

        package let role: Role
        package var text: String
        /// A digit's power of ten. A separator has the place of the digit after it.
        package var place: Int = 0
        /// Part of the suffix that the last tick changed.
        package var isChanged: Bool = false
        /// How far a rolling digit is above (up to 0.5) or below its resting position, in digit heights.
        package var slide: Double = 0
    }

    package private(set) var pieces: [Piece] = []
    /// Which way the last tick went; flat if there was none to see.
    package private(set) var tick: Direction = .flat
    private let amount: Amount
    private let decimals: Int

    package init(_ exact: Amount, decimals: Int, currency: Currency?, style: NumberStyle) {
        amount = exact.rounded(to: decimals)
        self.decimals = decimals
        let (before, after) = currency.map(style.affixes(for:)) ?? ("", "")
        let digits = amount.digits(decimals: decimals)
        let wholeDigits = digits.count - decimals
        pieces.reserveCapacity(digits.count + 6)
        if amount < .zero { pieces.append(Piece(role: .minus, text: "-")) }
        if !before.isEmpty { pieces.append(Piece(role: .symbol, text: before)) }
        for (index, digit) in digits.enumerated() {
            let place = wholeDigits - 1 - index
            pieces.append(Piece(role: .digit, text: Self.text(ofDigit: digit), place: place))
            if place == 0, decimals > 0 {
                pieces.append(Piece(role: .separator, text: style.decimalMark, place: -1))
            } else if style.separates(after: place, wholeDigits: wholeDigits) {
                pieces.append(Piece(role: .separator, text: style.groupSeparator, place: place - 1))
            }
        }
        if !after.isEmpty { pieces.append(Piece(role: .symbol, text: after)) }
    }

    package var text: String { pieces.reduce(into: "") { $0 += $1.text } }

    /// Marks everything from the most significant digit that differs from `earlier`.
    package mutating func highlight(from earlier: Amount) {
        let before = earlier.rounded(to: decimals)
        tick = (amount - before).direction
        guard tick != .flat else { return }
        let changedSign = (before < .zero) != (amount < .zero)
        let old = before.digits(decimals: decimals)
        let new = amount.digits(decimals: decimals)
        var highestPlace = Int.max
        if !changedSign, old.count == new.count, let first = new.indices.first(where: { old[$0] != new[$0] }) {
            highestPlace = new.count - decimals - 1 - first
        }
        for index in pieces.indices {
            switch pieces[index].role {
            case .minus: pieces[index].isChanged = changedSign
            case .digit, .separator: pieces[index].isChanged = pieces[index].place <= highestPlace
            case .symbol: break
            }
        }
    }

    private static func text(ofDigit digit: UInt8) -> String { String(Unicode.Scalar(48 + digit)) }

    /// Turns each changed digit part of the way from `earlier`, like the wheel of a counter.
    ///
    /// `progress` runs from 0 to 1. Call `highlight(from:)` first: it decides which way the wheels turn.
    package mutating func roll(from earlier: Amount, progress: Double) {
        guard tick != .flat, progress < 1 else { return }
        let remaining = 1 - max(0, progress)
        let eased = 1 - remaining * remaining * remaining
        let sign = tick == .up ? 1 : -1
        let old = earlier.digits(decimals: decimals)
        for (index, piece) in pieces.enumerated() where piece.role == .digit && piece.isChanged {
            let oldIndex = old.count - decimals - 1 - piece.place
            guard oldIndex >= 0 else {
                // A new leading digit has none to start from, so it only slides in.
                pieces[index].slide = Double(sign) * (eased - 1) / 2
                continue
            }
            let start = Int(old[oldIndex])
            let steps = (((Int(piece.text) ?? start) - start) * sign + 10) % 10
            let turned = Double(steps) * eased
            let digit = (start + sign * Int(turned.rounded()) + 10) % 10
            pieces[index].text = Self.text(ofDigit: UInt8(digit))
            pieces[index].slide = Double(sign) * (turned - turned.rounded())
        }
    }
}
