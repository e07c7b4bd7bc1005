import Formats
import Hosts
import Testing

@testable import Support

@Suite(.bounded)
struct I3barTests {
    private func session(hearing lines: [String?]) throws -> any HostSession {
        var session = try #require(Host.i3bar.session?())
        for line in lines { session.hear(fromNeighbour: line) }
        return session
    }

    @Test(arguments: [
        [#"{"version":1}"#, "[", #"[{"full_text":"old"}]"#, #",[{"full_text":"x"}]"#],
        [#"{"version":1}"#, "[[]", #",[{"full_text":"x"}]"#],
        [#"{"version":1}"#, "[", "[", #"{"full_text":"x"}"#, "],"],
        [#"{"version":1}"#, "[", "[oops", #"[{"full_text":"x"}],"#], ["old", "x"],
        [#"{"version":1}"#, "[", "junk", "[", #"{"full_text":"x"}"#, "],"],
        [#"{"version":1}"#, "[", #"[{"full_text":"x"},7,null,{"name":"no text"},["y"]],"#],
        [#"{"version":1}"#, "[", #"[{"full_text":"x"}],"#, "[1234]", #"{"full_text":"#],
    ])
    func theNeighboursLastLineFollowsOurs(lines: [String]) throws {
        #expect(try session(hearing: lines).joining("[1]") == #"[1,{"full_text":"x"}]"#)
    }

    @Test func aNeighbourThatHasEndedLeavesNoOldClock() throws {
        #expect(
            try session(hearing: ["12:00", nil]).joining("[]") == #"[{"full_text":"the --with command has ended"}]"#)
    }

    @Test func clicksGoToWhoeverOwnsTheBlock() throws {
        var session = try session(hearing: [#"{"version":1,"click_events":true}"#])
        let lines = [
            "[", #"{"name":"tickline","instance":"tl-1","button":1}"#, #",{"name":"tickline","button":4}"#,
            #"{"name":"tickline","button":3},"#, #",{"name":"a"}"#, #",{"name":"b"}"#,
        ]
        var passedOn: [String] = []
        let gestures = lines.map { line in session.hear(fromHost: line) { passedOn.append($0) } }
        #expect(gestures == [nil, .click(token: "tl-1"), .turn(pages: -1), nil, nil, nil])
        #expect(passedOn == ["[\n{\"name\":\"a\"}\n", ",{\"name\":\"b\"}\n"])
    }
}
