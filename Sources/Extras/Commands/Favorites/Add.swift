import Formats
import Prices
import Refresher
import Snapshot
import Spans
import Store
import Views

extension Command {
    static var add: Command {
        Command(
            name: "add", operands: "SYM...", operandCount: 1...Int.max,
            summary: "look symbols up and add them to the favorites",
            options: [.group, .json, .ascii, .locale], example: "tickline add AAPL '^GSPC' HSBA.L BTC-USD"
        ) { invocation, world in
            let symbols = try invocation.symbols(in: invocation.operands)
            if let odd = symbols.first(where: { !Favorites.isValid($0) }) {
                throw Problem(
                    "unknown symbol \(odd.text); nothing was added",
                    remedy: "Try: tickline search " + odd.text.shellWord)
            }
            let group = invocation[.group]?.trimmed
            if let group, !Favorites.isValid(group: group) {
                throw invocation.error("a group's name cannot be empty or hold # or ]")
            }
            let (settings, areSettingsBroken) = Inputs(world).settingsOrDefaults()
            let output = Output(invocation, world, settings: settings)
            let present = try Inputs(world).checkedFavorites().symbols(in: group)

            let report = areSettingsBroken ? FetchReport() : output.fetch(symbols, isForced: true)
            let tickers = Snapshot(toDraw: symbols, settings: settings, from: Inputs(world)).tickers(at: world.now)
            let unknown = tickers.filter { report.unknown.contains($0.symbol) && $0.reading == nil }.map(\.symbol)
            let accepted = tickers.filter { !unknown.contains($0.symbol) }
            if !accepted.isEmpty {
                try world.home.favoritesFile.edit { favorites in
                    let present = Set(favorites.symbols(in: group))
                    favorites.add(accepted.map(\.symbol).filter { !present.contains($0) }, to: group)
                }
            }

            let viewport = output.viewport
            let columns: [Column] = [.symbol, .name, .price, .percent, .state]
            let rows = accepted.map { ticker in
                let verb = present.contains(ticker.symbol) ? "Already have " : "Added "
                var cells = ticker.reading == nil ? Cells() : viewport.cells(columns, of: ticker)
                cells[.symbol] = [Span(verb), Span(ticker.symbol.text, Style(bold: true))]
                return cells
            }
            let table = Table(columns, rows)
            try output.print(
                table.lines(width: viewport.width, glyphs: viewport.glyphs), json: .array(accepted.map(\.json)))
            if let error = report.cacheError {
                world.warn("the price could not be saved: \(error)")
            }
            for ticker in accepted where ticker.reading == nil && !ticker.symbol.isSeries && report.cacheError == nil {
                let cause = areSettingsBroken ? "the settings are broken" : report.cause(for: ticker.symbol)
                world.warn("\(ticker.symbol.text) was added, but could not be checked: \(cause)")
            }
            for (index, symbol) in unknown.enumerated() {
                // Only the first five get suggestions, since each costs a search over the network.
                let advice = index < 5 ? output.suggestions(for: symbol) : Output.searchAdvice
                world.warn("unknown symbol \(symbol.text); it was not added. \(advice)")
            }
            if !unknown.isEmpty { throw AlreadyReported() }
        }
    }
}
