/// How far back a chart goes.
package enum ChartRange: String, CaseIterable, Sendable {
    case day = "1d"
    case week = "5d"
    case month = "1mo"
    case quarter = "3mo"
    case halfYear = "6mo"
    case yearToDate = "ytd"
    case year = "1y"
    case twoYears = "2y"
    case fiveYears = "5y"
    case all = "max"

    package var isIntraday: Bool { self == .day || self == .week }

    /// Whether a bar is a week or more, so that its close is far from the range's start.
    package var hasLongBars: Bool { bar(fiveMinutes: false, underAnHour: false, day: false, week: true) }

    /// Which of four values, one for each length of bar, suits the range.
    package func bar<Value>(fiveMinutes: Value, underAnHour: Value, day: Value, week: Value) -> Value {
        switch self {
        case .day: fiveMinutes
        case .week: underAnHour
        case .month, .quarter, .halfYear, .yearToDate, .year, .twoYears: day
        case .fiveYears, .all: week
        }
    }

    /// The most days that the range spans: trading days for the intraday ranges, and calendar days for the others.
    package var days: Int {
        switch self {
        case .day: 1
        case .week: 5
        case .month: 31
        case .quarter: 92
        case .halfYear: 183
        case .yearToDate, .year: 366
        case .twoYears: 731
        case .fiveYears: 1_827
        case .all: 20_000
        }
    }
}
