import Formats
import Money
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct ImportListTests {
    @Test(arguments: [
        "KO\n^GSPC\nbrk.b\nKO\n", "# mine\nKO, ^GSPC;BRK-B,", "\"KO\",\"^GSPC\",\"BRK/B\"", "Symbol\nKO\n^GSPC\nBRK-B",
        #"["KO","^GSPC","BRK-B"]"#, #"{"Grouped":true,"Tickers":["KO","^GSPC","BRK-B"]}"#,
    ])
    func lists(text: String) throws {
        #expect(try imported(text).brief == ["KO", "^GSPC", "BRK-B"])
        #expect(try imported(text).skipped == [])
    }

    @Test func jsonEntriesKeepTheirLines() throws {
        let file = try imported("[\n\"KO\",\n\"no good\",\n\"PEP\", 7]")
        #expect(file.items.map(\.line) == [2, 4])
        #expect(file.reasons == ["3: 'no good' is not a symbol", "4: '7' is not a symbol in quotes"])
    }

    @Test(arguments: [
        ("NYSE:BF.B", "BF-B"), ("LSE:RR.", "RR.L"), ("OMXSTO:VOLV_B", "VOLV-B.ST"), ("HKEX:700", "0700.HK"),
        ("tse:7203", "7203.T"), ("KRX:005930", "005930.KS|005930.KQ?"), ("FX_IDC:EURCHF", "EURCHF=X"),
        ("EURONEXT:MC", "MC.PA|MC.AS|MC.BR|MC.LS|MC.IR?"), ("BINANCE:SOLUSDT", "SOL-USD"), ("KRAKEN:ETHEUR", "ETH-EUR"),
        ("SP:SPX", "^GSPC"), ("NASDAQ:NDX", "^NDX"), ("COMEX:GC1!", "GC=F"),
    ])
    func tradingView(entry: String, spelling: String) throws {
        #expect(try imported(entry).brief == [spelling])
    }

    @Test(arguments: [
        ("LON:TSCO", "TSCO.L"), ("ETR:SAP", "SAP.DE"), ("TSE:RY", "RY.TO"), ("TYO:7203", "7203.T"),
        ("EPA:MC", "MC.PA"), ("NYSEARCA:VTI", "VTI"), ("INDEXSP:.INX", "^GSPC"), ("CURRENCY:EURUSD", "EURUSD=X"),
        ("TSCO:LON", "TSCO.L"), ("AAPL:xnas", "AAPL"),
    ])
    func google(entry: String, spelling: String) throws {
        #expect(try imported(entry).brief == [spelling])
    }

    @Test(arguments: [
        ("BYBIT:SOLUSDT.P", "is a perpetual future"), ("MOON:KO", "is at an exchange that is not known"),
        ("EUREX:FGBL1!", "is a future whose name at Yahoo is not known"), ("NYSE:", "is not a symbol"),
        ("OANDA:DE30EUR", "is not a pair of currencies"), ("KRAKEN:SOLXYZ", "is not a coin in a known currency"),
        ("KRAKEN:USD", "is not a symbol"), ("7203", "is a number; as a symbol it needs its exchange's suffix"),
    ])
    func entriesThatAreSkipped(entry: String, why: String) throws {
        #expect(try imported("KO\n" + entry).reasons == ["2: '\(entry)' \(why)"])
    }

    @Test func tickersSettingsAsJSON() throws {
        let rig = try Rig(favorites: "")
        rig.respond(rig.market(["KO": "70", "MU": "90", "AMD": "99", "SOL-USD": "95"]).handler)
        let settings = """
            {"interval": 5, "watchlist": ["KO", "SOL.X", "no good"],
            "lots": [{"symbol": "KO", "quantity": 10.0, "unit_cost": 50.5, "fixed_cost": 7},
            {"symbol": "KO", "quantity": 2, "unit_cost": 60}, {"symbol": "PEP", "quantity": "some"}],
            "groups": [{"name": "Chips", "watchlist": ["AMD"], "holdings": [{"symbol": "MU", "quantity": 1.500}]}]}
            """
        let json = rig.command("import", "-", "--json", input: settings).json
        #expect(rig.text(of: Sandbox.favorites) == "KO\nSOL-USD\n\n[Chips]\nAMD\n")
        #expect(rig.lots == ["KO 12 @@ 632", "MU 1.5", "unpriced ?"])
        #expect(json["skipped"].elements.map { $0["line"].text } == ["1", "3"])
    }

    @Test func tickersYAMLGetsTheCommandThatConvertsIt() throws {
        let errors = try Rig().command("import", "-", input: "watchlist:\n  - KO\n").errors
        #expect(errors.contains("yq -r @json FILE | tickline import -"))
    }

    @Test func sections() throws {
        let file = try imported("F,###Food, drink,NYSE:KO,PEP\n###Chips,AMD,NYSE:KO")
        #expect(file.brief == ["F", "KO", "PEP", "AMD"])
        #expect(file.items.map(\.group) == [nil, "Food", "Food", "Chips"])
        #expect(file.reasons == ["1: 'drink' is taken for the rest of a section's name"])
    }

    @Test(arguments: [
        ("", "no symbols"), ("Symbol,Shares\n", "no symbols"), ("[]", "no symbols"), ("[\"KO\"", "starts like JSON"),
        ("{\"a\":1}", "neither an array"), ("[{\"symbol\":\"KO\"}]", "neither an array"), ("<table>", "HTML"),
        ("show-tags: true\nwatchlist:\n  - KO", "YAML"), ("symbols:\n  - KO", "YAML"), ("%PDF-1.7", "PDF"),
        ("PK\u{3}\u{4}abc", "workbook"), ("KO\n\0\0\0", "not text"),
        ("KO,4,60\nPEP,5,150", "no column is known to hold symbols"),
        ("Papier;Stück\nKO;4", "no column is known to hold symbols"),
    ])
    func refusals(text: String, cause: String) {
        #expect(importRefusal(of: text.utf8)?.cause.includes(cause) == true)
    }
}
