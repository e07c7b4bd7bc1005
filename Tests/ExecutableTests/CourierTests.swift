import Formats
import Foundation
import Testing

@testable import Support

/// There is one courier at a time, whatever happens to it or to the cache.
@Suite(.bounded, .slow)
struct CourierTests {
    private static let record = #"echo "$TICKLINE_PRICE" >>"$HOME/told""#

    private func sandbox(onAlert: String) throws -> Sandbox {
        let sandbox = try Sandbox(favorites: "X", settings: JSON(["onAlert": .string(onAlert)]).text)
        try sandbox.write("X above 50", to: Rig.alerts)
        try sandbox.feed("X", "49")
        return sandbox
    }

    private func couriers(in sandbox: Sandbox) -> Int { sandbox.processes.count { $0.contains("__notify") } }

    @Test func aStormOfFiringsLeavesNoCourierWaiting() throws {
        let sandbox = try sandbox(onAlert: #"until [ -e "$HOME/go" ]; do sleep 0.1; done; "# + Self.record)
        try sandbox.feed("X", "51")
        try #require(eventually { !sandbox[".local/state/tickline/courier.lock"].isEmpty })
        try sandbox.shell(
            #"for _ in $(seq 30); do for p in 49 51; do echo "{\"symbol\":\"X\",\"price\":$p}" | tickline feed; done; done"#
        )
        #expect(couriers(in: sandbox) <= 2)
        try sandbox.write("", to: "go")
        #expect(eventually { sandbox.processes.isEmpty })
        #expect(sandbox["told"] == String(repeating: "51\n", count: 31))
    }

    @Test func oneThatIsStoppedIsReplaced() throws {
        let sandbox = try sandbox(
            onAlert: #"if mkdir "$HOME/stopped"; then kill -STOP $PPID; touch "$HOME/asleep"; else \#(Self.record); fi"#
        )
        try sandbox.feed("X", "51")
        try #require(eventually { FileManager.default.fileExists(atPath: sandbox.path + "/asleep") })
        try sandbox.shell("touch -t 202001010000 .local/state/tickline/courier.lock")
        try sandbox.feed("X", "52")
        #expect(eventually { sandbox.processes.isEmpty })
        #expect(sandbox["told"] == "51\n")
    }

    @Test func clearingTheCacheDuringADeliveryRepeatsNothing() throws {
        let clear = #"rm -r "$HOME/.cache"; echo '{"symbol":"Y","price":1}' | tickline feed; sleep 3"#
        let sandbox = try sandbox(onAlert: Self.record + "; " + clear)
        try sandbox.feed("X", "51")
        #expect(eventually { sandbox.processes.isEmpty })
        #expect(sandbox["told"] == "51\n")
    }
}
