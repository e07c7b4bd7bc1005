import Posix
import Testing

@testable import Support

/// The cache is replaced in a way that spares the disk, and that a crash can leave it the worse for.
@Suite(.bounded)
struct CacheFileTests {
    @Test(arguments: [0, 4_096])
    func aCacheThatACrashLeftEmptyIsFilledAgain(zeros: Int) throws {
        let sandbox = try Sandbox(Server(Market(["AAPL": "101"]).handler), favorites: "AAPL")
        try sandbox.write([UInt8](repeating: 0, count: zeros), to: Sandbox.cache)
        #expect(try sandbox.line() == "AAPL …")
        #expect(try eventually { try sandbox.line() == "AAPL $101.00 ▲1.00%" })
    }

    @Test func replacingItLeavesOneFile() throws {
        let sandbox = try Sandbox()
        for price in ["1", "2", "3"] { try sandbox.feed("AAPL", price) }
        #expect(try sandbox.line("--symbols", "AAPL") == "AAPL $3.00")
        #expect(sandbox.files.filter { $0.hasPrefix(".cache") } == [Sandbox.cache])
    }

    @Test(.needs("strace"), arguments: ["EINVAL", "ENOSYS"])
    func aSystemThatCannotSwapFilesStillPublishes(error: String) throws {
        let sandbox = try Sandbox()
        try sandbox.feed("AAPL", "1")
        let result = try sandbox.shell(
            "strace -e trace=renameat2 -e inject=renameat2:error=\(error):when=1 tickline feed",
            input: Array(#"{"symbol":"AAPL","price":2}"#.utf8))
        #expect(result.errors.contains("RENAME_EXCHANGE) = -1 " + error))
        #expect(try sandbox.line("--symbols", "AAPL") == "AAPL $2.00")
    }

    @Test func aRowThatChangesNothingWritesNothing() throws {
        let sandbox = try Sandbox()
        let time = #""time":\#(Int(realNow))"#
        try sandbox.feed("AAPL", "1", time)
        let stamp = Disk().stamp(of: sandbox.path + "/" + Sandbox.cache)
        try sandbox.feed("AAPL", "1", time)
        #expect(Disk().stamp(of: sandbox.path + "/" + Sandbox.cache) == stamp)
    }
}
