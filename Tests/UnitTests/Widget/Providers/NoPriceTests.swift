import Testing

@testable import Support

/// Replies that succeed, and yet lack prices.
@Suite(.bounded)
struct NoPriceTests {
    @Test(arguments: ["yahoo", "cnbc", "alpaca", "tiingo"], [true, false])
    func aReplyWithNoPriceAtAllIsTheProvidersFailure(provider: String, hasWorked: Bool) throws {
        let rig = try Rig(favorites: "AAPL MSFT", settings: #"{"providers":["\#(provider)"]}"#, keys: Rig.keys)
        rig.respond(rig.market(["AAPL": "101", "MSFT": "102"]).handler)
        if hasWorked { rig.command("refresh") }
        rig.respond(rig.market(["AAPL": "0", "MSFT": "0"]).handler)
        let errors = rig.command("refresh").errors
        #expect(errors.contains("the reply had no prices") && !errors.contains("AAPL"))
        #expect(rig.command("doctor").output.contains("the reply had no prices") && !rig.line().contains("?"))
    }

    @Test func listingsThatAreDelistedBesideOthersAreNoFailure() throws {
        let rig = try Rig(favorites: "AAPL OLD GONE", settings: #"{"providers":["yahoo"]}"#)
        rig.respond(rig.market(["AAPL": "101", "OLD": "1", "GONE": "2"]).handler)
        rig.command("refresh")
        rig.respond(rig.market(["AAPL": "101", "OLD": "0", "GONE": "0"]).handler)
        rig.command("refresh")
        #expect(try rig.force("OLD", "GONE").failures.isEmpty && rig.force("NOPE", "NADA").unknown.count == 2)
    }

    @Test func aLoneResultFromCNBCNeedsNoListAroundIt() throws {
        let rig = try Rig(settings: #"{"providers":["cnbc"]}"#)
        let market = rig.market(["AAPL": "101"])
        rig.respond { .ok(market.reply(to: $0).body?.filter { $0 != "[" && $0 != "]" } ?? "") }
        rig.command("refresh")
        #expect(rig.line() == "AAPL $101.00 ▲1.00%")
    }

    @Test func aNewListingShowsWithinFifteenMinutesOfItsFirstTrade() throws {
        let rig = try Rig(favorites: "NEW")
        rig.respond(rig.market([:]).handler)
        rig.run(for: 10 * hour, step: minute)
        #expect(rig.line() == "NEW ?")
        rig.respond(rig.market(["NEW": "101"]).handler)
        rig.run(for: 15 * minute, step: minute)
        #expect(rig["NEW"]?.price.text == "101")
    }

    @Test(arguments: [true, false])
    func delistedListingsAloneInABatchAreNoFailure(hadPrices: Bool) throws {
        let live = Dictionary(uniqueKeysWithValues: (1...20).map { ("S\($0)", "101") })
        let rig = try Rig(favorites: live.keys.joined(separator: " ") + " OLD GONE")
        rig.respond(rig.market(live.merging(["OLD": "1", "GONE": "2"]) { $1 }).handler)
        if hadPrices { rig.command("refresh") }
        rig.respond(rig.market(live.merging(["OLD": "0", "GONE": "0"]) { $1 }).handler)
        rig.run(for: 2 * minute)
        #expect(!rig.requests(to: "cnbc").contains { $0.request.symbols.contains("S1") })
        #expect(!rig.command("doctor").output.contains(/Yahoo.*the reply had no prices/))
    }

    @Test func newListingsWithNoPriceAreNoFailureWhileOthersHaveOne() throws {
        let rig = try Rig(favorites: "AAPL", settings: #"{"providers":["yahoo"]}"#)
        rig.respond(rig.market(["AAPL": "101", "OLD": "0", "GONE": "0"]).handler)
        rig.run(for: 2)
        try rig.write("AAPL OLD GONE", to: Sandbox.favorites)
        rig.run(for: 3)
        #expect(rig.line("OLD,GONE") == "OLD ?  GONE ?")
    }

    @Test func aSuccessWithNoRowsIsYahoosFailure() throws {
        let rig = try Rig(favorites: "AAPL MSFT", settings: #"{"providers":["yahoo"]}"#)
        rig.respond { _ in .ok(#"{"spark":{"result":[]}}"#) }
        #expect(rig.command("refresh").errors.contains("the reply had no prices"))
    }
}
