import Formats
import Foundation
import Prices
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct FavoritesTests {
    private let sample = "# für mich\nAAPL # core\nMSFT, NVDA\n\n# chips\n[Tech]\nAMD brk.b\n"

    private func edited(_ text: String, _ change: (inout Favorites) throws -> Void) rethrows -> String {
        var favorites = Favorites(TextFile(Array(text.utf8)))
        try change(&favorites)
        return String(decoding: favorites.text.bytes, as: UTF8.self)
    }

    @Test(arguments: savings.indices)
    func howeverItWasSaved(saving: Int) throws {
        var favorites = Favorites(TextFile(savings[saving](sample)))
        #expect(favorites.symbols().map(\.text) == ["AAPL", "MSFT", "NVDA", "AMD", "BRK-B"])
        #expect(favorites.symbols(in: "tech").map(\.text) == ["AMD", "BRK-B"])
        #expect(favorites.faults.isEmpty)
        favorites.add([try symbol("TSM")], to: "tech")
        #expect(TextFile(favorites.text.bytes).text.lowercased() == sample.lowercased() + "tsm")
    }

    @Test(arguments: [2, 5, 8])
    func itIsAlwaysWrittenAsUTF8(saving: Int) throws {
        var favorites = Favorites(TextFile(savings[saving]("# für mich\nA\n")))
        favorites.add([try symbol("B")], to: "科技")
        let expected = "# für mich\nA\n\n[科技]\nB\n"
        #expect(favorites.text.bytes == Array((saving == 8 ? expected : expected.replacing("\n", with: "\r\n")).utf8))
    }

    @Test func oneLineInLatin1GarblesNoOther() {
        #expect(TextFile(Array("[科技]\n# f".utf8) + [0xFC] + Array("r".utf8)).lines == ["[科技]", "# für"])
    }

    @Test func editsKeepComments() throws {
        let (apple, nvidia) = (try symbol("AAPL"), try symbol("NVDA"))
        #expect(edited(sample) { $0.remove([apple]) } == sample.replacing("AAPL # core", with: "# core"))
        #expect(edited(sample) { $0.remove([nvidia]) } == sample.replacing("MSFT, NVDA", with: "MSFT"))
        #expect(edited("A # one\nAAPL # two\n") { $0.move(apple, to: 1) } == "AAPL # two\nA # one\n")
        #expect(edited("AAPL # two\nA B\n") { $0.move(apple, to: 2) } == "# two\nA AAPL B\n")
        #expect(edited("# chips\n[x]\nA\n") { $0.add([apple]) } == "AAPL\n\n# chips\n[x]\nA\n")
        #expect(edited("A") { $0.add([apple], to: "new") } == "A\n\n[new]\nAAPL\n")
    }

    @Test func aBadWordIsReportedAndKept() throws {
        let text = "AAPL\nA$PL MSFT\n"
        #expect(Favorites(TextFile(Array(text.utf8))).faults.map(\.line) == [2])
        #expect(try edited(text) { $0.remove([try symbol("MSFT")]) } == "AAPL\nA$PL\n")
    }

    @Test func aMoveAlwaysLandsWhereAsked() throws {
        var random = Seeded(state: 4)
        for _ in 0..<500 {
            let words = (0..<12).map { _ in random.pick(["A", "B", "C", "D", "E", "\n", "\n", "\n[g]\n", "# note\n"]) }
            var favorites = Favorites(TextFile(Array(("A " + words.joined(by: " ")).utf8)))
            var order = favorites.symbols()
            let (moved, place) = (order.remove(at: random.int(0...order.count - 1)), random.int(1...order.count + 1))
            order.insert(moved, at: place - 1)
            favorites.move(moved, to: place)
            #expect(favorites.symbols() == order, "\(words)")
            #expect(favorites.text.bytes.count { $0 == 35 } == words.count { $0.hasPrefix("#") })
        }
    }

    @Test(arguments: [
        ("A,B,###Banks,C", "A B", "'###' starts a comment"), ("###Banks,C,D", "", "'###' starts a comment"),
        (#"["A","B"]"#, "A B", nil), (#"["A"]"#, "", "a group's name"), ("[AAPL, MSFT]", "", "a group's name"),
        ("A, B, ###Banks, C", "A B", "'###' starts a comment"), ("A,B,### Banks,C", "A B", "'###' starts a comment"),
        ("A,10\nB,2.5", "A B", "'10' is passed over: it is a number"),
        ("AAPL MSFT 7203 NVDA", "AAPL MSFT NVDA", "it is a number"),
        ("AAPL\tApple Inc.\nAMD\tADVANCED MICRO", "AAPL AMD", "like a table"),
        ("AAPL,APPLE INC", "AAPL", "like a table"),
        ("Name,Ticker\nGE Vernova,GEV\n\"Amazon.com, Inc.\",AMZN", "GEV AMZN", "the header"),
        ("Symbol\nA\nB C", "A B C", "the header"),
        ("Code,Name\nGM,GENERAL MOTORS\n[more]\nA,B", "GM A B", "the header"),
        ("AAPL, MSFT, Tsla", "AAPL MSFT TSLA", "'Tsla' is read as a symbol"),
        ("A, PLC, B", "A PLC B", "'PLC' is read as"),
        ("### one, two\n[big, small]\nAapl Msft\nBRK.b 7203.T, @Temp # 10, Apple", "AAPL MSFT BRK-B 7203.T @Temp", nil),
    ])
    func whatIsPastedIsReadRightOrWarnedOf(text: String, symbols: String, warning: String?) {
        let favorites = Favorites(TextFile(Array(text.utf8)))
        #expect(favorites.symbols().map(\.text) == symbols.words)
        #expect(favorites.faults.first.map { $0.cause.contains(warning ?? "?") } == warning.map { _ in true })
    }

    @Test func editingATableMakesNoSymbolOfAName() throws {
        let table = "A\n[t]\nSymbol,Name\nGM,GENERAL MOTORS\nF,FORD\n"
        #expect(
            try edited(table) { $0.remove([try symbol("GM")]) } == "A\n[t]\nSymbol,Name\n# GENERAL MOTORS\nF,FORD\n")
        #expect(
            try Favorites(TextFile(Array(edited(table) { $0.remove([try symbol("GM")]) }.utf8))).symbols().map(\.text)
                == [
                    "A", "F",
                ])
        #expect(try edited(table) { $0.move(try symbol("F"), to: 1) }.hasPrefix("F # FORD\nA\n"))
    }
}
