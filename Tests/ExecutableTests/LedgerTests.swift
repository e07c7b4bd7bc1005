import Formats
import Foundation
import Money
import Posix
import Prices
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct LedgerTests {
    /// Version 1, as released. It must open in every later release.
    private let released = """
        {"time":"2026-10-05T14:00:00.000Z","tickline":"ledger","version":1,"cash":20000}
        {"time":"2026-10-05T14:00:00.250Z","action":"buy","symbol":"AAPL","shares":2.5,"price":100,"currency":"USD","rate":1,"total":250}
        {"time":"2026-10-05T14:01:00.000Z","action":"buy","symbol":"HSBA.L","shares":10,"price":1500,"currency":"GBp","rate":0.013,"total":195}
        {"time":"2026-10-05T14:02:00.000Z","action":"sell","symbol":"AAPL","shares":1,"price":110,"currency":"USD","rate":1,"total":110,"previousClose":99}
        {"time":"2026-10-05T14:03:00.000Z","action":"move","symbol":"HSBA.L","position":1}

        """

    @Test(arguments: 0..<9)
    func versionOneOpensHoweverItWasSaved(saving: Int) throws {
        let account = try Ledger(savings[saving](released), at: monday).account
        #expect(account.cash.text == "19665")
        #expect(account.held.map(\.symbol.text) == ["HSBA.L", "AAPL"])
        #expect(account.held.map(\.shares.text) == ["10", "1.5"])
        #expect(account.held.map(\.cost.text) == ["195", "150"])
    }

    @Test func aLastLineTornAnywhereIsSurvived() throws {
        let line = Array(released.split(separator: "\n")[1].utf8)
        for length in 1..<line.count {
            let ledger = try Ledger(Array(released.utf8) + line.prefix(length), at: monday)
            #expect(ledger.tornLine == 6)
            #expect(ledger.bytes == Array(released.utf8))
        }
        let sandbox = try Sandbox()
        try sandbox.write(released + #"{"time":"2026"#, to: Sandbox.ledger)
        #expect(try sandbox.run("buy", "X", "1", "--price", "5").output.hasSuffix("$19,660.00\n"))
        #expect(sandbox[Sandbox.ledger].hasPrefix(released))
        #expect(try sandbox.run("portfolio", "history", "--json").json.elements.count == 4)
    }

    @Test(arguments: [
        (#""total":195}"#, #""total":"#, ":3: expected a value"),
        (#""version":1"#, #""version":2"#, ":1: the ledger is of version 2"),
        (#""shares":1,"#, #""shares":9,"#, ":4: this does not follow"), ("move", "split", ":5: expected a whole"),
        ("1}\n", "1,,}", ":5: expected a key"), ("1}\n", "1},", ":5: expected the end"),
        ("1}\n", "1} // mine", ":5: expected the end"), ("1}\n", "1}\n# mine", ":6: expected a value"),
    ])
    func anythingElseStopsTheCommandAndIsKept(old: String, new: String, message: String) throws {
        let sandbox = try Sandbox(favorites: "@portfolio")
        let text = released.replacing(old, with: new)
        try sandbox.write(text, to: Sandbox.ledger)
        for command in ["buy X 1 --price 1", "portfolio", "portfolio history", "portfolio move AAPL 1"] {
            let result = try sandbox.shell("tickline " + command)
            #expect(result.status == 1)
            #expect(result.errors.contains("ledger.jsonl" + message))
        }
        try sandbox.feed("AAPL", "1")
        #expect(try !sandbox.run("show", "AAPL").output.contains("No shares held"))
        #expect(sandbox[Sandbox.ledger] == text)
        #expect(try sandbox.line() == "Portfolio ?  !ledger")
    }

    @Test func theLedgerIsPrivateAndAnEditOfItShows() throws {
        let sandbox = try Sandbox(favorites: "@portfolio")
        try sandbox.run("portfolio", "reset", "500")
        #expect(Disk().stamp(of: sandbox.path + "/" + Sandbox.ledger)?.isPrivate == true)
        try sandbox.write(sandbox[Sandbox.ledger].replacing(#""cash":500"#, with: #""cash":600"#), to: Sandbox.ledger)
        #expect(try sandbox.line() == "Portfolio $600.00 0.00%")
    }

    private static let refusal = "Not enough money to buy: that costs $600.00, and you have $500.00 on paper\n"

    @Test func aTradeSeesAnEditThatKeptTheLedgersDate() throws {
        let sandbox = try Sandbox()
        try sandbox.run("portfolio", "reset", "900")
        try sandbox.shell("L=\(Sandbox.ledger); cp -p $L old; sleep 0.1; sed s/:900/:500/ old >$L; touch -r old $L")
        #expect(try sandbox.run("buy", "X", "1", "--price", "600").errors == Self.refusal)
    }

    @Test(arguments: 0..<9)
    func tradesAreAddedHoweverItWasSaved(saving: Int) throws {
        let sandbox = try Sandbox()
        try sandbox.write(savings[saving](released), to: Sandbox.ledger)
        for trade in ["buy X 3", "sell X 1", "sell AAPL 1.5"] { try sandbox.shell("tickline \(trade) --price 7") }
        let account = try #require(try LedgerFile(home: sandbox.home).account())
        #expect(account.cash.text == "19661.5")
        #expect(account.held.map(\.cost.text) == ["195", "14"])
    }

    /// Against a model in whole cents and ten-thousandths of a share.
    @Test func cashAndSharesAreConserved() throws {
        var random = Seeded(state: 6)
        var ledger = Ledger(at: monday)
        var (cents, held) = (2_000_000, ["A": 0, "B": 0, "C": 0])
        for _ in 0..<1_500 {
            let (name, sign) = (random.pick(["A", "B", "C"]), random.pick([1, -1]))
            let shares = random.pick([random.int(100...400_000), max(100, held[name] ?? 0)])
            let price = random.int(100...50_000)
            let total = (shares * price + 5_000) / 10_000
            let trade = try Trade(
                sign > 0 ? .buy : .sell, symbol(name), shares: amount("\(shares)e-4"), price: amount("\(price)e-2"),
                currency: .dollar, rate: .one, time: monday)
            let isAllowed = sign > 0 ? total <= cents : shares <= held[name] ?? 0
            #expect(((try? ledger.record(trade)) != nil) == isAllowed)
            if isAllowed { (cents, held[name]) = (cents - sign * total, (held[name] ?? 0) + sign * shares) }
            #expect(try ledger.account.cash == amount("\(cents)e-2"))
            #expect(try (ledger.account[symbol(name)]?.shares ?? .zero) == amount("\(held[name] ?? 0)e-4"))
        }
        #expect(ledger.trades.count > 500)
        #expect(try Ledger(ledger.bytes, at: monday).account == ledger.account)
    }
}
