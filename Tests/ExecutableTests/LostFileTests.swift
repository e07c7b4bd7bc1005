import Formats
import Foundation
import Testing

@testable import Support

/// Files that are out of reach, shared or not ours are never taken for empty, and never lose a line.
@Suite(.bounded)
struct LostFileTests {
    @Test(arguments: [
        ("rm $F; ln -s gone/file $F", "leads nowhere"), ("rm -r ${F%/*}; ln -s gone ${F%/*}", "leads nowhere"),
        ("chmod 0 ${F%/*}", "permission denied"), ("rm -r ${F%/*}; touch ${F%/*}", "not a directory"),
        ("rm $F; mkfifo $F", "is not a plain file"),
    ])
    func aFileOutOfReachIsNotAbsent(damage: String, cause: String) throws {
        for (file, line) in [
            (Sandbox.ledger, "Portfolio ?  !ledger\n"), (Sandbox.settings, "Portfolio $5.00 0.00%  !config\n"),
        ] {
            let sandbox = try Sandbox(settings: "{}")
            defer { _ = try? sandbox.shell("chmod -R u+rwx .") }
            try sandbox.shell("tickline portfolio reset 5; F=\(file); \(damage)")
            let drawn = try sandbox.shell("\(unprivileged) tickline --for plain --symbols @portfolio")
            #expect(drawn.output == line)
            #expect(drawn.errors.contains(cause))
            #expect(try sandbox.shell("\(unprivileged) tickline buy A 1 --price 1").errors.contains(cause))
            #expect(try sandbox.shell("\(unprivileged) tickline doctor").output.contains(cause))
        }
    }

    @Test func favoritesBehindALinkToNothingAreNotStartedAnew() throws {
        let sandbox = try Sandbox(settings: "{}")
        try sandbox.shell("ln -s ../../unmounted " + Sandbox.favorites)
        #expect(try sandbox.line() == "!favorites")
        #expect(try sandbox.run("add", "A").status == 1)
        #expect(sandbox["unmounted"] == "")
    }
}
