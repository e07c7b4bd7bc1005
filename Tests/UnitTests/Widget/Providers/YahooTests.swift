import Testing

@testable import Support

struct YahooTests {
    @Test(arguments: [("{}", 15.0), (#"{"interval":5}"#, 5), (#"{"interval":600}"#, 15)])
    func thePricesAddressChangesWithEachPeriodAndOnlyThen(settings: String, period: Double) throws {
        let addresses = try [0, period - 1, period].map { offset in
            let machine = try Rig(settings: settings, at: monday + offset)
            machine.list("AAPL", Market.Listing(price: "101"))
            try machine.force("AAPL")
            return try #require(machine.requests().first).request.target
        }
        #expect(addresses[0] == addresses[1])
        #expect(addresses[1] != addresses[2])
    }
}
