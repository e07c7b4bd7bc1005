import Formats
import Foundation
import Hosts
import Posix
import Providers
import Spans
import Store
import Testing

@testable import Commands
@testable import Support

@Suite(.bounded)
struct LineCommandTests {
    @Test func fromAddToAColouredSuffix() throws {
        var market = Market(["AAPL": "101.25"])
        market.listings["^GSPC"] = Market.Listing(price: "6910.39", close: "7000", type: "INDEX")
        market.listings["HSBA.L"] = Market.Listing(price: "1545.2", close: "1533.4", currency: "GBp")
        let server = try Server(market.handler)
        let sandbox = try Sandbox(server, settings: #"{"interval":600,"highlightSeconds":600}"#)
        #expect(try sandbox.line() == "$+ tickline add AAPL")

        let added = try sandbox.run("add", "aapl", "^GSPC", "HSBA.L")
        #expect(added.status == 0)
        #expect(added.output.hasPrefix("Added AAPL    AAPL Corp      $101.25  ▲1.25%\n"))
        #expect(try sandbox.line() == "AAPL $101.25 ▲1.25%  S&P 500 6,910.39 ▼1.28%  HSBA 1,545.20p ▲0.77%")
        #expect(server.requests.map(\.path) == ["/query1.finance.yahoo.com/v7/finance/spark"])
        #expect(
            server.requests[0].headers.contains("User-Agent: Mozilla/5.0 (compatible; tickline/\(Product.version))"))
        #expect(server.requests[0].headers.filter { $0.hasPrefix("Accept-Encoding") } == ["Accept-Encoding: gzip"])

        market.listings["AAPL"]?.price = "101.19"
        server.respond(market.handler)
        #expect(try sandbox.run("refresh").output == "Got 3 of 3 prices from Yahoo Finance.\n")
        #expect(
            try sandbox.run("--symbols", "AAPL").output
                == "AAPL $101\u{1B}[31m.19\u{1B}[39m \u{1B}[32m▲1.19%\u{1B}[39m\n")
    }

    @Test func flagsAndTheEnvironment() throws {
        let sandbox = try Sandbox(favorites: "AAPL\n[eu]\nSAP.DE", settings: #"{"format":"compact","separator":" | "}"#)
        try sandbox.feed("AAPL", "173.75", #""previousClose":175"#)
        try sandbox.feed("SAP.DE", "1200", #""currency":"EUR""#)
        #expect(try sandbox.line() == "AAPL 173.75▼ | SAP 1,200.00")
        #expect(try sandbox.line("--group", "EU", "--format=full") == "SAP €1,200.00")
        #expect(
            try sandbox.line("--ascii", "--format", "full", "--symbols", "aapl,SAP.DE,X")
                == "AAPL $173.75 -0.71% | SAP EUR 1,200.00 | X ...")
        sandbox.variables.merge(["LANG": "de_DE.UTF-8", "NO_COLOR": "1"]) { $1 }
        try sandbox.feed("AAPL", "173.75")
        #expect(try sandbox.run("--format", "full", "--width", "20").output == "AAPL 173,75 $ ▼0,71%\n")
        #expect(try sandbox.line("--locale", "en_US", "--width", "12") == "AAPL 173.75▼")
        #expect(sandbox[Sandbox.cache].contains(#""price":173.75"#))
    }

    @Test func anEmptyGroupSaysHowToFillItAndAMissingOneIsMarked() throws {
        let sandbox = try Sandbox(favorites: "A\n[eu]")
        #expect(
            try [sandbox.line("--group", "eu"), sandbox.line("--group", "us")] == [
                "$+ tickline add AAPL --group eu", "!favorites",
            ])
    }

    @Test func jsonCanBeFedToAnotherMachine() throws {
        let (here, there) = (try Sandbox(favorites: "A B C.L D E"), try Sandbox(favorites: "A B C.L D E"))
        #expect(try Sandbox().run("--for", "json").output == "[]\n")
        try here.feed("A", "101", #""previousClose":100,"state":"pre","name":"Aye""#)
        try here.feed("B", "5", #""time":\#(Int(realNow - 2.5 * hour))"#)
        try here.feed("C.L", "7", #""currency":"GBp","decimals":1,"state":"closed""#)
        try here.feed("D", "7", #""kind":"index""#)
        let json = try here.run("--for", "json").output
        #expect(try there.run("feed", input: json).errors == "")
        #expect(try there.run("--for", "json").output == json)
        #expect(try there.line() == "A $101.00 ▲1.00% pre  B $5.00 2h  C 7.0p closed  D 7.00  E …")
    }

    @Test func brokenSettingsDrawTheDefaultsAndFetchNothing() throws {
        let server = try Server { _ in .hang }
        let sandbox = try Sandbox(
            server, favorites: "AAPL MSFT", settings: "{\"format\":\"compact\",\n\"interval\":true}")
        try sandbox.feed("AAPL", "5")
        let result = try sandbox.run("--for", "plain")
        #expect(result.status == 0)
        #expect(result.output == "AAPL $5.00  MSFT …  !config\n")
        #expect(result.errors.contains("config.jsonc:2: 'interval'"))
        #expect(sandbox.files == [Sandbox.cache, Sandbox.settings, Sandbox.favorites])
    }

    @Test func goodLinesOfADamagedCacheAreUsed() throws {
        let sandbox = try Sandbox(favorites: "A B C D")
        let rest = #""currency":"USD","time":\#(Int(realNow)),"checked":\#(Int(realNow))"#
        let lines = [
            #"{"version":99}"#, #"{"symbol":"A","price":1,"new":[],\#(rest)}"#, "\0\u{1B}garbage",
            #"{"symbol":"B","price":"x",\#(rest)}"#,
            #"{ "price":3, "symbol":"c",\#(rest)}"#, #"{"symbol":"D","price":4"#,
        ]
        try sandbox.write(lines.joined(by: "\n"), to: Sandbox.cache)
        #expect(try sandbox.line() == "A $1.00  B …  C $3.00  D …")
    }

    @Test(arguments: Hosts.Host.all.map(\.name))
    func controlCharactersNeverGetOut(host: String) throws {
        let sandbox = try Sandbox(
            favorites: "A \u{9B}2J", settings: #"{"symbols":{"A":{"label":"x\u001b]0;\u0007\ny"}}}"#)
        try sandbox.feed("A", "1", #""name":"n\u009b2J\u202e\r""#)
        let result = try sandbox.run("--for", host, "--format", "{label}{name}")
        #expect(result.output.contains(/x\]0;( |&nbsp;)yn2J/))
        // SwiftBar's lines always have colours.
        let output = host == "swiftbar" ? result.output.replacing(/\x1B\[[0-9;]+m/, with: "") : result.output
        #expect(
            (output + result.errors).unicodeScalars.filter(\.isControl).map(\.value)
                == Array(repeating: 10, count: ["i3bar": 4, "swiftbar": 5][host] ?? 2))
    }

    @Test(arguments: [
        (["lsit"], "unknown command 'lsit'; did you mean 'list'?"),
        (["--widht", "3"], "unknown flag '--widht'; did you mean '--width'?"),
        (["--for", "tmx"], "unknown host 'tmx'; did you mean 'tmux'?"),
        (["--format", "{x}"], "unknown field 'x'. Known: label,"),
        (["--width", "-1"], "--width takes a whole number"), (["--width"], "--width needs a value"),
        (["add"], "'add' needs SYM..."),
        (["list", "--follow"], "unknown flag '--follow'"), (["hide", "maybe"], "unknown choice 'maybe'"),
        (["show", "A", "B"], "unexpected argument 'B'"), (["AAPL"], "for that symbol, run: tickline show AAPL\n"),
        (["M&M.NS"], "for that symbol, run: tickline show 'M&M.NS'\n"),
    ])
    func aUsageErrorExitsTwo(arguments: [String], message: String) throws {
        let sandbox = try Sandbox()
        let result = try sandbox.start([sandbox.tickline] + arguments).wait()
        #expect(result.status == 2, "\(result)")
        #expect(result.output.isEmpty, "\(result)")
        #expect(result.errors.contains(message), "\(result)")
    }

    @Test func theHelpHasTheLinesFlagsAndThenTheCommandsByTask() throws {
        let lines = try Sandbox().run("--help").output.parts(around: "\n")
        let headings = lines.filter { $0.hasSuffix(":") && !$0.hasPrefix(" ") }
        #expect(headings.prefix(3) == ["Flags:", "Put it in your bar:", "Choose your favorites:"])
        for command in Command.listed { #expect(lines.count { ($0 + " ").hasPrefix("  \(command.name) ") } == 1) }
    }

    @Test func everyCommandHasHelpAndAPlaceInTheManual() throws {
        let sandbox = try Sandbox()
        let manual = read(repository + "/Sources/tickline/Documentation.docc/Commands.md")
        for command in Command.listed {
            let help = try sandbox.run(command.name, "--help").output
            #expect(help.contains("Example:\n  "))
            #expect(help.contains("tickline " + command.name))
            #expect(help.split(separator: "\n").allSatisfy { $0.count <= 80 })
            #expect(manual.contains("`" + command.name), "\(command.name)")
        }
        for option in Option.allCases { #expect(manual.contains(option.flag)) }
        #expect(try sandbox.run("--version").output == "tickline \(Product.version)\n")
    }

    @Test(arguments: [
        "", "--for json", "list", "add MSFT", "remove AAPL", "move AAPL 2", "search app", "show AAPL",
        "show AAPL --json", "news AAPL",
        "buy HSBA.L 2", "sell AAPL 1", "portfolio", "portfolio history", "portfolio reset", "refresh", "hide", "next",
        "doctor", "feed", "holdings", "hold AAPL 1", "hide amounts", "alert", "alert AAPL above 900",
    ])
    func theDemoSaysSoAndTouchesNothing(command: String) throws {
        let server = try Server { _ in .hang }
        let sandbox = try Sandbox(server)
        let result = try sandbox.shell("tickline --demo " + command)
        #expect(result.status == 0, "\(result)")
        #expect(result.output.contains("demo"), "\(result)")
        #expect(sandbox.files.isEmpty)
        #expect(server.requests.isEmpty)
    }

    @Test func theDemoAlwaysHasASuffixOfEachColour() throws {
        for step in 0..<60 {
            let line = try Rig(at: monday + Double(step) * 98_765.4).command("--demo", "--format", "{number}").output
            #expect(line.contains("\u{1B}[32m"))
            #expect(line.contains("\u{1B}[31m"))
        }
    }
}
