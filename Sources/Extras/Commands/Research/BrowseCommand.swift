import Browse
import Engine
import Formats
import Posix
import Prices
import Store

extension Command {
    static var browse: Command {
        Command(
            name: "browse", operands: "[SYM]", operandCount: 0...1, completion: .favorites,
            summary: "search, charts, news and trades on one live screen",
            options: [.window, .clicked, .ascii, .locale],
            example: "tickline browse AAPL"
        ) { invocation, world in
            let symbol = try chosenSymbol(invocation, world)
            if invocation.has(.window) { return try openWindow(on: symbol, invocation, world) }
            guard world.streams.input.isTerminal, world.streams.output.isTerminal else {
                throw Problem(
                    "browse needs a terminal", remedy: "Add --window to open one, or use list, show and news.")
            }
            // Broken settings do not fail the command: a popup closes with it, so the error would never be read.
            let file = world.settingsFile
            let presentation = Output(invocation, world, settings: file.settings).forCharts.presentation
            try Browser(world, settings: file, presentation: presentation, showing: symbol).run()
        }
    }

    private static func chosenSymbol(_ invocation: Invocation, _ world: World) throws -> Symbol? {
        let favorites = try world.favorites().symbols()
        if let word = invocation.operands.first { return try invocation.symbol(word) }
        guard let token = invocation[.clicked] else { return nil }
        return (favorites + QuoteCache(home: world.home).symbols).first { $0.clickToken == token }
    }

    private static func openWindow(on symbol: Symbol?, _ invocation: Invocation, _ world: World) throws {
        var command = [ThisProcess.executable ?? "tickline", invocation.command.name]
        if let symbol { command.append(symbol.text) }
        command += [Option.demo, .ascii].filter(invocation.has).map(\.flag)
        if let locale = invocation[.locale] { command += [Option.locale.flag, locale] }
        try TerminalWindow.open(running: command, environment: world.environment)
    }
}
