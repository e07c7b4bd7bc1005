import Formats
import Testing

@testable import Support

/// An import that has both holdings and favorites saves both or neither.
@Suite(.bounded)
struct ImportFileTests {
    private static let table = Array("Symbol,Quantity\nMSFT,1\nAAPL,\n".utf8)
    private static let holdings = "[imported]\nKO 5\n"

    @Test func favoritesBehindADeadLinkLeaveTheHoldingsAlone() throws {
        let sandbox = try Sandbox()
        try sandbox.write(Self.holdings, to: Sandbox.holdings)
        let result = try sandbox.shell(
            "ln -s /nowhere/favorites \(Sandbox.favorites) && tickline import -", input: Self.table)
        #expect(result.status == 1)
        #expect(result.errors.contains("favorites"))
        #expect(sandbox[Sandbox.holdings] == Self.holdings)
    }

    @Test(.boundByPermissions, arguments: [Sandbox.holdings, Sandbox.favorites])
    func aReadOnlyFileLeavesTheOtherAlone(file: String) throws {
        let sandbox = try Sandbox(favorites: "PEP\n")
        try sandbox.write(Self.holdings, to: Sandbox.holdings)
        let result = try sandbox.shell("chmod a-w \(file) && \(unprivileged) tickline import -", input: Self.table)
        #expect(result.status == 1)
        #expect(sandbox[Sandbox.holdings] == Self.holdings)
        #expect(sandbox[Sandbox.favorites] == "PEP\n")
    }
}
