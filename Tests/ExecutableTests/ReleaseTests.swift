import Formats
import Posix
import Testing

@testable import Support

/// What a release offered keeps working, and what it stored keeps opening.
///
/// Each folder in `Tests/Releases` has a home that the release wrote, and the facts that it gave in that home.
@Suite(.bounded)
struct ReleaseTests {
    private static let folder = repository + "/Tests/Releases"

    /// A template that shows every field of the first release but the state, which changes as its cache grows old.
    private static let everyField =
        "{label}|{symbol}|{name}|{price}|{number}|{arrow}|{percent}|{change}|{spark}|{shares}|{value}|{gain}"

    /// Results that a release got wrong. Every trade in its home is of one day, so the day's change is net worth less the
    /// starting cash, to the cent.
    private static let corrections = ["+5.413,69 $": "+5.413,70 $"]

    /// Defaults that the changelog says have changed.
    private static let changes = [
        "> HSBA.L": "> HSBA", "| HSBA.L": "| HSBA", "> SAP.DE": "> SAP", "| SAP.DE": "| SAP",
    ]

    @Test(arguments: Disk().names(in: folder))
    func everyFactStillHolds(release: String) throws {
        let recorded = (Array(Self.corrections) + Self.changes).reduce(read("\(Self.folder)/\(release)/facts.txt")) {
            $0.replacing($1.key, with: $1.value)
        }.pieces { $0 == "\n" }
        try #require(recorded.count > 300)
        let current = Set(try facts(inHomeOf: release))
        #expect(recorded.filter { !current.contains($0) } == [])
    }

    /// Run this with `TICKLINE_EXECUTABLE` set to a release. A run that records fails, so that CI can never be one.
    @Test(.enabled(if: Environment.process["TICKLINE_RECORD"] != nil, "records a release"))
    func record() throws {
        let sandbox = try Sandbox()
        let release = try #require(try sandbox.run("--version").output.trimmed.words.last)
        let server = try splittingServer()
        sandbox.variables["SPLITTING"] = server.address
        let written = try sandbox.shell(". \(repository)/Tests/Tools/furnish-home")
        try #require(written.status == 0 && !server.requests.isEmpty, "\(written.errors)")
        let home = "\(Self.folder)/\(release)/home"
        try sandbox.shell("mkdir -p \(home)/.local; cp -r .config .cache \(home); cp -r .local/s* \(home)/.local")
        let text = try facts(inHomeOf: release).map { $0 + "\n" }.joined()
        try Disk().replace("\(Self.folder)/\(release)/facts.txt", with: Array(text.utf8), .oldOrNew)
        Issue.record("recorded \(release)")
    }

