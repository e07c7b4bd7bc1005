import Formats
import Testing

@testable import Import
@testable import Support

/// Headings in each language, and what the user names where those fail.
@Suite(.bounded)
struct ImportColumnTests {
    @Test(arguments: [
        "WKN/ISIN;STÜCK;Einstandskurs in EUR", "Code ISIN;Quantite\u{301};PRU (€)", "Symbool/ISIN;Aantal;GAK",
        "Codice ISIN;Q.tà;P.zo medio di carico", "Código ISIN;Nº Títulos;Precio medio", "ISIN;Quantidade;PREÇO MÉDIO",
        "ISIN;Volym;GAV (SEK)", "ISIN;Antall;Kjøpskurs", "ISIN;Beholdning;Købskurs", "ISIN;Määrä;Keskikurssi",
        "isin;units_held;averageBuyPrice", "ISIN;Mængde;GAK/gns. kurs", "Symbol;Quantity;Trade Price",
        "Symbol;Quantity;Diluted Cost", "Código ISIN / Distribuição;Quantidade;Preço Médio",
    ])
    func headingsAreMatchedWithoutCaseOrAccents(headings: String) throws {
        #expect(try imported(headings + "\nDE0007164600;4;2,5").brief == ["isin:DE0007164600 4 10"])
    }

    @Test func aWordOfTwoMeaningsIsToldByItsCells() throws {
        let french = try imported("Valeur;Nombre;Cours\nSanofi;4;85,5").items.first
        #expect([french?.name, french?.shares?.text, french?.value?.amount.text] == ["Sanofi", "4", nil])
        let spanish = try imported("Nombre;Títulos;Valor\nSanofi;4;342").items.first
        #expect([spanish?.name, spanish?.shares?.text, spanish?.value?.amount.text] == ["Sanofi", "4", "342"])
        #expect(try imported("Position;Symbol;Stück\n1;KO;40").brief == ["KO 40"])
    }

    @Test func noHeadingHasTwoMeaningsThatItsCellsCannotTellApart() {
        let clashes = Vocabulary.meanings.filter { Set($1.map(\.field)).subtracting([.name, .kind]).count > 1 }
        #expect(clashes.keys.sorted() == [])
    }

    @Test(arguments: [
        ("Type", "Bought", "Sold"), ("Typ", "Kauf", "Verkauf"), ("Sens", "Achat", "Vente"),
        ("Soort", "Koop", "Verkoop"),
        ("Tipo", "Acquisto", "Vendita"), ("Tipo", "Compra", "Venta"), ("Operação", "COMPRA", "VENDA"),
        ("Typ", "Köp", "Sälj"), ("Type", "KJØPT", "SALG"), ("Type", "Køb", "Solgt"), ("Laji", "Osto", "Myynti"),
    ])
    func aHistoryIsRefusedWhateverItsHeadings(heading: String, purchase: String, sale: String) throws {
        let rows = "\n02.01.2025;\(purchase);KO;10;60,5\n03.02.2025;\(sale);KO;4;70,5"
        for header in ["Date;\(heading);Symbol;Shares;Price", "Aa;Bb;Symbol;Shares;Purchase Price", "Aa;Bb;Cc;Dd;Ee"] {
            for flags in [[], ["--column", "symbol=3", "--column", "shares=4", "--column", "date=1"]] {
                let errors = try Rig().command(["import", "-"] + flags, input: header + rows).errors
                #expect(errors.contains("history of trades") && !errors.contains("--column"))
            }
        }
    }

    @Test func signedQuantitiesOnSeveralDatesAreAHistory() {
        let table = "Date,Symbol,Quantity,Price\n2025-01-02,KO,10,60\n2025-02-03,KO,-4,70"
        #expect(importRefusal(of: table.utf8)?.cause.includes("history") == true)
    }

