import Import
import Money
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct ImportNumberTests {
    @Test(arguments: [
        ("+$1,234.50", "1234.5"), (".5000", "0.5"), ("1.0E-4", "0.0001"), ("1.234,50 €", "1234.5"),
        ("1'234.50", "1234.5"), ("1 234,5", "1234.5"), ("1,23,456.5", "123456.5"), ("($12.00)", "-12"),
        ("-$0.25", "-0.25"), ("\u{2212}3", "-3"), ("CHF 7.5", "7.5"), ("0,500", "0.5"), ("1.200.300", "1200300"),
        ("£-303.70", "-303.7"), ("9,149.00p", "9149"), ("12,50 kr", "12.5"), ("R$ 1.200,5", "1200.5"),
        ("CAD $7.5", "7.5"), ("7,5 \u{80}", "7.5"),
    ])
    func numbers(cell: String, value: String) throws {
        #expect(try imported("Symbol;Shares;Value\nCASH;;\(cell)").cash.map(\.amount.text) == [value])
    }

    @Test(arguments: ["1$2", "1,2,3", "1.2.3", "12%", "1-", "--1", "1e99", "1,234.5,6", "1 2", "ten"])
    func whatIsNoNumberIsSkipped(cell: String) throws {
        #expect(try imported("Symbol;Shares\nKO;\(cell)").skipped.map(\.line) == [2])
    }

    @Test(arguments: [
        ("Symbol;Shares;Price\nKO;1.200;60,5", "1200"), ("Symbol;Shares;Price\nKO;1.200;60.5", "1.2"),
        ("Symbol;Shares;Gain\nKO;1,500;2,5", "1.5"), ("Symbol,Shares\nKO,\"1,500\"\nPEP,2.5", "1500"),
        ("Symbol,Shares\nKO,1.200", "1.2"), ("Symbol,Shares,Gain\nKO,1.200,\"2,5\"", "1200"),
    ])
    func theFileChoosesTheMark(text: String, shares: String) throws {
        #expect(try imported(text).items.first?.shares?.text == shares)
    }

    @Test(arguments: [
        "Symbol,Shares\nKO,\"1,500\"", "Symbol;Shares\nKO;1.500", "Symbol\tShares\nKO\t1.500",
        "Symbol;Shares;Cost\nKO;4;1.500", "Symbol;Shares;Price;Value\nKO;1.500;2,5;2.5",
        "Symbol;Shares;Account\nKO;1.500;2.5",
    ])
    func anAmbiguousNumberIsNotGuessed(text: String) throws {
        let file = try imported(text)
        #expect(file.items == [])
        #expect(
            file.skipped.map { $0.cause.dropFirst(8) } == [
                "may be 1.5 or 1500, and the other numbers do not tell which"
            ])
    }

    @Test(arguments: ["KO,many,", "ko,1,500,9", "KO,N/A,"])
    func anUnreadLotTakesTheOthersWithIt(row: String) throws {
        let file = try imported("Symbol,Shares,Value\nKO,4,\n\(row)\nPEP,1,")
        #expect(file.brief == ["PEP 1"])
        #expect(file.reasons.first == "2: 'KO' is left out, since its shares on line 3 are not known")
    }

    @Test(arguments: [
        ("KO,4,250,99,1", "KO 4 250"), ("KO,4,,60,1.5", "KO 4 241.5"), ("KO,4,0,0,", "KO 4"), ("KO,4,--,N/A,", "KO 4"),
        ("KO,4,gift,,", "KO 4"), ("KO,4,,60,some", "KO 4"), ("KO,4,250,,\nKO,1,,,", "KO 5"),
        ("KO,4,250,,\nKO,,,,\nko,1,50,,", "KO 5 300"), ("KO,-4,250,,", "KO -4 -250"), ("KO,-4,,60,1", "KO -4 -239"),
    ])
    func costs(rows: String, item: String) throws {
        #expect(try imported("Symbol,Shares,Cost,Avg. cost,Commission\n" + rows).brief == [item])
    }

    @Test func aPriceIsNeverACost() throws {
        let item = try imported("Symbol,Shares,Price\nKO,4,60").items.first
        #expect(item?.cost == nil)
        #expect(item?.price?.amount.text == "60")
    }

    @Test func aValueInAnUnnamedCurrencyGivesNoPrice() throws {
        #expect(try imported("Slice,Shares,Value\nKO,4,60").items.map(\.price) == [nil])
    }

    @Test func theUnitOfACost() throws {
        func unit(_ text: String) throws -> ImportedFile.Cost.Unit? { try imported(text).items.first?.cost?.unit }
        let pounds = try #require(Currency("GBP"))
        #expect(try unit("Symbol,Shares,Cost\nBP.L,4,1600") == .presumed(nil))
        #expect(try unit("Symbol,Shares,Cost\nBP.L,4,£16") == .named(pounds))
        #expect(try unit("Symbol,Shares,Cost,Currency\nBP.L,4,16,GBP") == .presumed(pounds))
        #expect(try unit("Symbol,Shares,Cost (GBP),Currency\nKO,4,16,USD") == .named(pounds))
        #expect(try unit("Symbol,Shares,Cost（GBP）\nKO,4,16") == .named(pounds))
        #expect(try unit("Symbol,Shares,Avg cost (p)\nBP.L,4,16") == Currency("GBp").map { .named($0) })
        #expect(try unit("Slice,Shares,Cost\nKO,4,16") == .unnamed)
        #expect(try unit("Symbol,Shares,Cost\nKO,4,£16\nKO,4,€16") == nil)
    }

    @Test(arguments: [
        ("KO,20250301,10,200,BUY\nKO,20250201,5,999,SELL\nKO,20250101,10,100,BUY", "KO 15 2500"),
        ("KO,20250101,5,999,SELL\nKO,20250101,10,100,BUY", "KO 5 500"), ("KO,,-5,999,\nKO,,10,100,", "KO 5 500"),
        ("KO,,10,100,\nKO,,-5,999,\nKO,,10,200,", "KO 15"), ("KO,,5,100,SHORT\nKO,,2,90,COVER", "KO -3 -300"),
        ("KO,20250101,5,,BUY\nKO,20250102,5,9,SELL\nKO,20250103,2,10,BUY", "KO 2 20"),
    ])
    func aSaleTakesSharesAtTheirAverageCost(rows: String, item: String) throws {
        #expect(try imported("Symbol,Trade Date,Quantity,Purchase Price,Side\n" + rows).brief == [item])
    }

    @Test(arguments: [
        ("KO,4,1,BUY,\nKO,4,1,SELL,", "'KO' has no shares left"),
        ("KO,4,1,SELL,", "'KO' has more shares sold than bought"),
        ("KO,4,1,SPLIT,", "'SPLIT' is neither a purchase nor a sale of 'KO'"),
        ("KO,9e14,,,\nKO,9e14,,,", "'KO' adds up to a number that is too large"),
    ])
    func lotsThatMakeNoHolding(rows: String, why: String) throws {
        let file = try imported("Symbol,Quantity,Purchase Price,Side,Kind\n" + rows)
        #expect(file.items == [])
        #expect(file.reasons == ["2: " + why])
    }

    @Test(arguments: [
        ("₪", "ILS"), ("₩", "KRW"), ("€", "EUR"), ("NT$", "TWD"), ("MX$", "MXN"), ("HK$", "HKD"), ("CN¥", "CNY"),
        ("JP¥", "JPY"), ("₱", "PHP"), ("₫", "VND"),
    ])
    func aSignThatWePrintNamesItsCurrencyInACellOrAHeading(sign: String, code: String) throws {
        for table in ["Symbol,Qty,Cost (\(sign))\nKO,2,300", "Symbol,Qty,Cost\nKO,2,\(sign)300"] {
            let rig = try Rig.importing()
            rig.command("import", "-", "--column", "cost=3", input: table)
            #expect(rig.lots == ["KO 2 @@ 300 " + code])
        }
    }
}
