import Portfolio
import Posix
import Prices
import Providers
import Store

extension World {
    /// A home in memory with a few favorites and trades. It borrows the user's settings, so that a theme can be tried.
    var demo: World {
        let home = Home(files: MemoryFiles(clock: clock), environment: Environment(["HOME": "/demo"]))
        let demo = World(environment: environment, clock: clock, home: home, isDemo: true)
        if settingsFile.fault == nil, let bytes = try? SettingsFile.file(in: self.home).contents(),
            let path = SettingsFile.file(in: home).path
        {
            try? home.files.touch(path, with: bytes)
        }
        try? demo.favoritesFile.edit { $0.add(DemoMarket.favorites) }
        let monthAgo = now - 30 * Seconds.day
        demo.fetchDemoPrices(of: DemoMarket.symbols, at: monthAgo)
        for (name, shares) in [("AAPL", "12"), ("NVDA", "20.5")] {
            guard let symbol = Symbol(name), let shares = Amount(shares),
                let price = QuoteCache(home: home)[symbol]?.quote?.price,
                let trade = try? Trade(
                    .buy, symbol, shares: shares, price: price, currency: .dollar, rate: .one, time: monthAgo)
            else { continue }
            _ = try? demo.ledgerFile.edit(at: monthAgo) { try $0.record(trade) }
        }
        // One tick earlier too, so that the very first line has its highlights.
        demo.fetchDemoPrices(of: DemoMarket.symbols, at: demo.lastDemoTick - DemoMarket.tickSeconds)
        demo.advanceDemo(alsoFor: [])
        return demo
    }

    var lastDemoTick: Double { (now / DemoMarket.tickSeconds).rounded(.down) * DemoMarket.tickSeconds }

    /// Stands in for the refresher, whose process could not see our memory.
    func advanceDemo(alsoFor symbols: [Symbol]) {
        let symbols = (DemoMarket.symbols + symbols).filter { !$0.isSeries }.withoutRepeats
        let tick = lastDemoTick
        let entries = QuoteCache(home: home).entries(for: symbols)
        if entries.contains(where: { $0?.checked ?? 0 < tick }) { fetchDemoPrices(of: symbols, at: tick) }
    }

    private func fetchDemoPrices(of symbols: [Symbol], at time: Double) {
        let then = World(
            environment: environment, clock: Clock(now: { time }, sleep: { _ in }), home: home, isDemo: true)
        _ = then.pool(settingsFile.settings).fetch(symbols, isForced: true)
    }
}
