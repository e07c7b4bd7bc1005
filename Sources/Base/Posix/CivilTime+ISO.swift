import Formats

extension CivilTime {
    /// Reads a date, then maybe a time, a fraction and an offset. Without an offset it is taken as UTC.
    package static func parse(iso text: String) -> Double? {
        text.withBytes { bytes in
            var reader = ISOReader(rest: bytes[...])
            guard let midnight = reader.date() else { return nil }
            if reader.rest.isEmpty { return midnight }
            guard let seconds = reader.timeOfDay(), let offset = reader.offset(), reader.rest.isEmpty else {
                return nil
            }
            return midnight + seconds - offset
        }
    }
}

private struct ISOReader {
    var rest: Slice<UnsafeBufferPointer<UInt8>>

    mutating func date() -> Double? {
        guard let year = number(digits: 4, in: 1970...2999), let month = number(digits: 2, after: "-", in: 1...12),
            let day = number(digits: 2, after: "-", in: 1...31)
        else { return nil }
        let first = Self.daysSinceEpoch(year: year, month: month)
        return first + day <= Self.daysSinceEpoch(year: year, month: month + 1) ? Double(first + day - 1) * 86_400 : nil
    }

    /// Days from 1970 to the first of the month. `timegm` would load the local time zone, which takes a twentieth of
    /// the time to draw a status line with holdings.
    private static func daysSinceEpoch(year: Int32, month: Int32) -> Int32 {
        // In years that start with March, the leap day comes last, and every five months have 153 days.
        // From 1 March of the year 0 to 1970 there are 719,468 days.
        let (years, months) = (year * 12 + month - 3).quotientAndRemainder(dividingBy: 12)
        return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 - 719_468
    }

    mutating func timeOfDay() -> Double? {
        guard let hour = number(digits: 2, after: "Tt ", in: 0...23),
            let minute = number(digits: 2, after: ":", in: 0...59)
        else { return nil }
        let minutes = Double(hour * 60 + minute)
        guard let next = rest.first, !"Zz+-".utf8.contains(next) else { return minutes * 60 }
        guard let second = number(digits: 2, after: ":", in: 0...60) else { return nil }
        let digits = take(".,") == nil ? rest.prefix(0) : rest.prefix { Unicode.Scalar($0).isASCIIDigit }
        rest = rest.dropFirst(digits.count)
        return minutes * 60 + Double(second) + (Double("0." + String(decoding: digits, as: UTF8.self)) ?? 0)
    }

    /// Seconds east of Greenwich.
    mutating func offset() -> Double? {
        if rest.isEmpty || take("Zz") != nil { return 0 }
        guard let sign = take("+-"), let hours = number(digits: 2, in: 0...23),
            let minutes = rest.isEmpty ? 0 : number(digits: 2, after: ":", in: 0...59)
        else { return nil }
        return Double((hours * 60 + minutes) * 60) * (sign == UInt8(ascii: "-") ? -1 : 1)
    }

    private mutating func take(_ choices: String) -> UInt8? {
        guard let next = rest.first, choices.withBytes({ $0.contains(next) }) else { return nil }
        return rest.popFirst()
    }

    private mutating func number(digits: Int, after separators: String = "", in range: ClosedRange<Int32>) -> Int32? {
        _ = take(separators)
        let field = rest.prefix(digits).prefix { Unicode.Scalar($0).isASCIIDigit }
        rest = rest.dropFirst(field.count)
        let value = field.reduce(0) { $0 * 10 + Int32($1 - 48) }
        return field.count == digits && range.contains(value) ? value : nil
    }
}
