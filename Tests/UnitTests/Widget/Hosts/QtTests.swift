import Testing

@testable import Support

@Suite(.bounded)
struct QtTests {
    @Test func onlyTheChangedDigitsHaveAColourAndALabelStaysText() throws {
        let rig = try Rig(settings: #"{"format":"{label}  {price}","symbols":{"AAPL":{"label":"<b>&amp;"}}}"#)
        rig.feed("AAPL", each: "100 100.05")
        #expect(
            rig.command("--for", "qt").output
                == "<font>&lt;b&gt;&amp;amp;&nbsp;&nbsp;$100.0<font color='#16a34a'>5</font></font>\n")
    }
}
