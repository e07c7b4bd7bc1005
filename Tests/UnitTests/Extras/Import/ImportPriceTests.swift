import Formats
import Testing

@testable import Support

/// A row with no listing and no value is worth what the user says of its price.
@Suite(.bounded)
struct ImportPriceTests {
    @Test(arguments: [
        ("912828ZT0,10000,$98.5", "912828ZT0=hundredth", "unpriced 9850 USD"),
        ("QQQ280121C00295000,2,$15", "QQQ280121C00295000=each", "unpriced 3000 USD"),
        ("PLAN,100,$25\nPLAN,50,$25", "PLAN=each", "unpriced 3750 USD"),
        ("PLAN,100,$25\nPLAN,50,$50", "PLAN=each", "unpriced ?"),
    ])
    func theCountIsMultipliedByTheOnePrice(rows: String, choice: String, lot: String) throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Qty,Price\nKO,10,$70\n\(rows)\n")
        for flags in [["--as", choice], []] {
            let result = rig.command(["import", "-"] + flags, input: table)
            #expect(result.status == 0 && rig.lots == ["KO 10", lot], "\(result.errors)")
        }
    }

    @Test(arguments: [("£250", true), ("250p", false)])
    func penceAreOfferedOnlyForAPriceThatIsNotInPence(price: String, isOffered: Bool) throws {
        let errors = try Rig.importing().command("import", "-", input: "Symbol,Qty,Price\nPLAN,100,\(price)\n").errors
        #expect(errors.contains("as a bond is") && errors.contains("in pence") == isOffered)
    }

    @Test func theAnswerForManyRowsNamesThemAndTheirTotal() throws {
        let table = "Symbol,Qty,Price\nFA,1,$2\nGilt 2030,2000,$95\nFC,5,$6\n"
        let errors = try Rig.importing().command("import", "-", input: table).errors
        #expect(errors.contains("together worth 190,032.00, FA, Gilt 2030, FC:"), "\(errors)")
    }
}
