import Money
import Posix
import Prices
import Providers
import Settings
import Snapshot
import Store
import World

extension World {
    /// A simulated market, and a home in memory with a few favorites, holdings and trades.
    package var demo: World {
        let demo = World(
            environment: environment, clock: clock,
            home: Home(files: MemoryFiles(clock: clock), environment: Environment(["HOME": "/demo"])), streams: streams,
            network: Network(catalog: { Catalog(prices: [DemoMarket()]) }, connect: { _, _ in NoTransport() }),
            simulation: DemoSupply())
        lendSettings(to: demo.home)
        try? demo.home.favoritesFile.edit { $0.add(DemoMarket.favorites) }
        if let path = demo.home.holdingsFile.file.path {
            try? demo.home.files.writeInPlace(path, with: Array(Self.sampleHoldings.utf8))
        }
        demo.makeSampleTrades(at: now - 30 * Seconds.day)
        // The previous tick is published first, so that even the first line has changes to highlight.
        DemoSupply.fetch(DemoMarket.symbols, at: DemoSupply.lastTick(at: now) - DemoMarket.tickSeconds, in: demo)
        demo.simulation?.prepare([], periods: [], in: demo)
        return demo
    }

    private static var sampleHoldings: String {
        """
        [broker]
        MSFT     12    @ 310.40
        SAP.DE   25    @@ 3150 EUR
        HSBA.L   400   @ 890
        cash     1200  EUR
        [wallet]
        BTC-USD  0.04  @ 96500
        """
    }

    /// Copies the user's settings into the demo's home, so that a theme can be tried there.
    private func lendSettings(to other: Home) {
        guard Inputs(self).settingsFile.fault == nil, let bytes = try? SettingsFile.file(in: home).contents(),
            let path = SettingsFile.file(in: other).path
        else { return }
        try? other.files.writeInPlace(path, with: bytes)
    }

    private func makeSampleTrades(at time: Double) {
        DemoSupply.fetch(DemoMarket.symbols, at: time, in: self)
        for (name, shares) in [("AAPL", "12"), ("NVDA", "20.5")] {
            guard let symbol = Symbol(name), let shares = Amount(shares),
                let price = QuoteCache(home: home)[symbol]?.quote?.price,
                let trade = try? Trade(
                    .buy, symbol, shares: shares, price: price, currency: .dollar, rate: .one, time: time)
            else { continue }
            _ = try? home.ledgerFile.edit(at: time) { try $0.record(trade) }
        }
    }
}

/// The simulated market sends no request.
private struct NoTransport: Transport {
    func send(_ request: Request) throws(FetchError) -> Reply { throw .unsupported }
}
