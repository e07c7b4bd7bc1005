import Formats
import Foundation
import Posix
import Prices
import Testing

@testable import Store
@testable import Support

@Suite(.bounded)
struct CacheLineTests {
    private func entry(_ line: String) -> CacheEntry? { line.withBytes { CacheEntry(JSONSlice($0)) } }

    private func sample() throws -> Quote {
        var quote = try quote(from: "336.5")
        quote.name = #"A "B", {C}: \ [é]"#
        quote.hours = newYorkHours(monday)
        quote.extended = Quote.Extended(
            price: try amount("-1e-7"), state: .post, time: monday - 1, until: monday + 0.25)
        return quote
    }

    @Test func aLineIsReadBackWithAnyNameSpacingOrOrder() throws {
        let written = CacheEntry.quote(try sample())
        #expect(entry(written.json.text) == written)
        let members = written.json.members.reversed().map { " \"\($0.key)\" : \($0.value.text) " }
        #expect(entry(#" { "new":{"price":[1,"]"]},\#(members.joined(separator: ","))}\#r"#) == written)
    }

    @Test func noPartOfALineIsAQuote() throws {
        let line = CacheEntry.quote(try sample()).json.text
        #expect((0..<line.count).filter { entry(String(line.prefix($0))) != nil } == [])
        #expect(entry(line + line) == nil)
    }

    @Test func everyDateIsTheCLibrarys() {
        let days = stride(from: 0.0, to: 140 * 366 * day, by: day)
        #expect(days.filter { CivilTime.parse(iso: CivilTime($0).isoDate) != $0 } == [])
        #expect(["2100-02-29", "2023-04-31", "2023-02-29"].compactMap(CivilTime.parse(iso:)) == [])
    }

    @Test(arguments: [
        "1791576012", "1791576012.756", "1791576012.001", "0", "0.5", "1.7e9", "-1", "99999999999", "1791576012.75612",
        "1.2.3", ".", "", "null",
    ])
    func aTimeReadsTheSameInPlace(text: String) {
        #expect(text.withBytes { JSONSlice($0).time } == JSON.number(text).time)
    }
}
