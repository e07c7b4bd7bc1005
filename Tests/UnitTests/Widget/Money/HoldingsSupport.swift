@testable import Support

extension Rig {
    /// A rig whose line is the total of these holdings.
    convenience init(holdings: String, settings: String = "{}", hoursEast: Double = 0) throws {
        try self.init(favorites: "@holdings", settings: settings, hoursEast: hoursEast)
        try write(holdings, to: Sandbox.holdings)
    }

    /// Dollars, pence and cash, added up in euros.
    static func inEuros(_ holdings: String = "MSFT 10 @ 300\nHSBA.L 1000 @@ 7000 EUR\ncash 500 EUR\n") throws -> Rig {
        let rig = try Rig(holdings: holdings, settings: #"{"currency":"EUR"}"#)
        rig.feed("MSFT", "440", #""previousClose":400"#)
        rig.feed("HSBA.L", "990", #""previousClose":1000,"currency":"GBp""#)
        rig.feed("GBPUSD=X", "1.32", #""previousClose":1.50"#)
        rig.feed("EURUSD=X", "1.10", #""previousClose":1.25"#)
        return rig
    }
}

extension Rig {
    /// The lines of the holdings file, with single spaces.
    var holdingsRows: [String] {
        text(of: Sandbox.holdings).split(separator: "\n").map { $0.split(separator: " ").joined(separator: " ") }
    }
}
