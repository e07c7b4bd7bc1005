import Browse
import Formats
import Posix
import Prices
import Snapshot
import Store
import World

extension Command {
    static var browse: Command {
        Command(
            name: "browse", operands: "[SYM]", operandCount: 0...1, completion: .favorites,
            summary: "search, charts, news and trades on one live screen",
            options: [.window, .clicked, .ascii, .locale],
            example: "tickline browse AAPL"
        ) { invocation, world in
            let symbol = try chosenSymbol(invocation, world)
            if invocation.has(.window) { return try toggleWindow(on: symbol, invocation, world) }
            guard world.streams.input.isTerminal, world.streams.output.isTerminal else {
                throw Problem(
                    "browse needs a terminal", remedy: "Add --window to open one, or use list, show and news.")
            }
            // Broken settings do not fail the command: a popup closes with it, so the error would never be read.
            let file = Inputs(world).settingsFile
            let presentation = Output(invocation, world, settings: file.settings).forCharts.presentation
            try Browser(world, settings: file, presentation: presentation, showing: symbol).run()
        }
    }

    /// What runs in the window that `browse --window` opens. Its lock lets the next click find it, and its label is the
    /// symbol that it opened on.
    static var window: Command {
        Command(name: "__window", operandCount: 0...1, summary: "browse in the one window", options: browse.options) {
            invocation, world in
            if let lock = windowLock(in: world) {
                try? world.home.files.makeFolder(lock.path.parentPath)
                // A double click starts two windows before either has the lock.
                guard (try? lock.acquire(label: invocation.operands.first ?? "")) != false else { return }
            }
            // Sets the title, which would otherwise be the terminal's own name.
            try world.streams.output.send("\u{1B}]2;tickline\u{7}")
            try browse.run(invocation, world)
        }
    }

    private static func chosenSymbol(_ invocation: Invocation, _ world: World) throws -> Symbol? {
        // A click must open the window whatever is wrong with the favorites, since nobody would see an error.
        let favorites = Inputs(world).favorites.value?.symbols() ?? []
        if let word = invocation.operands.first { return try invocation.symbol(word) }
        guard let token = invocation[.clicked] else { return nil }
        return (favorites + QuoteCache(home: world.home).symbols).first { $0.clickToken == token }
    }

    /// If a window is open, this closes it, and opens another only for a different symbol.
    private static func toggleWindow(on symbol: Symbol?, _ invocation: Invocation, _ world: World) throws {
        if let lock = windowLock(in: world), lock.holder != nil {
            let wantsAnother = symbol != nil && symbol?.text != lock.label
            guard lock.stopHolder(), wantsAnother else { return }
        }
        var command = [ThisProcess.executable ?? "tickline", window.name]
        if let symbol { command.append(symbol.text) }
        command += [Option.demo, .ascii].filter(invocation.has).map(\.flag)
        if let locale = invocation[.locale] { command += [Option.locale.flag, locale] }
        try TerminalWindow.open(running: command, environment: world.environment)
    }

    /// Nil for the demo, whose home is not on the disk.
    private static func windowLock(in world: World) -> ProcessLock? {
        world.isShared ? world.home.file("window.lock", in: .cache).path.map(ProcessLock.init) : nil
    }
}
