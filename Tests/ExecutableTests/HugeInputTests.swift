import Formats
import Money
import Prices
import Testing

@testable import Support

/// Input at the limits of size, and past them.
@Suite(.bounded)
struct HugeInputTests {
    @Test func pastTheLimits() {
        let tooMany = "it has more than 20000 rows"
        let entries = Array(repeating: "\"A\"", count: Limits.importRows + 1)
        #expect(importRefusal(of: repeatElement(65, count: Limits.importBytes + 1))?.cause == "it is larger than 4 MB")
        #expect(importRefusal(of: entries.joined(by: "\n").utf8)?.cause == tooMany)
        #expect(importRefusal(of: entries.joined(by: ",").utf8)?.cause == tooMany)
        #expect(importRefusal(of: "[\(entries.joined(by: ","))]".utf8)?.cause == tooMany)
    }

    /// Work that grew with the square of the rows would take longer than the suite may.
    @Test(.slow) func atTheLimit() throws {
        let numbers = 1..<Limits.importRows
        let distinct = numbers.map { "S\($0),1" }.joined(by: "\n")
        #expect(try imported("Symbol,Shares\n" + distinct).items.count == numbers.count)
        let trades = numbers.map { $0 % 2 == 1 ? "KO,2,3,20250101" : "KO,-1,3,20250102" }.joined(by: "\n")
        #expect(try imported("Symbol,Shares,Price Paid,Trade Date\n" + trades).brief == ["KO 10001 30003"])
        #expect(try imported("[\(numbers.map { "\"S\($0)\"" }.joined(by: ","))]").items.count == numbers.count)
    }

    @Test func aNameOfCombiningMarksIsCutLikeAnyOther() throws {
        let rig = try Rig()
        let name = "a" + String(repeating: "\u{301}", count: 100_000)
        rig.feed("AAPL", "1", #""name":"\#(name)""#)
        #expect(rig.command("--for", "json").json[0]["name"].string?.unicodeScalars.count == 200)
        #expect(rig.command(name).errors.utf8.count < 200)
    }
}
