import Formats
import Prices
import Snapshot
import Views

extension Command {
    static var list: Command {
        Command(
            name: "list", summary: "show the holdings and the favorites as a table",
            options: [.group, .json, .ascii, .locale],
            example: "tickline list --group tech"
        ) { invocation, world in
            let inputs = Inputs(world)
            let (settings, areSettingsBroken) = inputs.settingsOrDefaults()
            let output = Output(invocation, world, settings: settings)
            let favorites = try inputs.checkedFavorites()
            let symbols = try favorites.symbols(inExisting: invocation[.group])
            let wanted = (symbols + (invocation.has(.group) ? [] : inputs.alerts.symbols)).withoutRepeats
            let snapshot =
                areSettingsBroken
                ? Snapshot(of: wanted, settings: settings, from: inputs) : output.freshSnapshot(of: wanted)
            world.warn(snapshot.portfolios.faults)
            world.warn(snapshot.doubtsAboutHoldings(at: world.now).filter { $0.remedy != nil })
            let overview = snapshot.overview(
                of: favorites, group: invocation[.group], alerts: inputs.alerts, crediting: world.network.catalog(),
                at: world.now)
            output.warnOfRefusedPrices(to: overview.tickers)
            try output.print(
                OverviewTable.page(of: overview, on: output.viewport),
                json: .array(
                    snapshot.tickers(of: symbols, at: world.now).map { ticker in
                        let groups = favorites.groups(of: ticker.symbol).compactMap { $0 }
                        return ticker.json.merging(
                            JSON([
                                "change": ticker.reading?.change.amount.map(JSON.init),
                                "percent": ticker.reading?.change.percent.map(JSON.init),
                                "shares": ticker.position?.shares.map(JSON.init),
                                "groups": .array(groups.map(JSON.string)),
                            ]))
                    }))
        }
    }
}
