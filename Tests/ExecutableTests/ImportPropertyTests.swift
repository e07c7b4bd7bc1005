import Formats
import Foundation
import Testing

@testable import Import
@testable import Support

/// Tables are made from a known portfolio, in each language, with columns shuffled, added and renamed. Each row must
/// come in as itself or be skipped, unless the whole table is refused.
@Suite(.bounded, .slow)
struct ImportPropertyTests {
    private struct Position {
        let security: Security
        let shares: Int
        /// The file's price as a multiple of today's.
        let drift: Double

        var currency: String { security.currency == "GBp" ? "GBP" : security.currency }
        var price: Double { security.price * drift }
        var value: Double { price * Double(shares) / (security.currency == "GBp" ? 100 : 1) }
        var cost: Double { (value * 0.8).rounded() }
    }

    private struct Maker {
        var random: Seeded
        let language: Language
        let hasDecimalCommas: Bool

        init(seed: UInt64, language: Language) {
            random = Seeded(state: seed)
            self.language = language
            hasDecimalCommas = random.int(0...1) == 0
        }

        /// Telstra is left out: a lone `TLS` at a bare price of 5 is as likely to be Telos.
        mutating func portfolio() -> [Position] {
            let held = Security.all.filter { $0.isin != nil && $0.symbol != "TLS.AX" && !$0.symbol.hasSuffix(".SG") }
                .filter { !language.isOneMarket || $0.currency == language.currencies }
            let distinct = Dictionary(grouping: held, by: Self.bareSymbol).sorted { $0.key < $1.key }.map(\.value)
            return distinct.shuffled(using: &random).prefix(random.int(1...6)).map {
                Position(
                    security: random.pick($0), shares: random.int(1...3_000), drift: Double(random.int(96...104)) / 100)
            }
        }

        private static func bareSymbol(of security: Security) -> String {
            (security.symbol.cut(at: ".")?.before ?? security.symbol).replacing("-", with: " ")
        }

        mutating func table(of portfolio: [Position]) -> String {
            let isGrouped = random.int(0...1) == 0
            let cells: [(Field, (Position) -> String)] = [
                (.symbol, { Self.bareSymbol(of: $0.security) }), (.isin, { $0.security.isin ?? "" }),
                (.name, { $0.security.name }), (.shares, { String($0.shares) }), (.currency, { $0.currency }),
                (.price, { [self] in text($0.price, isGrouped) }), (.value, { [self] in text($0.value, isGrouped) }),
                (.totalCost, { [self] in text($0.cost, isGrouped) }),
            ]
            // Without one of these, nothing in a file can tell one `PRU` from the other.
            let evidence = random.pick([Field.isin, .currency, .price, .value])
            var columns: [(heading: String, cell: (Position) -> String)] = []
            for (field, cell) in cells where field == .shares || field == evidence || random.int(0...3) > 0 {
                let isRenamed = field != evidence && random.int(0...9) == 0
                columns.append((isRenamed ? "Xq\(columns.count)z" : heading(for: field), cell))
            }
            let extras: [(String, (Position) -> String)] = [
                ("Category", { _ in "Dividend" }), ("Opinion", { $0.shares % 2 == 0 ? "Buy" : "Sell" }),
                ("Gain %", { [self] in text($0.drift, false) }), ("Ref", { String($0.shares * 7) }),
                ("Updated", { _ in "2026-10-05" }),
            ]
            columns += extras.filter { _ in random.int(0...2) == 0 }
            columns.shuffle(using: &random)
            let separator = random.pick([",", ";", "\t"])
            let rows = [columns.map(\.heading)] + portfolio.map { position in columns.map { $0.cell(position) } }
            let lines = rows.map { $0.map { $0.contains(separator) ? "\"\($0)\"" : $0 }.joined(separator: separator) }
            return random.pick(["", "Account\(separator)12345\n\n"]) + lines.joined(separator: "\n")
        }

        private mutating func heading(for field: Field) -> String {
            let list = language.headings[field] ?? Language.all[0].headings[field] ?? ""
            // These would say something untrue of the rows: that they are a pie's, or in euros.
            let fitting = list.split(separator: ", ").filter { $0 != "slice" && !$0.contains("EUR") }
            let heading = String(random.pick(fitting))
            return random.pick([heading, heading.uppercased(), heading.capitalized])
        }

        private func text(_ number: Double, _ isGrouped: Bool) -> String {
            let plain = String(format: "%.2f", number)
            let (mark, group) = hasDecimalCommas ? (",", ".") : (".", ",")
            let whole = plain.dropLast(3)
            let grouped =
                isGrouped && (4...6).contains(whole.count) ? whole.dropLast(3) + group + whole.suffix(3) : String(whole)
            return grouped + mark + plain.suffix(2)
        }
    }

    private func dollars(_ amount: Double, _ currency: String) -> Double {
        currency == "GBp" ? dollars(amount / 100, "GBP") : amount * (Security.dollarsFor[currency] ?? .nan)
    }

