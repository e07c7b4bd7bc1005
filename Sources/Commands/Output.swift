import Formats
import Hosts
import Line
import Posix
import Prices
import Spans
import Store
import Views

/// How a command other than the line speaks: in colour on a terminal, plainly into a pipe, or as JSON.
struct Output {
    let world: World
    let settings: Settings
    let style: TickerStyle
    let wantsJSON: Bool
    /// Nil where the output is not a terminal that can show styles.
    private var theme: Theme?

    init(_ invocation: Invocation, _ world: World, settings: Settings) {
        self.world = world
        self.settings = settings
        style = TickerStyle(invocation, world, settings: settings)
        wantsJSON = invocation.has(.json)
        if Descriptor.output.isTerminal, world.environment["TERM"] != "dumb" {
            theme = world.environment["NO_COLOR"] == nil ? settings.theme : Theme(name: "mono")
        }
    }

    /// For drawing a chart: with the terminal's background colour, if it has every colour and will tell.
    var forCharts: Output {
        guard theme != nil, !wantsJSON, ["truecolor", "24bit"].contains(world.environment["COLORTERM"]) else {
            return self
        }
        var output = self
        output.theme?.background = Descriptor.terminalBackground().flatMap(Color.init)
        return output
    }

    /// The terminal, less a row for the prompt or the keys; 80 by 24 in a pipe.
    var viewport: Viewport {
        let size = Descriptor.output.terminalSize ?? (80, 24)
        var viewport = Viewport(
            width: max(size.columns, 10), height: size.rows - (world.isDemo ? 2 : 1), style: style, now: world.now)
        viewport.canWash = theme?.canWash == true
        return viewport
    }

    var demoNotice: [[Span]] {
        world.isDemo ? [viewport.fit([Span("demo: simulated prices; nothing is saved", .muted)])] : []
    }

    func encode(_ spans: [Span]) -> String {
        style.text(theme.map { spans.ansiText(theme: $0) } ?? spans.text)
    }

    func print(_ lines: [[Span]], json: @autoclosure () -> JSON) throws {
        guard wantsJSON else { return try print(lines) }
        func marked(_ json: JSON) -> JSON { world.isDemo ? json.merging(JSON(["demo": .bool(true)])) : json }
        let json = json()
        try Descriptor.output.send((json.array.map { JSON.array($0.map(marked)) } ?? marked(json)).text + "\n")
    }

    func print(_ lines: [[Span]]) throws {
        guard !lines.isEmpty else { return }
        try Descriptor.output.send((lines + demoNotice).map { encode($0) + "\n" }.joined())
    }

    func print(_ text: String) throws { try print([[Span(text)]]) }

    /// Runs `jobs` side by side and waits for them all, behind a spinner on a terminal if that takes a while.
    func waiting(for jobs: [@Sendable () -> Void]) {
        let left = Guarded(jobs.count)
        for job in jobs {
            runInBackground {
                job()
                left.update { $0 -= 1 }
            }
        }
        let spins = Descriptor.output.isTerminal && Descriptor.errors.isTerminal
        var ticks = 0
        while left.value > 0 {
            Clock.system.sleep(0.005)
            ticks += 1
            guard spins, ticks % 16 == 0 else { continue }
            try? Descriptor.errors.send("\r" + style.glyphs.fetchingNotice(at: world.now))
        }
        if spins, ticks >= 16 { try? Descriptor.errors.send("\r\u{1B}[K") }
    }

    func waiting<Value: Sendable>(for job: @escaping @Sendable () -> Value) -> Value {
        let result = Guarded<Value?>(nil)
        waiting(for: [
            {
                let value = job()
                result.update { $0 = value }
            }
        ])
        return result.value ?? job()
    }
}

extension TickerStyle {
    init(_ invocation: Invocation, _ world: World, settings: Settings) {
        self.init()
        let environment = world.environment
        let locale =
            invocation[.locale] ?? settings.locale ?? environment["LC_ALL"] ?? environment["LC_MONETARY"]
            ?? environment["LANG"]
        let numberStyle = NumberStyle(locale: locale ?? "")
        numbers = invocation.has(.ascii) ? numberStyle.ascii : numberStyle
        glyphs = Glyphs(ascii: invocation.has(.ascii), theme: settings.theme)
        if let seconds = settings.highlightSeconds { motion.highlightSeconds = seconds }
    }
}
