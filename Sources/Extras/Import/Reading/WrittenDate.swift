import Formats

/// A day as `2024-03-31`, `20240331`, `31.03.2024` or `03/31/2024`. A time after it is ignored, and a month such as
/// `2024-03` stands for its first day.
struct WrittenDate {
    /// The date as a number like 20240331, for each order of day and month. Nil for an order that gives no valid date.
    private let ifDayFirst: Int?
    private let ifMonthFirst: Int?

    init?(_ text: String) {
        guard let day = text.limited(to: 12).pieces(separatedBy: " ,T".unicodeScalars.contains).first else {
            return nil
        }
        let parts = day.pieces(separatedBy: "-/.".unicodeScalars.contains)
        let numbers = parts.compactMap { Int($0) }
        guard numbers.count == parts.count else { return nil }
        if numbers.count == 1, day.utf8.count == 8 {
            ifDayFirst = Self.number(year: numbers[0] / 10_000, month: numbers[0] / 100 % 100, day: numbers[0] % 100)
            ifMonthFirst = ifDayFirst
        } else if numbers.count == 2, parts[0].utf8.count == 4, day.includes("-") {
            ifDayFirst = Self.number(year: numbers[0], month: numbers[1], day: 1)
            ifMonthFirst = ifDayFirst
        } else if numbers.count != 3 {
            return nil
        } else if parts[0].utf8.count == 4 {
            ifDayFirst = Self.number(year: numbers[0], month: numbers[1], day: numbers[2])
            ifMonthFirst = ifDayFirst
        } else {
            let year = numbers[2] < 100 ? numbers[2] + 2000 : numbers[2]
            ifDayFirst = Self.number(year: year, month: numbers[1], day: numbers[0])
            // A date with dots is always taken to have its day first.
            ifMonthFirst = day.includes(".") ? ifDayFirst : Self.number(year: year, month: numbers[0], day: numbers[1])
        }
        if ifDayFirst == nil, ifMonthFirst == nil { return nil }
    }

    /// Each date's rank, from 0 for the earliest. Nil if a text is no date, or if the ranks depend on whether days or
    /// months come first.
    static func ranks(of texts: [String]) -> [Int]? {
        let dates = texts.compactMap(WrittenDate.init)
        let readings = [dates.compactMap(\.ifDayFirst), dates.compactMap(\.ifMonthFirst)]
        let rankings = readings.filter { $0.count == texts.count }.map { days in
            let places = Dictionary(zip(Set(days).sorted(), 0...)) { first, _ in first }
            return days.compactMap { places[$0] }
        }
        return rankings.first == rankings.last ? rankings.first : nil
    }

    private static func number(year: Int, month: Int, day: Int) -> Int? {
        guard (1900...2200).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
        return year * 10_000 + month * 100 + day
    }
}
