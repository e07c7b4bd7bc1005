import Formats
import Posix
import Prices

/// New York's clock, for services that send a date or a wall-clock time without an offset.
enum USMarket {
    /// Summer time runs from the second Sunday of March to the first Sunday of November.
    static func utcOffset(at time: Double) -> Double {
        let date = CivilTime(time)
        let lastSunday = date.day - date.weekday
        let isSummer =
            switch date.month {
            case 3: lastSunday >= 8
            case 11: lastSunday < 1
            default: (4...10).contains(date.month)
            }
        return (isSummer ? -4 : -5) * Seconds.hour
    }

    /// The start of the New York day that `time` is in.
    static func midnight(before time: Double) -> Double {
        let offset = utcOffset(at: time)
        return Seconds.start(of: Seconds.day, containing: time + offset) - offset
    }

    /// The usual hours of the New York day that `time` is in. An early close is not known.
    static func hours(on time: Double) -> TradingHours? {
        func at(_ hour: Double) -> Double { midnight(before: time) + hour * Seconds.hour }
        return TradingHours(open: at(9.5), close: at(16), earlyOpen: at(4), lateClose: at(20))
    }

    /// A New York wall-clock time, or the closing bell if the text is only a date.
    static func time(_ text: String) -> Double? {
        CivilTime.parse(iso: text).map { $0 - utcOffset(at: $0) + (text.utf8.count == 10 ? 16 * Seconds.hour : 0) }
    }
}

extension Symbol {
    /// The currency that the spelling implies, for sources that name none.
    package var impliedCurrency: Currency { isUSListing || key.hasSuffix("-USD") ? .dollar : .unknown }

    /// Letters, and maybe a share class: `AAPL`, `BRK-B`.
    package var isUSListing: Bool {
        let (root, shareClass) = key.cut(at: "-") ?? (key, "A")
        return (1...5).contains(root.count) && shareClass.count == 1
            && (root + shareClass).unicodeScalars.allSatisfy(\.isASCIILetter)
    }
}
