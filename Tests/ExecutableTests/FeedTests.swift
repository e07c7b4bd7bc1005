import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct FeedTests {
    @Test(arguments: savings.indices)
    func howeverItWasSaved(saving: Int) throws {
        let sandbox = try Sandbox(favorites: "A B")
        let text = #"{"symbol":"A","price":2,"previousClose":1,"currency":"EUR"}\#n\#n[{"symbol":"B","price":3}]\#n"#
        #expect(try sandbox.shell("tickline feed", input: savings[saving](text)).status == 0)
        #expect(try sandbox.line() == "A €2.00 ▲100.00%  B $3.00")
    }

    @Test func aBadLineIsReportedAndSkipped() throws {
        let sandbox = try Sandbox(favorites: "A B")
        let lines = [
            #"{"symbol":"A","price":1}"#, "oops", #"{"symbol":"A","price":"2,5"}"#,
            #"{"symbol":"A","price":3,"time":\#(Int(realNow + hour))}"#,
            #"{"symbol":"A","prise":4}"#, #"{"symbol":"A","price":1e308}"#,
            String(repeating: "x", count: Limits.feedLineBytes + 70_000),
            #"{"symbol":"B","price":2}"#,
        ]
        let result = try sandbox.run("feed", input: lines.joined(by: "\n"))
        #expect(result.status == 1)
        #expect(
            result.errors.replacing("tickline: standard input, line ", with: "") == """
                2: expected a value, found 'oops'
                3: 'price' must be a number between 1e-18 and 1e15 in size, not '"2,5"'
                4: 'time' is in the future
                5: 'price' is missing; is 'prise' a slip for it?
                6: 'price' must be a number between 1e-18 and 1e15 in size, not '1e308'
                7: longer than 1 MB

                """)
        #expect(try sandbox.line() == "A $1.00  B $2.00")
    }

    @Test func keysLeftOutKeepTheirValuesExceptTimesAndState() throws {
        let sandbox = try Sandbox(favorites: "A")
        try sandbox.feed("A", "2", #""previousClose":1,"currency":"GBP","name":"Aye","decimals":1,"state":"post""#)
        try sandbox.feed("a", "3")
        #expect(try sandbox.line("--format", "{name} {price} {percent}{state}") == "Aye £3.0 200.00%")
    }

    @Test func theDemosPricesComeWithAWarning() throws {
        #expect(
            try Sandbox().shell("tickline --demo --for json | tickline feed").errors.ranges(of: "made-up prices").count
                == 1)
    }

    @Test func eachLineIsPublishedAsItArrives() throws {
        let sandbox = try Sandbox(favorites: "@t")
        let feed = try sandbox.start([
            "sh", "-c",
            #"(echo '{"symbol":"@t","price":1}'; until [ -e done ]; do sleep 0.05; done) | \#(sandbox.tickline) feed"#,
        ])
        #expect(try eventually { try sandbox.line() == "@t $1.00" })
        try sandbox.write("", to: "done")
        #expect(feed.wait().status == 0)
    }
}
