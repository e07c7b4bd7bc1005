import Line
import Posix
import Providers
import Settings
import Spans
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct SettingsTests {
    private func load(_ bytes: [UInt8]) -> SettingsFile {
        let files = MemoryFiles(clock: .system)
        files.writeInPlace("/h/" + Sandbox.settings, with: bytes)
        return SettingsFile(home: Home(files: files, environment: Environment(["HOME": "/h"])))
    }

    @Test(arguments: savings.indices)
    func howeverTheyWereSaved(saving: Int) throws {
        let file = load(
            savings[saving](
                """
                { // für mich
                  "colors": {"up": "#0A0"}, "format": " compact ", /* or full */ theme: 'red-up',
                  "extendedHours": false, "providers": ["cnbc", "yahoo",],
                  "symbols": { "^GSPC": { "decimals": 0, "pin": true } },
                }

                """))
        let settings = file.settings
        #expect(file.fault == nil)
        #expect(file.warnings.isEmpty)
        #expect(settings.format == .compact)
        #expect(!settings.extendedHours)
        #expect(settings.providers == ["cnbc", "yahoo"])
        #expect(settings.theme.up?.rgb == 0x00AA00)
        #expect(settings.theme.down == .green)
        #expect(try settings[symbol("^gspc")].decimals == 0)
        #expect(try settings[symbol("^gspc")].isPinned)
    }

    @Test(arguments: [
        (#""interval": "15""#, #"'interval' must be a number of seconds from 1 to 86400, not '"15"'"#),
        (#""interval": 1e308"#, "'interval' must be a number of seconds from 1 to 86400, not '1e308'"),
        (#""animate": 1"#, "'animate' must be true or false, not '1'"),
        (#""symbols": {"A": {"decimals": 1.5}}"#, "'decimals' must be a whole number from 0 to 18, not '1.5'"),
        (
            #""theme": "clasic""#,
            "unknown theme 'clasic'; did you mean 'classic'? Known: classic, red-up, colorblind, mono"
        ),
        (
            #""providers": ["yaho"]"#,
            "unknown provider 'yaho'; did you mean 'yahoo'? Known: yahoo, cnbc, alpaca, tiingo, alphavantage"
        ),
        (#""locale": "de" "theme": 1"#, #"expected ',' or '}', found '"theme": 1}'"#),
        (#""locale": "de"#, "a string has no closing quote"),
        (#""x": "# + String(repeating: "[", count: 99), "nested over 32 deep"),
    ])
    func aFaultNamesItsLine(text: String, cause: String) {
        let file = load(Array("{\"separator\": \"|\",\n// note\n\(text)}".utf8))
        #expect(file.fault?.description == "/h/.config/tickline/config.jsonc:3: " + cause)
        #expect(file.settings.separator == "  ")
    }

    @Test func anUnknownKeyOnlyWarns() {
        let file = load(Array("{\n\"intervall\": 5, \"separator\": \"|\"}".utf8))
        #expect(file.warnings.map(\.cause) == ["unknown setting 'intervall'; did you mean 'interval'?"])
        #expect(file.warnings.first?.line == 2)
        #expect(file.fault == nil)
        #expect(file.settings.separator == "|")
    }

    @Test func keysComeFromTheFileOrTheEnvironment() {
        let files = MemoryFiles(clock: .system)
        files.writeInPlace(
            "/h/.config/tickline/keys", with: Array("# mine\nexport a_key = \"one\" # x\r\nB_KEY=two\nhunter2\n".utf8))
        let environment = Environment(["HOME": "/h", "B_KEY": "three"])
        let keys = Keys(
            home: Home(files: files, environment: environment), environment: environment, names: ["A_KEY", "B_KEY"])
        #expect(keys["A_KEY"] == "one")
        #expect(keys["B_KEY"] == "three")
        #expect(keys.warnings.map(\.line) == [4])
        #expect(!keys.warnings[0].description.contains("hunter2"))
    }

    @Test func ofAKeyGivenTwiceTheSecondWinsEvenAsNull() throws {
        let file = load(Array(#"{"separator":"|","separator":null,"symbols":{"A":{"label":"x"},"a":null}}"#.utf8))
        #expect(file.warnings.map(\.cause) == ["'separator' is also set on line 1; this one wins"])
        #expect(file.settings.separator == "  ")
        #expect(try file.settings[symbol("A")].label == nil)
    }
}
