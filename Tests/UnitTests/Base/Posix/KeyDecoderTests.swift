import Posix
import Testing

@testable import Support

@Suite(.bounded)
struct KeyDecoderTests {
    private func keys(_ parts: String...) -> [Key] {
        var decoder = KeyDecoder()
        return parts.flatMap { decoder.keys(adding: Array($0.replacing("^", with: "\u{1B}").utf8)) }
    }

    @Test func everyTerminalsNamesForTheKeys() {
        #expect(keys("^[H^OH^[1~^[7~") == [.home, .home, .home, .home])
        #expect(keys("^[F^OF^[4~^[8~") == [.end, .end, .end, .end])
        #expect(keys("^[5~^[6;5~^[1;2A^OB^[15~^") == [.pageUp, .pageDown, .up, .down, .escape])
        #expect(keys("^[", "^[B") == [.down])
        #expect(keys("^[", "1", "~j") == [.home, .character("j")])
    }

    @Test func theMouseIsNeverTakenForLetters() {
        #expect(
            keys("^[<64;5;9M^[<65;5;9M^[<0;5;9M^[<0;5;9m^[<2;1;1M") == [
                .wheelUp, .wheelDown, .click(column: 4, row: 8),
            ])
        #expect(keys("^[Ma", "dy^[M#dy") == [.wheelDown])
    }

    @Test func aPasteIsOneThingHoweverItArrives() {
        #expect(keys("^[200~d", "y\rq^[A^[2", "01~k") == [.paste("dy q[A"), .character("k")])
        #expect(keys("^[200~", String(repeating: "dy", count: 50_000), "^[201~").map { $0.text?.count } == [1_024])
        #expect(keys("10\r") == [.paste("10")])
        #expect(keys("nvidia\r") == [.paste("nvidia")])
        #expect(keys("jjj\r") == [.character("j"), .character("j"), .character("j"), .enter])
    }
}
