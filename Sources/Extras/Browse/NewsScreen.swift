import Posix
import Research
import Spans
import Views

/// The headlines that a detail screen has fetched.
final class NewsScreen: Screen {
    let keyHints = ["↑↓ select", "Enter open", "s share on X", "Esc back"]

    private unowned let browser: Browser
    private let source: DetailScreen
    private var selection = Selection()

    init(of source: DetailScreen, _ browser: Browser) {
        self.source = source
        self.browser = browser
    }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        guard let finding = source.detail.news else {
            return ([[Span(viewport.glyphs.fetchingNotice(at: viewport.now), .muted)]], 0..<1)
        }
        let view = NewsView(finding)
        let stories = view.stories(on: viewport.inset)
        let start = stories.prefix(selection.index).joined().count
        let lines = viewport.marking(
            stories.joined() + view.footer(on: viewport.inset), selected: stories.isEmpty ? nil : start)
        return (lines, start..<stories.prefix(selection.index + 1).joined().count)
    }

    func upkeep() { source.upkeep() }

    func handle(_ key: Key) throws -> Bool {
        let headlines = source.detail.news?.value ?? []
        guard key == .enter || key == .character("s") else {
            return selection.move(by: key, count: headlines.count, page: browser.viewport.height / 3)
        }
        browser.open(try headlines.link(number: selection.index + 1, toShare: key != .enter))
        return true
    }
}
