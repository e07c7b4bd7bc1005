import Formats
import Testing

@testable import Support

/// Prices and sums that other tickers, or this one, have got wrong.
@Suite(.bounded)
struct WrongNumberTests {
    @Test func aFutureInCentsIsPaidInDollars() throws {
        let rig = try Rig(favorites: "KC=F")
        rig.list("KC=F", Market.Listing(price: "294.3", close: "294.3", currency: "USX", type: "FUTURE"))
        #expect(rig.command("buy", "KC=F", "100").output.contains("at 294.30¢ for $294.30."))
        #expect(rig.command("--for", "plain", "--ascii").output == "KC=F 294.30 USX 0.00%\n")
        #expect(rig.line("@portfolio") == "Portfolio $20,000.00 0.00%")
    }
}
