import Formats
import Line
import Testing

@testable import Support

/// The looks that the manual offers draw the lines that it shows.
@Suite(.bounded)
struct LookTests {
    @Test(arguments: Field.allCases)
    func theManualHasEveryField(field: Field) {
        #expect(read(repository + "/Sources/tickline/Documentation.docc/TheLine.md").contains("`{\(field.rawValue)}`"))
    }

    @Test func eachLookHasItsLine() throws {
        let page = read(repository + "/Sources/tickline/Documentation.docc/Tasks.md").parts(around: "\n## ")[1]
        let lines = page.parts(around: "\n")
        let settings = ["{}"] + lines.filter { $0.hasPrefix("{") }
        let shown = lines.filter { $0.hasPrefix("    ") }.map(\.trimmed)
        try #require(settings.count == 6 && shown.count == 6)
        for (look, expected) in zip(settings, shown) {
            let rig = try Rig.withTwelveFavorites(settings: look)
            // A fed price has no chart.
            let cache = rig.text(of: Sandbox.cache).replacing(#""^GSPC","#, with: #""^GSPC","spark":"02134657","#)
            try rig.write(cache, to: Sandbox.cache)
            if look.contains("rotateSeconds") {
                rig.command("next")
                rig.command("previous")
                rig.now += 8
            }
            #expect(rig.command("--for", "plain", "--rotate", "--width", "60").output.trimmed == expected)
        }
    }
}
