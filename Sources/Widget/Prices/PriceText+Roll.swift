extension PriceText {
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
