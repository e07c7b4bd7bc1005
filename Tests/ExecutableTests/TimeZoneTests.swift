import Posix
import Testing

@testable import Support

@Suite(.bounded)
struct TimeZoneTests {
    @Test func zonesAreLookedForWhereTZDIRSays() throws {
        let sandbox = try Sandbox()
        try sandbox.shell("mkdir -p zones/Else && cp /usr/share/zoneinfo/Asia/Tokyo zones/Else/Where")
        let environment = Environment(["TZDIR": sandbox.path + "/zones"])
        #expect(TimeZone(named: "Else/Where", in: environment)?.offsets(at: [monday]) == [9 * hour])
        #expect(TimeZone(named: "Else/Where", in: Environment([:])) == nil)
    }
}
