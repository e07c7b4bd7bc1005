import Testing

@testable import Support

@Suite(.bounded)
struct SetUpTests {
    @Test func doctorReadsTheZshrcThatZDOTDIRNames() throws {
        let rig = try Rig()
        rig.variables["ZDOTDIR"] = "/home/dots"
        try rig.write("eval $(tickline init zsh)", to: "dots/.zshrc")
        #expect(rig.command("doctor").output.contains("dots/.zshrc:1: without quotes"))
    }

    @Test func aSchemaForTheEditorGetsNoWarning() throws {
        #expect(try Rig(settings: #"{"$schema":"https://example.com/tickline.json"}"#).command().errors == "")
    }
}
