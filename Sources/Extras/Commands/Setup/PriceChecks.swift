import Prices
import Providers
import Refresher
import Snapshot
import Store
import World

/// Whether prices can be fetched, and how that last went. It makes no request itself.
struct PriceChecks {
    let fetcher: Fetcher
    let isRefresherHung: Bool
    private let inputs: Inputs
    private let favorites: [Symbol]
    private let snapshot: Snapshot

    init(fetcher: Fetcher, isRefresherHung: Bool) {
        inputs = Inputs(fetcher.world)
        self.fetcher = fetcher
        self.isRefresherHung = isRefresherHung
        favorites = inputs.favorites.value?.symbols() ?? []
        snapshot = Snapshot(
            of: favorites, alsoNeeding: inputs.alerts.symbols, settings: fetcher.settings, from: inputs)
    }

    private var world: World { fetcher.world }
    private var pool: ProviderPool { fetcher.pool }

    var fetching: [Check] {
        let curl = world.environment.locate("curl").map { Check("curl", $0) }
        var checks = [curl ?? check("curl", .noCurl)]
        if (try? Curl.prefix(in: world.environment)) == nil {
            checks.append(check("gateway", .badGateway))
        } else if world.environment["TICKLINE_GATEWAY"] != nil {
            checks.append(Check("gateway", "every request goes through TICKLINE_GATEWAY"))
        }
        if pool.isOffline { checks.append(Check("offline", "TICKLINE_OFFLINE is set, so nothing is fetched")) }
        if inputs.display.isHidden {
            checks.append(Check("hidden", "the line is blank until 'tickline hide off'"))
        }
        if inputs.display.hidesAmounts {
            checks.append(Check("hidden", "your amounts are masked until 'tickline hide off'"))
        }
        if isRefresherHung, let holder = RefresherProcess(world).lock?.holder {
            let result = "process \(holder) is stopped or hung, so nothing is polled or streamed"
            return checks + [
                Check("refresher", result, remedy: "run 'tickline refresh --stop'; a bar then starts another")
            ]
        }
        let refresher =
            RefresherProcess(world).lock?.holder.map { "running as process \($0)" }
            ?? "not running; it starts when a price is due"
        return checks + [Check("refresher", refresher), StreamCheck(world: world, settings: fetcher.settings).check]
    }

    var providers: [Check] {
        let checks = pool.forResearch.map(check) + Self.switchToAlpaca(from: pool)
        return pool.forPrices.isEmpty
            ? checks + [Check("providers", "none are set, so only fed prices are shown")] : checks
    }

    /// The way out, if both of the unofficial sources turn us away.
    static func switchToAlpaca(from pool: ProviderPool) -> [Check] {
        let refusing = pool.forPrices.filter { $0.state.failure?.isRefusal == true }.map(\.provider.name)
        guard ["yahoo", "cnbc"].allSatisfy(refusing.contains),
            !pool.forPrices.contains(where: { $0.provider is Alpaca })
        else { return [] }
        let steps = [
            "1. Open a free paper account at https://alpaca.markets, and make its two keys.",
            "2. Put APCA_API_KEY_ID=... and APCA_API_SECRET_KEY=... in \(Keys.shownPath(in: pool.home)).",
            #"3. Set "providers": ["alpaca", "yahoo", "cnbc"] in config.jsonc beside it."#,
        ]
        let remedy = ["switch to Alpaca, for US shares and the main coins:"] + steps
        return [Check("Alpaca", "not in use, while Yahoo and CNBC both refuse", remedy: remedy.joined(by: "\n"))]
    }

    private func check(_ subject: String, _ error: FetchError) -> Check {
        Check(subject, error.message, remedy: error.remedy(keyFile: Keys.shownPath(in: world.home)))
    }

    private func check(_ connection: Connection) -> Check {
        let title = connection.provider.title
        let state = connection.state
        let now = world.now
        if let name = connection.missingKey {
            let isNeedless = !snapshot.needed.isEmpty && !snapshot.needed.contains(where: connection.provider.covers)
            return isNeedless
                ? Check(title, FetchError.missingKey(name).message + ", but none of your symbols needs it")
                : check(title, .missingKey(name))
        }
        let quota =
            connection.quotas.first.map {
                "; \(state.used(of: $0, at: now)) of \($0.requests) requests used in \(Seconds.spelled($0.seconds))"
            } ?? ""
        let wait = max(state.wait(at: now), state.wait(for: connection.quotas, at: now))
        let nextTry =
            wait > 0 ? "; next try in " + Seconds.spelled(wait.rounded(.up)) : "; next try when a price is due"
        // A provider that is only a fallback may never be asked again, so its last failure would stand for ever. It is
        // reported only until an hour after its back-off ends.
        if let failure = state.failure, now - failure.time - failure.wait < Seconds.hour {
            let result = "\(failure.message), \(Seconds.ago(now - failure.time))\(quota)\(nextTry)"
            return Check(title, result, remedy: failure.remedy)
        }
        let result = state.lastSuccess.map { "answered " + Seconds.ago(now - $0) } ?? "no price fetched from it yet"
        return wait > Connection.longestPause
            ? Check(title, result + quota + nextTry, remedy: "wait, or raise 'quotas' for a paid plan")
            : Check(title, result + quota)
    }

    var symbols: [Check] {
        let now = world.now
        let tickers = zip(snapshot.needed, snapshot.entries).map { fetcher.settings.ticker($0, entry: $1, at: now) }
        let refusals = fetcher.refusals(of: tickers)
        // The check of the holdings says what to do about an unknown symbol or rate that only they need.
        let followed = Set(favorites + inputs.alerts.symbols + (snapshot.portfolios.paper?.symbols ?? []))
        let listed = tickers.filter { !$0.symbol.isTotal && ($0.state != .unknown || followed.contains($0.symbol)) }
        return listed.map { ticker in
            let symbol = ticker.symbol
            if let reason = refusals[symbol] {
                return Check(symbol.text, reason, remedy: "wait for the provider to mend it")
            }
            guard let reading = ticker.reading, let quote = reading.quote else {
                guard ticker.state == .unknown else {
                    return Check(symbol.text, symbol.isSeries ? "not fed yet" : "not fetched yet")
                }
                return Check(
                    symbol.text, "no provider knows it",
                    remedy: "find its symbol with 'tickline search', and remove this one")
            }
            let ages = "checked \(Seconds.ago(now - quote.checked)), last trade \(Seconds.ago(now - reading.tradeTime))"
            let facts = "\(ticker.state.rawValue), from \(quote.source); \(ages)"
            return Check(symbol.text, facts, remedy: ticker.state == .stale ? remedy(forStale: quote, at: now) : nil)
        }
    }

    private func remedy(forStale quote: Quote, at now: Double) -> String {
        if quote.symbol.isSeries { return "restart whatever feeds it" }
        let isDormant = quote.isDormant && now - quote.checked < Seconds.day
        return isDormant
            ? "it may be suspended or delisted; consider removing it"
            : "run 'tickline refresh', and if that fails, 'tickline doctor --live'"
    }
}
