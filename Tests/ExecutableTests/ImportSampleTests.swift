import Formats
import Foundation
import Prices
import Testing

@testable import Import
@testable import Support

/// Real exports, which are other people's data and so are kept outside the project.
private let folder = ProcessInfo.processInfo.environment["TICKLINE_IMPORTS"] ?? repository + "/../shared/imports"

private func contents(_ name: String) -> [UInt8] {
    Array(FileManager.default.contents(atPath: folder + "/" + name) ?? Data())
}

private let expectations = (try? JSON(parsing: contents("expected.json")[...])) ?? .null
private let samples = expectations.members.map(\.key)
private let readable = samples.filter { expectations[$0]["refuse"].isNull }
private let tables = readable.filter { $0.hasSuffix(".csv") }

@Suite(.bounded, .enabled(if: FileManager.default.fileExists(atPath: folder), "the sample exports are not here"))
struct ImportSampleTests {
    private func number(_ json: JSON) -> Amount? { if case .number(let text) = json { Amount(text) } else { nil } }

    /// The expected costs are rounded.
    private func facts(_ name: String?, _ shares: Amount?, _ cost: Amount?) -> String {
        "\(name ?? "") \(shares?.text ?? "watched") \(cost?.rounded(to: 4).text ?? "unknown")"
    }

    private func isSpelled(_ item: ImportedFile.Item) -> Bool { item.spelling.trust != .unsure }

    /// The expectations take no option, and no row that has only a name. Whether those come in depends on a look-up.
    private func countsAsSkipped(_ item: ImportedFile.Item) -> Bool {
        item.spelling.isBlank || YahooSpelling.isYahoosOption(item.written)
    }

    @Test func thereAreSamples() { #expect(!tables.isEmpty) }

    @Test(arguments: samples)
    func onlyHistoriesAreRefused(name: String) {
        let isHistory = importRefusal(of: contents(name))?.cause.includes("history")
        #expect(isHistory == (readable.contains(name) ? nil : true))
    }

    @Test(arguments: readable)
    func items(name: String) throws {
        let (items, expected) = (
            try ImportedFile(contents(name)).items.filter { !countsAsSkipped($0) }, expectations[name]
        )
        let spelled = items.filter(isSpelled)
        #expect(spelled.map(\.spelling.brief) == expected["watch"].elements.compactMap(\.string))
        #expect(
            spelled.filter { $0.shares != nil }.map { facts($0.spelling.brief, $0.shares, $0.cost?.total) }
                == expected["holdings"].elements.map {
                    facts($0["symbol"].string, number($0["shares"]), number($0["cost"]))
                })
        #expect(
            items.filter { !isSpelled($0) }.map { facts($0.written, $0.shares, $0.cost?.total) }
                == expected["lookup"].elements.map {
                    facts($0["text"].string, number($0["shares"]), number($0["cost"]))
                })
        for group in expected["groups"].members {
            let members = items.filter { $0.group == group.key }
            #expect(members.map(\.spelling.brief) == group.value.elements.compactMap(\.string))
        }
    }

    @Test(arguments: readable)
    func cashAndSkippedRows(name: String) throws {
        let (file, expected) = (try ImportedFile(contents(name)), expectations[name])
        // The expectations count cash as skipped, and number a list by its entries instead of its lines.
        let named = file.items.filter(countsAsSkipped).map(\.line)
        let lines = (file.skipped.map { $0.line ?? 0 } + file.cash.map(\.line) + named).sorted()
        if tables.contains(name) {
            #expect(lines.map(JSON.init) == expected["skipped"].elements.map { $0["row"] })
        } else {
            #expect(lines.count == expected["skipped"].elements.count)
        }
        let sums = Dictionary(grouping: file.cash, by: \.currency?.code).mapValues { $0.map(\.amount).total }
        let expectedSums = expected["cash"].elements.map { ($0["currency"].string, number($0["amount"])) }
        #expect(sums == Dictionary(uniqueKeysWithValues: expectedSums))
    }

    @Test(arguments: tables)
    func howeverItIsSaved(name: String) throws {
        let original = try ImportedFile(contents(name))
        // The last savings change the case of the text.
        for save in savings.dropLast(2) {
            #expect(try ImportedFile(save(TextFile(contents(name)).text + "\n")) == original)
        }
    }

    @Test(.slow, arguments: tables, [",", ";", "\t"])
    func howeverItIsWritten(name: String, separator: String) throws {
        let original = try ImportedFile(contents(name))
        for (decimal, grouping) in [(".", ","), (",", "."), (".", "'"), (",", "\u{A0}")] {
            let rewritten = rewrite(name, separator: separator, decimal: decimal, grouping: grouping)
            let file = try imported(rewritten)
            #expect(file.items == original.items)
            #expect(file.cash == original.cash)
            #expect(file.skipped.map(\.line) == original.skipped.map(\.line))
        }
    }

    /// The sample with other marks, and with every row on the line that it had.
    private func rewrite(_ name: String, separator: String, decimal: String, grouping: String) -> String {
        var lines = TextFile(contents(name)).lines
        let rows = DelimitedText(lines: lines, separator: UInt8(ascii: ",")).rows
        let hasDecimalCommas = rows.contains { $0.cells.contains { $0.wholeMatch(of: /\d+,\d\d/) != nil } }
        for row in rows {
            let cells = row.cells.map { cell in
                let plain = cell.replacing(",", with: hasDecimalCommas ? "." : "")
                guard let (_, sign, whole, rest) = plain.wholeMatch(of: /([-+]?\$?)(\d*)\.([\dE%-]+)/)?.output else {
                    return plain.wholeMatch(of: /\d+/) == nil ? cell : plain
                }
                let grouped = whole.count > 3 ? whole.dropLast(3) + grouping + whole.suffix(3) : String(whole)
                return "\(sign)\(grouped)\(decimal)\(rest)"
            }
            lines[row.line - 1] = cells.map { $0.includes(separator) ? "\"\($0)\"" : $0 }.joined(separator: separator)
        }
        return lines.joined(separator: "\n")
    }
}