    private func splittingServer() throws -> Server {
        let market = Market(["NVDA": "104", "AVGO": "97"])
        let split = #"{"1718026200":{"date":1718026200,"numerator":10,"denominator":1}}"#
        return try Server { request in
            guard request["events"] == "split", let name = request.path.split(separator: "/").last else {
                return market.reply(to: request)
            }
            return .ok(#"{"chart":{"result":[{"meta":{"symbol":"\#(name)"},"events":{"splits":\#(split)}}]}}"#)
        }
    }

    private func facts(inHomeOf release: String) throws -> [String] {
        let sandbox = try Sandbox()
        try sandbox.shell("cp -r \(Self.folder)/\(release)/home/. . && chmod 600 .config/tickline/keys")
        return try holdingsAndAlerts(sandbox) + vocabulary(sandbox) + storedValues(sandbox) + jsonKeys()
    }

    /// Commands, flags and the words that they take. The table that completes them is the one that parses them.
    private func vocabulary(_ sandbox: Sandbox) throws -> [String] {
        func completions(_ words: String) throws -> [String] {
            try sandbox.shell("tickline __complete -- \(words) | cut -f1").output.pieces { $0 == "\n" }
        }
        var facts = try completions("-").map { "flag " + $0 }
        for command in try completions("''") {
            facts += ["command " + command] + (try completions(command + " -").map { "flag \(command) \($0)" })
        }
        for lead in ["--format", "show --range", "show --volume-by-price", "hide", "portfolio", "alert AAPL"] {
            facts += try completions(lead + " ''").map { "word \(lead) \($0)" }
        }
        for lead in ["--for", "init", "completions"] {
            for word in try completions(lead + " ''") {
                let result = try sandbox.shell("tickline \(lead) \(word)")
                if result.status == 0, result.output.count > 10 { facts.append("word \(lead) \(word)") }
            }
        }
        return facts
    }

    /// What the settings, favorites, keys, cache and ledger come to. None of these results depends on the date.
    private func storedValues(_ sandbox: Sandbox) throws -> [String] {
        let commands = [
            "tickline --for plain", "tickline --for plain --group tech", "tickline --for plain --group 'Über See'",
            "tickline --for plain --ascii --locale en_US", "NO_COLOR=1 tickline",
            "tickline --for plain --format '\(Self.everyField)'", "tickline portfolio history --json",
            "tickline doctor | grep -E '^  ..  (settings|favorites|keys|ledger) ' | tr -s ' '",
            "tickline doctor | grep -E '^  ..  (holdings|alerts) ' | tr -s ' ' | sed \"s|$HOME||\"",
            "tickline doctor | grep -oE '^  ok  (Tiingo|Alpha Vantage|NewsAPI)|of [0-9]+ requests'",
            #"echo '{"symbol":"AAPL","price":110,"state":"pre"}' | tickline feed; "#
                + "tickline --symbols AAPL --format '{number}{state}' --for plain",
            #"echo '{"symbol":"AAPL","price":110}' | tickline feed; tickline --symbols AAPL --for plain"#,
            "tickline --symbols AAPL --format '{arrow}{percent}' | cat -v",
            "TICKLINE_DARK_GROUND=1 tickline --symbols AAPL --format '{arrow}' --for tmux | grep -o 'fg=[^]]*'",
        ]
        var facts: [String] = []
        for command in commands {
            facts += try sandbox.shell("(\(command)) 2>&1").output.pieces { $0 == "\n" }.map { "\(command) => \($0)" }
        }
        let portfolio = try sandbox.run("portfolio", "--json").json
        facts.append("cash " + portfolio["cash"].text)
        for (place, position) in portfolio["positions"].elements.enumerated() {
            let values = ["symbol", "shares", "currency", "cost", "value", "gain"].map { position[$0].text }
            facts.append("position \(place + 1) " + values.joined(by: " "))
        }
        return facts
    }

    /// What the holdings, the alerts and their state come to, whatever the date.
    private func holdingsAndAlerts(_ sandbox: Sandbox) throws -> [String] {
        func facts(_ noun: String, in rows: JSON, keys: [String]) -> [String] {
            rows.elements.map { row in ([noun] + keys.map { row[$0].text }).joined(by: " ") }
        }
        var found: [String] = []
        for flags in ["", "--account broker", "--account imported", "--account depot", "--account old"] {
            let holdings = try sandbox.shell("tickline holdings --json " + flags).json
            found += facts("held " + flags, in: holdings["positions"], keys: ["symbol", "shares", "value", "cost"])
            found += facts("cash " + flags, in: holdings["cash"], keys: ["currency", "amount", "value"])
        }
        let table = "Symbol;Lagerbestand;Einstand\nAAPL;7;130\n"
        let again = try sandbox.run("import", "-", "--account", "depot", "--dry-run", "--json", input: table).json
        found += facts("by remembered columns", in: again["holdings"], keys: ["symbol", "shares", "cost"])
        let alerts = try sandbox.run("alert", "--json").json
        // An alert's flag shows for half an hour, and so would make the lines that follow depend on the date.
        try sandbox.run("alert", "seen")
        return found + facts("alert", in: alerts, keys: ["symbol", "condition", "level", "state", "firedAt"])
    }

    private func jsonKeys() throws -> [String] {
        let sandbox = try Sandbox(researchServer(), settings: #"{"interval":600}"#)
        let commands = [
            "add ACME --group tech --json", "buy ACME 2 --json", "sell ACME 1 --dry-run --json", "list --json",
            "--for json", "--for waybar", "search acme --json", "show ACME --json", "news ACME --json",
            "portfolio --json", "portfolio history --json", "portfolio move ACME 1 --json", "portfolio reset --json",
            "--demo --for json", "--demo portfolio --json", "refresh --stop --json",
            "import positions.csv --json", "holdings --json", "alert ACME above 200 --json", "alert --json",
            "alert seen --json", "alert test --json", "alert remove ACME --json",
        ]
        try sandbox.write(
            "Symbol,Quantity,Cost Basis,Value\nSTOCKS,,,\nACME,1,75,101\nACME,1,75,102\nAAPL,,,\nNOPE,1,1,$1\nCash,,,5\n",
            to: "positions.csv")
        var facts: Set<String> = []
        func record(_ command: String) throws {
            facts.formUnion(Self.keys(in: try sandbox.shell("tickline " + command).json, at: "json \(command): "))
        }
        for command in commands { try record(command) }
        try sandbox.write("ACME NOPE\n", to: Sandbox.favorites)
        for command in ["refresh --json", "doctor --json"] { try record(command) }
        return facts.sorted()
    }

    /// The path and type of every value that is not null.
    private static func keys(in json: JSON, at path: String) -> [String] {
        switch json {
        case .object(let members): members.flatMap { keys(in: $0.value, at: path + "." + $0.key) }
        case .array(let elements): [path + " list"] + elements.flatMap { keys(in: $0, at: path + "[]") }
        case .string: [path + " text"]
        case .number: [path + " number"]
        case .bool: [path + " flag"]
        case .null: []
        }
    }
}
