import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct ImportSavingTests {
    @Test func favoritesJoinTheirGroupsOnce() throws {
        let rig = try Rig(favorites: "# Mine\n[Food]\nKO\n\n[Empty]\n\n[Chips]\nAMD # cheap\n")
        let list = "F,KO,###chips,NVDA,###New,GE,###Food,PEP,###Empty,T,###Newer,V,###CHIPS,AMD,MU"
        #expect(rig.command("import", "-", input: list).output.contains("Added 7 favorites."))
        #expect(
            rig.text(of: Sandbox.favorites)
                == "F\n\n# Mine\n[Food]\nKO\nPEP\n\n[Empty]\nT\n\n[Chips]\nAMD # cheap\nNVDA\nMU\n\n[New]\nGE\n\n[Newer]\nV\n"
        )
    }

    @Test func asManyGroupsAsFavorites() throws {
        let rig = try Rig(favorites: "")
        let numbers = 1...Limits.symbols
        rig.command("import", "-", input: numbers.map { "###Group \($0),NYSE:S\($0)" }.joined(by: ","))
        #expect(rig.text(of: Sandbox.favorites) == numbers.map { "[Group \($0)]\nS\($0)\n" }.joined(by: "\n"))
    }

    @Test func theFavoritesFilePointsToImport() throws {
        let errors = try Rig(favorites: "LON:TSCO\n").command("list").errors
        #expect(errors.contains("'tickline import' reads a list of EXCHANGE:SYMBOL"))
    }

    @Test func theAdviceForAHugeFileKeepsEveryPart() throws {
        let rig = try Rig()
        let huge = "Symbol,Quantity\n" + String(repeating: "KO,1\n", count: Limits.importRows)
        #expect(rig.command("import", "-", input: huge).errors.contains("give each part its own --account NAME"))
        rig.command("import", "-", "--account", "one", input: "Symbol,Quantity\nKO,1")
        rig.command("import", "-", "--account", "two", input: "Symbol,Quantity\nKO,2")
        #expect(rig.undatedRows == ["[one]", "KO 1", "[two]", "KO 2"])
    }
}
