import Foundation
import Line
import Prices
import Testing

@testable import Support

/// Highlights and rolls random moves of a price.
@Suite(.bounded, .slow)
struct HighlightPropertyTests {
    @Test func propertiesHoldInEveryLocale() throws {
        var random = Seeded(state: 2)
        for locale in Locale.availableIdentifiers.sorted() {
            let style = NumberStyle(locale: locale)
            for _ in 0..<6 {
                let (decimals, start) = (random.int(0...6), random.int(-999_999...99_999_999))
                let end = start + random.int(-9...9) * random.pick([1, 11, 997, 123_457, 11_111_111])
                let (old, new) = (try amount("\(start)e-\(decimals)"), try amount("\(end)e-\(decimals)"))
                let currency = Currency(random.pick(["USD", "EUR", "GBp", style.ownCurrency]))
                var text = PriceText(new, decimals: decimals, currency: currency, style: style)
                text.highlight(from: old)
                let context = Comment(rawValue: "\(locale): \(old.text) to \(new.text)")

                let digits = text.pieces.filter { $0.role == .digit }
                let before = Array(String(abs(start)).zeroPadded(to: decimals + 1))
                let after = Array(String(abs(end)).zeroPadded(to: decimals + 1))
                let shared =
                    before.count == after.count && (start < 0) == (end < 0)
                    ? zip(before, after).prefix(while: ==).count : 0
                #expect(digits.map(\.isChanged) == after.indices.map { $0 >= shared }, context)
                #expect(text.tick == (end > start ? .up : end < start ? .down : .flat), context)
                #expect(!text.pieces.contains { $0.role == .symbol && $0.isChanged }, context)

                for progress in [0, 0.1, 0.4, 0.99, 1] {
                    var frame = text
                    frame.roll(from: old, progress: progress)
                    let isStill = zip(frame.pieces, text.pieces).allSatisfy {
                        $0 == $1 || ($1.role == .digit && $1.isChanged)
                    }
                    #expect(isStill, context)
                    #expect(frame.text.count == text.text.count, context)
                    #expect(progress < 1 || frame == text, context)
                }
            }
        }
    }
}
