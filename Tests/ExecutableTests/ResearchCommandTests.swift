import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct ResearchCommandTests {
    @Test func searchMarksFavoritesAndAddsNothing() throws {
        let sandbox = try Sandbox(researchServer(), favorites: "ACME\n")
        #expect(
            try sandbox.run("search", "acme", "co").output
                == "  ACME.MX  Acme       Mexico  Equity\n★ ACME     Acme Corp  NYSE    Equity\n")
        #expect(sandbox[Sandbox.favorites] == "ACME\n")
    }

    @Test func showFitsAPopupAndHasEveryPart() throws {
        let sandbox = try Sandbox(researchServer(), favorites: "ACME")
        let output = try sandbox.run("show", "acme").output
        let lines = output.split(separator: "\n").map { String($0).words.joined(by: " ") }
        #expect(lines.count <= 24)
        #expect(output.split(separator: "\n").allSatisfy { String($0).cellWidth <= 80 })
        #expect(lines.first == "★ ACME ACME Corp $101.50 +$1.50 ▲1.50%")
        #expect(lines.last == "Powered by Yahoo Finance")
        #expect(lines.contains("Previous close 100.00 Volume 12,345 Mid 101.75"))
        #expect(lines.contains("High 103.00 Bid 101.00"))
        #expect(output.ranges(of: "1.50%").count == 1)
        #expect(output.contains("No shares held"))
        #expect(output.contains("…\n1 ACME \"wins\""))
        #expect(!output.contains("The end."))
        #expect(try sandbox.run("show", "ACME", "--more").output.contains("The end."))
        #expect(try sandbox.run("show", "ACME", "--ascii").output.isASCII)
        #expect(try sandbox.run("show", "ACME", "--json").json["mid"].amount?.text == "101.75")
        #expect(try sandbox.run("show", "NOPE").errors.contains("unknown symbol NOPE\nDid you mean:\n  ACME.MX"))
    }

    @Test func aPartThatFailsIsOneLine() throws {
        let market = Market(["ACME": "101.5"])
        let sandbox = try Sandbox(Server { $0.path.hasSuffix("search") ? .reply(500, "") : market.reply(to: $0) })
        let result = try sandbox.run("show", "ACME")
        #expect(result.status == 0)
        #expect(result.output.contains("\nNo news (Yahoo Finance: the service failed (HTTP 500))\n"))
        #expect(result.output.contains("previous close 100.00"))
    }

    @Test func onlyWebLinksAreOpened() throws {
        let sandbox = try Sandbox(researchServer())
        sandbox.variables["BROWSER"] =
            "missing-browser:" + (try sandbox.script("browser", #"printf '%s\n' "$@" >>"$HOME/opened""#))
        #expect(
            try sandbox.run("news", "ACME").output.hasPrefix(
                "1   Wire · 5 minutes ago\n    ACME \"wins\" 50% & more\n\n2   Wire · 2 days ago\n"))
        let commands = [
            "news ACME --open 1", "news ACME --share 1", "news ACME --open 2", "news ACME --open 3", "open 'M&M.NS'",
        ]
        #expect(try commands.map { try sandbox.shell("tickline " + $0).status } == [0, 0, 1, 1, 0])
        #expect(
            sandbox["opened"] == """
                https://news.example/a?b=1&c=2
                https://x.com/intent/tweet?text=ACME%20%22wins%22%2050%25%20%26%20more&url=https%3A%2F%2Fnews.example%2Fa%3Fb%3D1%26c%3D2
                https://finance.yahoo.com/quote/M%26M.NS

                """)
    }

    @Test(
        .needsLinux(for: "its terminals"),
        arguments: [
            ("", "xterm -name tickline -e"), ("wezterm start", "wezterm start --class=tickline --"),
            ("wezterm", "wezterm start --class=tickline --"), ("xterm -e", "xterm -name tickline -e"),
            ("xterm -name mine", "xterm -name mine -e"), ("preferred", "xterm -name tickline -e"),
        ])
    func aWindowOpensInATerminalThatWorksHere(variable: String, expected: String) throws {
        let sandbox = try Sandbox()
        _ = try sandbox.script("foot", "exit 1")
        for name in ["xterm"] + (variable.isEmpty ? [] : ["wezterm"]) {
            _ = try sandbox.script(name, #"echo \#(name) "$@" >"$HOME/opened""#)
        }
        try sandbox.shell("ln -s xterm preferred")
        sandbox.variables["TERMINAL"] = variable
        #expect(try sandbox.shell("PATH=$HOME \(sandbox.tickline) browse --window").status == 0)
        let opened = "\(expected) \(sandbox.tickline) __window\n"
        #expect(eventually { sandbox["opened"] == opened }, "\(sandbox["opened"])")
    }
}
