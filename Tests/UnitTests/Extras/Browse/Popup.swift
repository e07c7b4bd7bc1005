import Line
import Posix
import Snapshot
import Spans
import Views
import World

@testable import Browse
@testable import Support

/// `browse` without a terminal.
struct Popup {
    private let browser: Browser
    private let viewport: Viewport

    init(_ world: World, columns: Int = 100, rows: Int = 30) {
        let presentation = Presentation(style: TickerStyle(), theme: nil, notice: nil)
        browser = Browser(world, settings: Inputs(world).settingsFile, presentation: presentation, showing: nil)
        viewport = presentation.viewport(size: (columns, rows), clock: world.clock)
        _ = self.rows
    }

    /// Once nothing more is on its way.
    var rows: [String] {
        _ = eventually {
            _ = browser.step(on: viewport)
            return !browser.background.areRunning
        }
        return browser.step(on: viewport).map(\.text)
    }

    var hasClosed: Bool { browser.isQuitting }
    var text: String { rows.joined(separator: "\n") }
    var selected: String? { rows.first { $0.hasPrefix("▸") }?.split(separator: " ").dropFirst().first.map(String.init) }

    func press(_ keys: Key...) {
        for key in keys {
            browser.handle(key)
            _ = browser.step(on: viewport)
        }
    }

    /// A key at a time.
    func type(_ text: String) { for character in text { press(.character(character)) } }
}
