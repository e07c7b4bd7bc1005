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
            let favorites = try world.favorites().symbols()
            let token = invocation[.clicked]
            let symbol =
                try invocation.operands.first.map(invocation.symbol)
                ?? token.flatMap { token in
                    (favorites + QuoteCache(home: world.home).symbols).first { $0.clickToken == token }
                }
            if invocation.has(.window) {
                let flags =
                    [Option.demo, .ascii].filter(invocation.has).map(\.flag)
                    + (invocation[.locale].map { [Option.locale.flag, $0] } ?? [])
                let command =
                    [ThisProcess.executable ?? "tickline", invocation.command.name] + [symbol?.text].compactMap { $0 }
                    + flags
                return try AppLauncher(world: world).openTerminal(running: command)
            }
            guard Descriptor.input.isTerminal, Descriptor.output.isTerminal else {
                throw Failure(
                    "browse needs a terminal", nextStep: "Add --window to open one, or use list, show and news.")
            }
            // A popup closes with its command, so a failure here would never be read.
            let file = world.settingsFile
            let browser = Browser(
                Output(invocation, world, settings: file.settings).forCharts, settingsFault: file.fault)
            if let symbol, symbol != .portfolio {
                browser.push(DetailScreen(symbol, browser))
            } else if favorites.isEmpty {
                browser.push(SearchScreen(browser))
            }
            try browser.run()
        }
    }
}
