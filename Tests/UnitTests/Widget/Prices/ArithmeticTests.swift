import Foundation
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct ArithmeticTests {
    /// Up to 18 digits, so that `Decimal` holds a product of two exactly.
    private func number(_ random: inout Seeded) -> String {
        let largest = random.pick([9, 9_999, 999_999_999, 999_999_999_999_999_999])
        return "\(random.int(-largest...largest))e-\(random.int(largest > 999_999_999 ? 3...18 : 0...18))"
    }

    /// The result as an amount would hold it; nil if it is too large.
    private func held(_ result: Decimal) -> Decimal? {
        var exact = result
        var rounded = Decimal()
        NSDecimalRound(&rounded, &exact, Amount.maximumDecimals, .plain)
        return rounded.magnitude < 1_000_000_000_000_000 ? rounded : nil
    }

    @Test(arguments: ["+", "*", "/"])
    func everyOperationAgreesWithDecimal(operation: String) throws {
        var random = Seeded(state: 7)
        var overflows = 0
        for _ in 0..<5_000 {
            let (leftText, rightText) = (number(&random), number(&random))
            let (left, right) = (try amount(leftText), try amount(rightText))
            let (one, other) = (try #require(Decimal(string: leftText)), try #require(Decimal(string: rightText)))
            let ours: Amount?
            let theirs: Decimal?
            switch operation {
            case "+": (ours, theirs) = (try? left + right, held(one + other))
            case "*": (ours, theirs) = (try? left * right, held(one * other))
            default: (ours, theirs) = (try? left / right, other == 0 ? nil : held(one / other))
            }
            #expect(ours.flatMap { Decimal(string: $0.text) } == theirs, "\(leftText) \(operation) \(rightText)")
            if theirs == nil { overflows += 1 }
        }
        #expect((1..<1_000).contains(overflows), "both outcomes must have been tried")
    }

    @Test func aHalfRoundsAwayFromZero() throws {
        #expect(try (amount("1e-18") * amount("0.5")).text == "0.000000000000000001")
        #expect(try (amount("-1e-18") / amount("2")).text == "-0.000000000000000001")
        #expect(try amount("1e-18") * amount("0.499") == .zero)
    }

    @Test func aFractionKeepsAProductThatAnAmountCouldNotHold() throws {
        #expect(try amount("9e14").scaled(by: amount("6e14"), over: amount("8e14")).text == "675000000000000")
    }

    @Test func overflowIsAnError() throws {
        let largest = try amount("999999999999999.999999999999999999")
        #expect(throws: Amount.Overflow.self) { try largest + amount("1e-18") }
        #expect(throws: Amount.Overflow.self) { try largest * largest }
        #expect(throws: Amount.Overflow.self) { try -largest / amount("1e-18") }
        #expect(throws: Amount.Overflow.self) { try Amount.one / .zero }
    }

    @Test func aTotalNeedsEveryPart() {
        #expect([.one, .one].total == Amount(whole: 2))
        #expect([.one, nil].total == nil)
    }
}