    /// Another exchange's listing of the same company will do, if it is worth the same.
    private func matches(_ holding: JSON, _ position: Position) -> Bool {
        guard let taken = Security.all.first(where: { $0.symbol == holding["symbol"].string }) else { return false }
        let own = position.security
        let isWorthTheSame = abs(dollars(taken.price, taken.currency) / dollars(own.price, own.currency) - 1) < 0.02
        let cost = holding["cost"].double.map { dollars($0, holding["costCurrency"].string ?? "") }
        return taken.name == own.name && isWorthTheSame && holding["shares"].integer == position.shares
            && cost.map { abs($0 - dollars(position.cost, position.currency)) < 0.01 } != false
    }

    @Test(arguments: Language.all.indices.dropLast())
    func aTableGivesItsPortfolioASkipOrARefusal(language: Int) throws {
        let rounds = 60
        var wholeCount = 0
        for round in 0..<rounds {
            var maker = Maker(seed: UInt64(language * 100_000 + round), language: Language.all[language])
            let portfolio = maker.portfolio()
            let table = maker.table(of: portfolio)
            let result = try Rig.importing().command("import", "-", "--json", "--dry-run", input: table)
            let (holdings, context) = (
                result.json["holdings"].elements, Comment("\(table)\n\(result.output)\(result.errors)")
            )
            guard !result.json.isNull else {
                #expect(result.errors.contains("--column"), context)
                continue
            }
            #expect(holdings.allSatisfy { holding in portfolio.contains { matches(holding, $0) } }, context)
            // With no shares, cost or value that is known, a table is a watchlist, and the preview says how to change that.
            let isWatchlist = result.json["notes"].text.contains("--column shares=")
            #expect(isWatchlist || holdings.count + result.json["skipped"].elements.count == portfolio.count, context)
            if holdings.count == portfolio.count { wholeCount += 1 }
        }
        #expect(wholeCount * 2 > rounds, "too few tables came in whole to test anything")
    }

    /// The account has the portfolio. Then the counts change, and the new file comes with a fault.
    @Test func whateverFailsNoHoldingIsLostAndTheTotalIsTheFilesOrInDoubt() throws {
        var outcomes = (saved: 0, doubted: 0)
        for round in 0..<600 {
            var maker = Maker(seed: UInt64(round), language: Language.all[round / 4 % (Language.all.count - 1)])
            let old = maker.portfolio()
            let new = old.map { Position(security: $0.security, shares: $0.shares + 7, drift: 1) }
            let rig = try Rig(favorites: "@holdings", settings: #"{"currency":"USD"}"#)
            rig.serve()
            try rig.write(
                "[imported]\n" + old.map { "\($0.security.symbol) \($0.shares)\n" }.joined(), to: Sandbox.holdings)
            let before = rig.text(of: Sandbox.holdings)
            var lines = maker.table(of: new).parts(around: "\n")
            let row = lines.count - 1 - maker.random.int(0...new.count - 1)
            let count = String(new[row - (lines.count - new.count)].shares)
            let (refused, status) = (maker.random.pick(["search", "spark", "/"]), maker.random.pick([429, 500]))
            switch round % 4 {
            case 0: rig.intercept { $0.path.contains(refused) ? .reply(status, "") : nil }
            case 1: lines[row] = lines[row].replacing(count, with: maker.random.pick(["n/a", "?", "1O0"]))
            case 2: lines[row] += String(repeating: maker.random.pick([",x", ";x", "\tx"]), count: 3)
            default:
                // Nothing shows a cut in a last cell that only holds the count, so that cell goes whole.
                let last = lines[lines.count - 1]
                let least = last.hasSuffix(String(new[new.count - 1].shares)) ? 5 : 1
                lines[lines.count - 1] = String(last.dropLast(maker.random.int(least...max(least, last.count - 2))))
            }
            let table = lines.joined(by: "\n")
            let result = rig.command("import", "-", input: table)
            let context = Comment(
                "\(round)\n\(table)\n\(result.output)\(result.errors)\(rig.text(of: Sandbox.holdings))")
            guard result.status == 0, rig.text(of: Sandbox.holdings) != before else {
                #expect(rig.text(of: Sandbox.holdings) == before, context)
                continue
            }
            rig.intercept { _ in nil }
            rig.now += hour
            let total = rig.command("holdings", "--json").json
            let companies = total["positions"].elements.map { position in
                Security.all.first { $0.symbol == position["symbol"].string }?.name
            }
            #expect(Set(companies) == Set(old.map(\.security.name)), context)
            outcomes.saved += 1
            guard total["state"].string != "stale" else {
                outcomes.doubted += 1
                continue
            }
            let worth = new.reduce(0) { $0 + dollars($1.value, $1.currency) }
            #expect(abs((total["value"].double ?? 0) / worth - 1) < 0.02, context)
        }
        #expect(outcomes.doubted > 100 && outcomes.saved > outcomes.doubted + 20, "\(outcomes)")
    }
}
