import Foundation
import Testing

@testable import Support

@Suite(.bounded)
struct FavoritesCommandTests {
    @Test func anUnknownSymbolIsRefusedWithSuggestions() throws {
        let market = Market(["AAPL": "101"])
        let found = #"{"quotes":[{"symbol":"DJIA","shortname":"A Fund","exchDisp":"NYSE","typeDisp":"ETF"}]}"#
        let sandbox = try Sandbox(Server { $0.path.hasSuffix("search") ? .ok(found) : market.reply(to: $0) })
        let result = try sandbox.run("add", "DJI", "AAPL")
        #expect(result.status == 1)
        #expect(sandbox[Sandbox.favorites] == "AAPL\n")
        #expect(result.errors.hasSuffix("Did you mean:\n  ^DJI  Dow           Index\n  DJIA  A Fund  NYSE  ETF\n"))
    }

    @Test func whenItCannotAskItAddsAndSaysSo() throws {
        for sandbox in [
            try Sandbox(), try Sandbox(Server { _ in .reply(429, "") }),
            try Sandbox(Server { _ in .hang }, settings: #"{"providers":[]}"#),
        ] {
            let result = try sandbox.run("add", "brk.b")
            #expect(result.status == 0)
            #expect(result.errors.contains("BRK-B was added, but could not be checked"))
            #expect(try sandbox.run("add", "BRK-B").output == "Already have BRK-B\n")
            #expect(sandbox[Sandbox.favorites] == "BRK-B\n")
        }
    }

    @Test func editsGoThroughASymlink() throws {
        let sandbox = try Sandbox(settings: "{}")
        try sandbox.write("# mine\nA\nB\n", to: "dotfiles/favorites")
        try sandbox.shell("ln -s ../../dotfiles/favorites " + Sandbox.favorites)
        try sandbox.run("add", "C", "D", "--group", "tech")
        #expect(try sandbox.run("move", "d", "1", "--group", "tech").output == "Moved D to position 1\n")
        #expect(try sandbox.run("move", "A", "4").output == "Moved A to position 4, in [tech]\n")
        #expect(try sandbox.run("remove", "b").status == 0)
        #expect(
            try [sandbox.run("remove", "Z"), sandbox.run("move", "A", "9"), sandbox.run("list", "--group", "x")].map(
                \.status) == [1, 1, 1])
        #expect(sandbox["dotfiles/favorites"] == "# mine\n\n[tech]\nD\nC\nA\n")
        #expect(try sandbox.shell("test -L " + Sandbox.favorites).status == 0)
    }

    @Test func aMoveNeverCostsASymbolOneOfItsGroups() throws {
        let text = "[tech]\nA\nB\n[fun]\nC\nA\n"
        let sandbox = try Sandbox(favorites: text)
        #expect(try sandbox.run("move", "A", "3").status == 1)
        #expect(sandbox[Sandbox.favorites] == text)
        #expect(try sandbox.run("move", "A", "2").status == 0)
        #expect(sandbox[Sandbox.favorites] == "[tech]\nB\nA\n[fun]\nC\nA\n")
    }

    @Test func addsAtOnceAreAllKept() throws {
        let sandbox = try Sandbox()
        for running in try (1...20).map({ try sandbox.start([sandbox.tickline, "add", "S\($0)"]) }) { running.wait() }
        #expect(Set(sandbox[Sandbox.favorites].split(separator: "\n")).count == 20)
    }

    @Test func listIsAnAlignedTable() throws {
        let sandbox = try Sandbox(favorites: "AAPL 7203.T NEW")
        try sandbox.feed("AAPL", "336.64", #""previousClose":340.42,"name":"Apple Inc.""#)
        try sandbox.feed("7203.T", "3102", #""previousClose":3000,"name":"トヨタ","currency":"JPY","state":"closed""#)
        let table = """
            Symbol  Name          Price  Change     Day           Traded
            Favorites
            AAPL    Apple Inc.  $336.64  -$3.78  ▼1.11%            hh:mm
            7203.T  トヨタ       ¥3,102   +¥102  ▲3.40%  closed    hh:mm
            NEW                       …                  pending

            """
        #expect(try sandbox.run("list").output.replacing(/\d\d:\d\d/, with: "hh:mm").hasSuffix(table))
        #expect(try sandbox.run("list", "--json").json[0]["change"].amount?.text == "-3.78")
    }

    @Test func completionsKnowCommandsFlagsAndFavorites() throws {
        let sandbox = try Sandbox(favorites: "AAPL AMD\n[tech]\nMSFT")
        func complete(_ words: String) throws -> [String] {
            try sandbox.shell("tickline __complete -- \(words) | cut -f1").output.pieces { $0 == "\n" }
        }
        #expect(try complete("re") == ["remove", "refresh"])
        #expect(try complete("remove MSFT a") == ["AAPL", "AMD"])
        #expect(try complete("list --group ''") == ["tech"])
        #expect(try complete("show AAPL --r") == ["--range"])
    }
}