    @Test func aScriptIsGivenACommandForEachColumnThatMayBeMeant() throws {
        let result = try Rig.importing().command("import", "-", input: "Mine\nSymbol;Hoard;Kurswert\nKO;10;700,5")
        #expect(result.status == 1)
        #expect(
            result.errors == """
                tickline: no column is known to hold the number of shares; nothing was changed
                For shares in column 2, 'Hoard', such as 10:
                  tickline import - --column shares=2
                For shares in column 3, 'Kurswert', such as 700,5:
                  tickline import - --column shares=3
                For a watchlist, with no shares:
                  tickline import - --column shares=none
                Give the command the same input again.

                """)
    }

    @Test(arguments: [
        ("Symbol,Book Cost\nKO,10", "shares"), ("ISIN,Hoard\nUS1912161007,10", "shares"),
        ("KO,10\nAAPL,5", "symbol"), ("KO,Coca-Cola\nAAPL,Apple", "symbol"), ("Name,Shares\nApple,10", "symbol"),
        ("Papier;Hoard\nKO;4", "symbol"), ("Date,Symbol,Shares\n2024-01-05,KO,10\n2024-02-01,KO,5", "date"),
    ])
    func whatIsNotKnownIsAskedFor(table: String, field: String) throws {
        let rig = try Rig.importing()
        #expect(rig.command("import", "-", input: table).errors.contains("tickline import - --column \(field)="))
        #expect(rig.text(of: Sandbox.favorites) + rig.text(of: Sandbox.holdings) == "")
    }

    @Test(arguments: [
        ("KO,10,500\nAAPL,5,900", "symbol=1 shares=2 cost=3", ["KO 10 @@ 500", "AAPL 5 @@ 900"]),
        ("Depot;7\nPapír;Darab;Ár\nKO;10;50,5", "symbol=papir shares=DARAB cost-each=Ár", ["KO 10 @@ 505"]),
        ("銘柄,数量\nKO,10", "symbol=銘柄 shares=数量", ["KO 10"]),
        ("Symbol,Shares,Price\nKO,10,50", "cost-each=Price", ["KO 10 @@ 500"]),
        ("Symbol,Shares,Cost\nKO,10,50", "cost=none", ["KO 10"]),
        ("Firm,Lots,Worth,Coin\nTesco,10,44,GBP", "name=1 shares=2 value=3 currency=4", ["TSCO.L 10"]),
        ("Date,Symbol,Shares\n2024-01-05,KO,10\n2024-02-01,KO,5", "date=Date", ["KO 15"]),
        ("Date,Symbol,Shares\n2024-01-05,KO,10\n2024-02-01,KO,5", "snapshot=Date", ["KO 5"]),
        ("Month,Symbol,Shares\n2024-10,KO,10\n2024-09,KO,5", "snapshot=Month", ["KO 10"]),
        ("Date,Symbol,Shares\n2024-01-05,KO,10\n2024-02-01,AAPL,5", "", ["KO 10", "AAPL 5"]),
    ])
    func namedColumnsAreReadAndRemembered(table: String, columns: String, lots: [String]) throws {
        let rig = try Rig.importing()
        rig.command(["import", "-"] + columns.words.flatMap { ["--column", $0] }, input: table)
        #expect(rig.lots == lots)
        #expect(rig.command("import", "-", input: table).status == 0)
        #expect(rig.lots == lots)
    }

    @Test func whatIsRememberedFitsOneAccountAndOneLayout() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", "--column", "shares=2", "--column", "cost=none", input: "Symbol,Hoard,Cost\nKO,10,5")
        #expect(rig.undatedRows == ["[imported]", "# column shares=Hoard", "# column cost=none of 3", "KO 10"])
        #expect(rig.command("import", "-", "--account", "other", input: "Symbol,Hoard,Cost\nKO,1,5").status == 1)
        rig.command("import", "-", input: "Hoard,Cost,Note,Symbol\n7,350,,KO")
        #expect(rig.lots == ["KO 7 @@ 350"])
        rig.command("import", "-", input: "Symbol,Cost,Shares\nKO,400,8")
        #expect(rig.undatedRows == ["[imported]", "KO 8 @@ 400"])
    }

    @Test func aTableMayBeCalledAWatchlist() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", "--column", "shares=none", input: "Symbol,Quantity,Value\nKO,10,700")
        #expect(rig.text(of: Sandbox.favorites) == "KO\n")
        #expect(rig.lots == [])
    }

    @Test(
        arguments: [
            ("shares", 2, "FIELD=HEADING"), ("sharse=2", 2, "did you mean 'shares'"), ("shares=9", 1, "no column '9'"),
            ("shares=Held", 1, "no column 'Held'"), ("currency=KO", 1, "no column 'KO'"),
            ("symbol=1 shares=1", 1, "named twice"),
        ] as [(String, Int32, String)])
    func aWrongColumnIsRefused(columns: String, status: Int32, words: String) throws {
        let result = try Rig().command(
            ["import", "-"] + columns.words.flatMap { ["--column", $0] }, input: "Symbol,Qty\nKO,1")
        #expect(result.status == status)
        #expect(result.errors.contains(words))
    }

    @Test func aTableHasALimitToItsWidth() {
        let wide = "Symbol,Shares" + String(repeating: ",x", count: Limits.importColumns) + "\nKO,1"
        #expect(importRefusal(of: wide.utf8)?.cause == "it has more than 500 columns")
    }

    @Test(arguments: [
        ("3", ["KO 1", "TSLA 3"]), ("2-3", ["TSLA 3"]), ("2 4-99", ["AAPL 2"]), ("2,4", ["AAPL 2"]),
        ("1-99999999999", []), ("3-2", []), ("KO", []),
    ])
    func rowsMayBeLeftOutByTheirLines(ranges: String, lots: [String]) throws {
        let rig = try Rig.importing()
        let flags = ranges.words.flatMap { ["--skip", $0] }
        let result = rig.command(["import", "-"] + flags, input: "Symbol,Qty\nKO,1\nAAPL,2\nTSLA,3\n")
        #expect(rig.lots == lots)
        #expect(lots.isEmpty ? result.errors.contains("--skip takes") : result.output.contains("as you chose"))
    }

    @Test func noLineIsSaidToBeLeftOutAndThenTaken() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", "--skip", "1", input: "Cash,500\nSymbol,Qty\nKO,1\n")
        #expect(rig.lots == ["KO 1"])
        #expect(rig.command("import", "-", "--skip", "2", input: "KO\nAAPL\n").errors.contains("rows of a table"))
    }
}
