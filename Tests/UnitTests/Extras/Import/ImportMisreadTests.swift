import Formats
import Testing

@testable import Support

/// Rows that look like plain positions and are something else. Each is read rightly, or else the preview says so.
@Suite(.bounded)
struct ImportMisreadTests {
    private func importing(_ table: String) throws -> (lots: [String], output: String) {
        let rig = try Rig.importing()
        let result = rig.command("import", "-", input: table)
        return (rig.lots, result.output + result.errors)
    }

    @Test(arguments: [("Cost Basis", "2000"), ("Average Cost", "10")])
    func anOptionInYahoosSpellingIsContractsOfAHundred(heading: String, cost: String) throws {
        let (lots, output) = try importing(
            "Symbol,Quantity,Mult,Price,Value,\(heading)\nQQQ270115C00295000,2,100,12.4,2480,\(cost)")
        #expect(lots == ["QQQ270115C00295000 2 @@ 2000"])
        #expect(output.contains("2 contracts") && output.contains("$2,500.00 now; $2,480.00 in the file"))
        #expect(!output.contains("To check"))
    }

    @Test(arguments: [("Type", "Call"), ("Asset Type", "Equity Option"), ("Call/Put", "PUT")])
    func anOptionIsNotAddedToItsUnderlyingShares(heading: String, kind: String) throws {
        let (lots, output) = try importing("Symbol,\(heading),Quantity\nAAPL,\(kind),2\nAAPL,,10")
        #expect(lots == ["AAPL 10"])
        #expect(output.contains("line 2: 'AAPL' is an option or a future"))
    }

    @Test(arguments: [("Type", "Short", "Long"), ("Position", "Short", "Long"), ("L/S", "S", "L")])
    func aShortPositionIsNegative(heading: String, short: String, long: String) throws {
        let table = "Symbol,Quantity,\(heading)\nTSLA,10,\(short)\nKO,5,\(long)"
        #expect(try importing(table).lots == ["TSLA -10", "KO 5"])
    }

    @Test func aShortTermIsNoShortPosition() throws {
        #expect(try importing("Symbol,Quantity,Term\nTSLA,10,Short").lots == ["TSLA 10"])
    }

    @Test func aNegativeValueIsNotSavedAsAnAsset() throws {
        let (lots, output) = try importing("Symbol,Quantity,Value\nTSLA,10,-4300\nKO,-5,-350")
        #expect(lots == ["KO -5"])
        #expect(output.contains("line 2: 'TSLA' has a negative value"))
    }
}
