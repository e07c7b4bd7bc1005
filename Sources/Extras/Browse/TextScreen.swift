import Posix
import Spans
import Views

/// Lines that can only be read and scrolled.
final class TextScreen: Screen {
    let keyHints = ["↑↓ scroll", "Esc back"]

    private unowned let browser: Browser
    private let lines: (Viewport) -> [[Span]]
    private var scroll = Selection()
    /// How many lines did not fit when last drawn, and so how far the text can scroll.
    private var overflow = 0

    init(_ browser: Browser, lines: @escaping (Viewport) -> [[Span]]) {
        self.browser = browser
        self.lines = lines
    }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        let lines = lines(viewport)
        overflow = lines.count - viewport.height
        scroll.clamp(count: overflow + 1)
        return (lines, scroll.index..<scroll.index + viewport.height)
    }

    func handle(_ key: Key) -> Bool { scroll.move(by: key, count: overflow + 1, page: browser.viewport.height) }
}
