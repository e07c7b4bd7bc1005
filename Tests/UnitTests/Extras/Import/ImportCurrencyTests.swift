import Formats
import Testing

@testable import Support

/// A sum that names no currency gets one only from the other rows, or from the user.
@Suite(.bounded)
struct ImportCurrencyTests {
    @Test func cashIsInTheCurrencyOfRowsWithNoPriceWhereThereAreNoOthers() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "Symbol,Quantity,Value\n912828XG0,1000,$995\nCash,,$5\n")
        #expect(rig.lots == ["cash 5 USD", "unpriced 995 USD"])
    }

    @Test(arguments: [
        ("Name;Stück;Kurs;Wert;Waluta\nPlan fund;30;125,50;16189,50;PLN", ["EUR", "NOK", "PLN"]),
        ("Scrip,Qty,LTP,Value\nADBL,553,309,170877", ["INR", "NOK"]),
        ("Symbol,Qty,Price,Value\nKO,10,70,7000\nCash,,,500", ["NOK", "USD"]),
        ("Symbol,Qty,Price,Value\nKO,10,70,603\n912828XG0,1000,,850", ["NOK", "USD"]),
        ("Symbol,Qty,Value\nKO,10,700\nA005930,160,40720000", ["NOK", "USD"]),
        ("Symbol,Qty,Value\nKO,10,7000\nCash,,500", ["NOK", "USD"]),
        ("Symbol,Qty,Price,Value\nKO,10,30,300\nCash,,,500", []), ("Symbol,Qty,Value\nKO,10,500\nCash,,500", []),
        ("Scrip,Qty,LTP,Value\nINFY,1,1500,1500\nADBL,553,309,170877", []),
    ])
    func aSumIsInNoCurrencyThatTheOtherRowsDoNotBearOut(table: String, offered: [String]) throws {
        let rig = try Rig(favorites: "", settings: #"{"currency":"NOK"}"#)
        rig.serve()
        let result = rig.command("import", "-", input: table + "\n")
        let advised = try result.advisedCommands
        #expect(advised.compactMap(\.last?.words.last) == offered, "\(result.errors)")
        #expect(rig.lots.isEmpty != offered.isEmpty)
        #expect(result.errors.contains("For another currency, add --column 'value=") != offered.isEmpty)
    }

    @Test(arguments: [
        ("6667", "912828XG0,1000,99,9429", "unpriced 9429 SEK"), ("6667", "USD,100,1,952", "cash 952 SEK"),
        ("700", "912828XG0,1000,99,1210", "unpriced 1210 USD"), ("700", "KO 15JAN27 70 P,1,2,100", "unpriced 100 USD"),
    ])
    func aValueIsConvertedLikeThoseOfTheListingsInItsCurrency(value: String, row: String, lot: String) throws {
        let rig = try Rig.importing()
        let table = "Currency,Symbol,Qty,Price,Value\nUSD,KO,10,70,\(value)\nUSD,\(row)\n"
        rig.command("import", "-", "--currency", "SEK", input: table)
        #expect(rig.lots == ["KO 10", lot])
    }

    @Test func theCurrencyOfTheValuesIsRememberedAndIsNotThatOfTheCosts() throws {
        let rig = try Rig(favorites: "", settings: #"{"currency":"NOK"}"#)
        rig.serve()
        let table = "Symbol,Qty,Cost,Value\nKO,10,500,700\nFOND,2,800,900\n"
        for command in [try rig.command("import", "-", input: table).advisedCommands[0], ["import", "-"]] {
            #expect(rig.command(command, input: table).status == 0)
            #expect(rig.lots == ["KO 10 @@ 500", "unpriced 900 NOK"])
        }
        rig.command("import", "-", "--currency", "USD", input: table)
        #expect(rig.lots.last == "unpriced 900 USD")
    }

    @Test(arguments: [("JMD", "JMD"), ("EUR", "USD")])
    func aDollarSignMeansTheNamedCurrencyOnlyIfThatIsWrittenWithOne(named: String, taken: String) throws {
        let rig = try Rig.importing()
        rig.command("import", "-", "--column", "value=3 in " + named, input: "Symbol,Qty,Value\n912828XG0,1,$9000\n")
        #expect(rig.lots == ["unpriced 9000 " + taken])
    }

    @Test func pesosAreWrittenWithADollarSign() throws {
        let rig = try Rig(favorites: "")
        rig.serve([Security("GGAL.BA", 6000, "ARS", "Grupo Financiero Galicia S.A.")])
        rig.command("import", "-", input: "Symbol,Qty,Price,Value\nGGAL,10,$6000,$60000\n")
        #expect(rig.lots == ["GGAL.BA 10"])
    }
}
