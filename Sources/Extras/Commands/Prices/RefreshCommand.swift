import Formats
import Posix
import Prices
import Refresher
import Snapshot
import Spans
import Store
import World

extension Command {
    static var refresh: Command {
        Command(
            name: "refresh", summary: "fetch prices now, or stop the refresher", options: [.stop, .json],
            example: "tickline refresh"
        ) { invocation, world in
            try invocation.has(.stop) ? stopRefresher(invocation, world) : refreshNow(invocation, world)
        }
    }

    private static func stopRefresher(_ invocation: Invocation, _ world: World) throws {
        let wasRunning = RefresherProcess(world).lock?.holder != nil
        guard RefresherProcess(world).lock?.stopHolder() != false else {
            throw Problem(
                "the refresher could not be stopped", remedy: "Remove the cache folder, and it will end by itself.")
        }
        let message = wasRunning ? "Stopped the refresher." : "No refresher is running."
        try Output(invocation, world).print(
            [[Span(message)]], json: JSON(["stopped": .bool(wasRunning)]))
    }

    private static func refreshNow(_ invocation: Invocation, _ world: World) throws {
        let output = try Output(needingSettings: invocation, world)
        let inputs = Inputs(world)
        let drawn =
            try inputs.checkedFavorites().symbols() + inputs.alerts.symbols
            + (WantedSymbols(home: world.home).symbols(at: world.now) ?? [])
        func snapshot() -> Snapshot {
            Snapshot(of: drawn.withoutRepeats, settings: output.settings, from: inputs)
        }
        let before = snapshot()
        guard before.needed.contains(where: { !$0.isSeries }) else {
            throw Problem("there is nothing to fetch", remedy: "Try: tickline add AAPL")
        }
        let report = output.waiting { [fetcher = output.fetcher] in fetcher.fetch(before, isForced: true) }
        while output.fetcher.fetchStarts(for: snapshot()) {}
        let symbols = snapshot().needed.filter { !$0.isSeries }
        if let error = report.cacheError { throw error }

        let priced = Set(report.priced.map(\.symbol))
        let missed = symbols.filter { !priced.contains($0) }.map { (symbol: $0.text, cause: report.cause(for: $0)) }
        let sources = Set(report.priced.compactMap { world.network.catalog().credit(for: $0)?.title }).sorted().joined(
            separator: " and ")
        let summary =
            "Got \(priced.count) of \(counted(symbols.count, "price"))" + (sources.isEmpty ? "." : " from \(sources).")
        try output.print(
            [[Span(summary)]],
            json: JSON([
                "priced": .array(report.priced.map { .string($0.symbol.text) }),
                "missed": .array(missed.map { JSON(["symbol": .string($0.symbol), "cause": .string($0.cause)]) }),
            ]))
        let failures = report.failures.map(FetchReport.wording(of:))
        for failure in Set(failures).sorted() { world.warn(failure) }
        for (symbol, cause) in missed where !failures.contains(cause) { world.warn("\(symbol): \(cause)") }
        guard priced.isEmpty else { return }
        throw Problem("no price was fetched", remedy: "'tickline doctor' shows each provider's state.")
    }

    /// The background process that keeps prices current. Whatever shows prices starts it when they are due.
    static var refresher: Command {
        Command(name: Launcher.command, summary: "keep the cache current while anything reads it") {
            _, world in
            ThisProcess.detach()
            world.home.log.attempt("refresher") { try RefresherProcess(world).run() }
        }
    }
}
