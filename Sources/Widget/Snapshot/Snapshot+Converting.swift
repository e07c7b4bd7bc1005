import Line
import Money
import Prices
import Settings

/// Prices in the user's currency, for the setting `convert`.
extension Snapshot {
    var ratesForConversion: [Symbol] {
        guard settings.wantsConversion else { return [] }
        return needed.prefix(shownCount).flatMap { symbol in
            let own = symbol == .portfolio ? PaperAccount.currency : quote(of: symbol)?.shownCurrency
            return settings.currency(toShow: symbol).flatMap { own?.rateSymbols(to: $0) } ?? []
        }
    }

    /// An index or a rate has no currency to convert. A price with no fresh rate stays in its own.
    package func convert(_ tickers: inout [Ticker], at now: Double) {
        guard settings.wantsConversion else { return }
        for place in tickers.indices {
            guard let reading = tickers[place].reading, let own = reading.shownCurrency,
                let wanted = settings.currency(toShow: reading.symbol)
            else { continue }
            let rate = ExchangeRate(from: own, to: wanted) { Reading(entry(of: $0), at: now, extendedHours: false) }
            tickers[place].show(converted: rate?.isStale == false ? rate?.convert(reading, to: wanted) : nil)
        }
    }
}
