import Alerts
import Money
import Prices
import Store

/// The symbols whose splits matter, and when each must be checked: those that are held, really or on paper, or have an
/// alert on a level.
package struct SplitWatch: Sendable {
    /// The files that it is made from.
    package static let parts: [Inputs.Part] = [.holdings, .ledger, .alerts, .splits, .splitChecks]

    package let book: SplitBook
    /// For each symbol, the time that its checks have yet to reach back to. Infinity if they reach far enough.
    private var needs: [Symbol: Double] = [:]

    init(_ inputs: Inputs) {
        let (book, now) = (inputs.splits, inputs.world.now)
        self.book = book
        let paper = inputs.account.value??.portfolio(at: now, beside: book)
        for position in (inputs.holdings.value?.holdings?.positions ?? []) + (paper?.positions ?? []) {
            note(position.symbol, uncheckedSince: position.uncheckedSince)
        }
        let levels = (inputs.alertList.value?.alerts ?? []).filter { !$0.condition.isMove }
        guard !levels.isEmpty else { return }
        let states = AlertStates(home: inputs.world.home)
        for alert in levels {
            let since = states[alert].since ?? now
            note(alert.symbol, uncheckedSince: book.hasChecked(alert.symbol, since: since) ? nil : since)
        }
    }

    private mutating func note(_ symbol: Symbol, uncheckedSince time: Double?) {
        needs[symbol] = min(time ?? .infinity, needs[symbol] ?? .infinity)
    }

    package func watches(_ symbol: Symbol) -> Bool { needs[symbol] != nil }

    /// The time up to which we know the symbol's splits, as far as they matter. Nil if they do not.
    private func knownUntil(_ quote: Quote) -> Double? {
        guard let need = needs[quote.symbol], quote.canSplit else { return nil }
        return need < .infinity ? need : book.checked(quote.symbol)?.upperBound
    }

    /// Whether a split since the last check could have passed without a leap that we would see: we had no price to
    /// compare `quote` with, or a whole trading day has gone unchecked.
    package func hasGap(before quote: Quote, isFirstPrice: Bool) -> Bool {
        guard let known = knownUntil(quote) else { return false }
        if isFirstPrice { return known < quote.regularDay.open }
        return quote.regularDay.weekdayBefore.isAfter(TradingDay(at: known, hours: quote.hours))
    }

    /// Whether a total or an alert is waiting for the symbol's check.
    package func isAwaited(_ quote: Quote, at now: Double) -> Bool {
        quote.canSplit
            && (quote.uncheckedSince ?? .infinity <= now || needs[quote.symbol] ?? .infinity < quote.tradingDay.open)
    }

    /// Whether the symbol has been checked before, but not yet on this trading day.
    package func lacksDailyCheck(_ quote: Quote, at now: Double) -> Bool {
        needs[quote.symbol] == .infinity && quote.canSplit && !hasCheckedDay(of: quote, at: now)
    }

    /// Whether the symbol is to be checked: once a trading day, and at once if it is awaited or never was.
    package func isDue(_ quote: Quote, at now: Double) -> Bool {
        isAwaited(quote, at: now) || lacksDailyCheck(quote, at: now)
            || (needs[quote.symbol] ?? .infinity < .infinity && quote.canSplit)
    }

    /// By how many percent a price must move to be checked before it is published. A small split hides in less than a
    /// leap, so a watched share's first prices of a day need less. That only brings its daily check forward.
    package func threshold(for quote: Quote, after old: Quote?, at now: Double) -> Int32 {
        let isNewDay = old.map { quote.tradingDay.isAfter($0.tradingDay) } == true
        return needs[quote.symbol] != nil && (isNewDay || lacksDailyCheck(quote, at: now)) ? 5 : Amount.leapPercent
    }

    /// A check from the future does not count, since the clock has jumped.
    package func hasCheckedDay(of quote: Quote, at now: Double) -> Bool {
        book.checked(quote.symbol).map {
            $0.upperBound >= quote.regularDay.open && $0.upperBound <= now + Seconds.clockSkew
        }
            == true
    }

    /// How far back to ask. It is a week further than is needed, since a provider may list a split late.
    package func start(of symbol: Symbol, at now: Double) -> Double {
        let need = min(needs[symbol] ?? now, book.checked(symbol)?.upperBound ?? now, now)
        return max(0, Seconds.start(of: Seconds.day, containing: need - Seconds.week))
    }
}
