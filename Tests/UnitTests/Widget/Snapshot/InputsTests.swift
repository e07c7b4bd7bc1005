import Formats
import Snapshot
import Testing

@testable import Support

@Suite(.bounded)
struct InputsTests {
    private func furnished() throws -> Rig {
        let rig = try Rig(
            alerts: "move 5%\n@holdings below 1\n@portfolio below 1", favorites: "AAPL @holdings @portfolio")
        try rig.write("AAPL 10", to: Sandbox.holdings)
        try rig.write(#"{"OLD":{"splits":[[1,2,1]]}}"#, to: ".local/state/tickline/splits.json")
        rig.feed("AAPL", "100")
        rig.command("buy", "AAPL", "1")
        return rig
    }

    /// How often `job` reads each of these files.
    private func readings(of names: [String], in rig: Rig, by job: () -> Void) -> [Int] {
        rig.files.opened.update { $0 = [] }
        job()
        return names.map { name in rig.files.opened.value.count { $0.hasSuffix("/tickline/" + name) } }
    }

    private let files = ["config.jsonc", "favorites", "holdings", "alerts", "ledger.jsonl", "splits.json"]

    @Test func aPublicationReadsEachFileOnce() throws {
        let rig = try furnished()
        let twoPrices = #"[{"symbol":"AAPL","price":101},{"symbol":"AAPL","price":102}]"#
        #expect(readings(of: files, in: rig) { rig.command("feed", input: twoPrices) } == [1, 1, 1, 1, 1, 1])
    }

    @Test func aDrawingReadsEachFileOnceAndOnlyIfItShowsIt() throws {
        let rig = try furnished()
        #expect(readings(of: files, in: rig) { rig.command("--for", "waybar") } == [1, 1, 1, 1, 1, 1])
        #expect(readings(of: files, in: rig) { rig.command("--symbols", "AAPL") } == [1, 0, 0, 1, 0, 0])
    }

    @Test func aRefresherReadsAFileAgainOnlyWhenItHasChanged() throws {
        let rig = try furnished()
        rig.list("MSFT", Market.Listing(price: "101"))
        rig.run(for: 2)
        try rig.write("MSFT 5", to: Sandbox.holdings)
        // The book of splits does change, since the new holding is checked.
        #expect(readings(of: files.dropLast(), in: rig) { rig.run(for: 2 * minute) } == [0, 0, 1, 0, 0])
        #expect(rig.line("@holdings") == "Holdings $505.00 ▲1.00%")
    }

    @Test func aFailureToReadIsNotRemembered() throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.command("hide", "amounts")
        let inputs = Inputs(following: rig.world)
        rig.files.unreadable.update { $0 = inputs.paths(of: [.display, .favorites]) }
        rig.run(for: 2)
        #expect(!inputs.display.hidesAmounts && rig["AAPL"] == nil)
        rig.files.unreadable.update { $0 = [] }
        inputs.update([.display])
        rig.run(for: 6 * minute, step: minute)
        #expect(inputs.display.hidesAmounts && rig["AAPL"] != nil)
    }

    @Test func aChangeIsToldOnceThoughAPublisherSawItFirst() throws {
        let rig = try furnished()
        let inputs = Inputs(following: rig.world)
        #expect(inputs.favorites.value?.symbols().count == 3)
        try rig.write("MSFT", to: Sandbox.favorites)
        inputs.update([.favorites])
        #expect(inputs.favorites.value?.symbols().count == 1)
        #expect([[.holdings], [.favorites], [.favorites]].map(inputs.hasChanged) == [false, true, false])
    }
}