private let brokers = (try? JSON(parsing: contents("brokers/expected.json")[...])) ?? .null

/// The whole command on each export, against listings and rates that agree with those files.
@Suite(.bounded, .enabled(if: !brokers.isNull, "the sample exports are not here"))
struct ImportBrokerSampleTests {
    @Test(arguments: brokers.members.map(\.key))
    func theResultIsTheExpectedOne(name: String) throws {
        let market = try JSON(parsing: contents("brokers/market.json")[...])
        let rig = try Rig(favorites: "")
        rig.serve(
            market["listings"].members.map {
                let listing = $0.value
                return Security(
                    $0.key, listing["price"].double ?? 0, listing["currency"].string ?? "",
                    listing["name"].string ?? "",
                    isin: listing["isin"].string)
            },
            dollarsFor: Dictionary(
                uniqueKeysWithValues: market["dollarsFor"].members.map { ($0.key, $0.value.double ?? 0) }))
        let result = rig.command("import", folder + "/brokers/" + name, "--json")
        let expected = brokers[name]
        if let refusal = expected["refuse"].string {
            #expect(result.errors.contains(refusal))
            return #expect(rig.undatedRows == [])
        }
        let holdings = result.json["holdings"].elements
        #expect(holdings.map { $0["symbol"].string } == expected["holdings"].members.map(\.key), "\(result.output)")
        for (holding, facts) in zip(holdings, expected["holdings"].members.map(\.value)) {
            #expect(holding["shares"].amount == facts[0].amount)
            guard let cost = facts[1].amount else { continue }
            #expect(holding["cost"].amount?.rounded(to: 2) == cost)
            #expect(holding["costCurrency"] == facts[2])
        }
        #expect(result.json["skipped"].elements.count <= expected["maySkip"].elements.count, "\(result.output)")
        #expect(result.json["favorites"].elements == [])
    }
}
