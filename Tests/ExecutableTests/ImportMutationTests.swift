import Formats
import Import
import Money
import Prices
import Testing

@testable import Support

/// Feeds the importer damaged files. A trap would end the test run.
@Suite(.bounded, .slow)
struct ImportMutationTests {
    private static let cells = [
        "999999999999999", "-999999999999999", "1e-18", "1e308", "0", "-0", "1,500", "1.500", "(", "()", "$", "EUR",
        "--", "\"", "99999999", "9223372036854775807/1/1", "CASH", "SELL", "Symbol", "Header", ":", "###", "é", "",
    ]

    private func mutations(of sample: String) -> [[UInt8]] {
        var random = Seeded(state: UInt64(sample.utf8.count))
        let places = sample.ranges(of: /[^,;\n"]+/)
        return (0..<500).map { round in
            var text = sample
            for place in places.reversed() where random.int(0...places.count) < 2 {
                text.replaceSubrange(place, with: random.pick(Self.cells))
            }
            var bytes = Array(text.utf8)
            for _ in 0..<round % 3 {
                let start = random.int(0...bytes.count - 1)
                let inserts: [[UInt8]] = [
                    [], [UInt8(random.int(0...255))], [random.pick(Array("\",;\t.:-\r\n\u{1B}".utf8))],
                    Array(bytes[start...].prefix(9)),
                ]
                bytes.replaceSubrange(start..<min(bytes.count, start + random.int(0...3)), with: random.pick(inserts))
            }
            return bytes
        }
    }

    private func checkInvariants(of file: ImportedFile, lineCount: Int) {
        let lines = file.items.map(\.line) + file.cash.map(\.line) + file.skipped.map { $0.line ?? 0 }
        #expect(lines.allSatisfy { (1...lineCount).contains($0) })
        let texts = file.skipped.map(\.cause) + file.items.flatMap { [$0.name, $0.group].compactMap(\.self) }
        #expect(texts.allSatisfy { $0 == $0.printable })
        let listings = file.items.map {
            ($0.spelling.isBlank ? $0.written : $0.spelling.brief) + ($0.currency?.code ?? "")
        }
        #expect(Set(listings).count == listings.count)
        for item in file.items {
            #expect(item.shares != .zero)
            #expect(item.cost == nil || item.shares != nil)
            #expect(item.price?.amount.direction != .down)
            #expect(item.written == item.written.printable)
        }
    }

    @Test(arguments: [
        """
        Symbol,Name,Trade Date,Quantity,Purchase Price,Commission,Side
        KO,"Cola, Inc",20250101,10,60.5,1,BUY
        KO,Cola,20250201,4,"1,070.25",,SELL
        KO,Cola,02/13/2025,-3,70,,
        $CASH,,,12.5,,,
        """,
        """
        Product;ISIN;Aantal;Cost (EUR);Lokale waarde;;Date
        Cash;;;;EUR;1.005,50;31.01.2025
        Fund;IE0000000012;1.200;(900,00);USD;10,5;31.01.2025
        Fund;IE0000000012;3;9,5;USD;10,5;31.12.2024
        """,
        """
        Positions,Header,DataDiscriminator,Currency,Symbol,Quantity,Mult,Cost Basis,Value
        Positions,Data,Summary,EUR,SAPd,4,1,400,500
        Positions,Data,Summary,HKD,5,400,1,$9,8
        """,
        "###Mine,NYSE:BF.B,HKEX:700,EURONEXT:MC\nFX:EURUSD,KRAKEN:ETHEUR,KO", #"{"Tickers":["KO","^GSPC","7203.T"]}"#,
    ])
    func damagedFiles(sample: String) {
        let read = mutations(of: sample).count { bytes in
            guard let file = try? ImportedFile(bytes) else { return false }
            checkInvariants(of: file, lineCount: TextFile(bytes).lines.count)
            return !file.items.isEmpty
        }
        #expect(read > 100, "too few mutations got past the parser to test anything behind it")
    }
}
