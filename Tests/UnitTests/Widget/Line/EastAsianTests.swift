import Formats
import Testing

@testable import Support

/// An East Asian terminal may draw some characters two cells wide, which we and tmux count as one.
@Suite(.bounded)
struct EastAsianTests {
    private func line(_ variables: [String: String], settings: String = "{}") throws -> String {
        let rig = try Rig(favorites: "SAP.DE NEW @holdings KO", settings: settings, keys: variables)
        try rig.write("SAP.DE 1", to: Sandbox.holdings)
        rig.list("SAP.DE", Market.Listing(price: "99", currency: "EUR"))
        try rig.force("SAP.DE")
        rig.feed("KO", "101", #""previousClose":100"#)
        rig.command("hide", "amounts")
        return rig.command("--for", "plain", "--format", "{price} {arrow}{spark}").output
    }

    @Test(arguments: [
        ["LANG": "ja_JP.UTF-8"], ["LC_ALL": "zh_TW.UTF-8", "LANG": "en_US"], ["LC_CTYPE": "ko_KR.UTF-8"],
    ])
    func theLineHasNoCharacterOfAmbiguousWidth(variables: [String: String]) throws {
        #expect(try line(variables).replacing("US$", with: "$") == "EUR 99.00 ▾⣿⣿⣿⣿⣿⣿⣿⣀  ⋯  ∙∙∙ ▾  $101.00 ▴\n")
    }

    @Test func otherLocalesAndTheUsersOwnArrowsAreLeftAlone() throws {
        #expect(try line(["LANG": "kok_IN.UTF-8"]).contains("▲"))
        #expect(try line([:], settings: #"{"locale":"ja"}"#).contains("▴"))
        #expect(try line(["LANG": "ja_JP.UTF-8"], settings: #"{"arrows":{"up":"▲"}}"#).contains("▲"))
    }
}
