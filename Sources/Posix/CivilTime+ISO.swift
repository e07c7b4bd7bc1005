import Formats

#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

extension CivilTime {
    /// Reads a date, then maybe a time, a fraction and an offset. Without an offset it is taken as UTC.
    package static func parse(iso text: String) -> Double? {
        var reader = ISOReader(rest: Array(text.utf8)[...])
        guard let midnight = reader.date() else { return nil }
        if reader.rest.isEmpty { return midnight }
        guard let seconds = reader.timeOfDay(), let offset = reader.offset(), reader.rest.isEmpty else { return nil }
        return midnight + seconds - offset
    }
}

private struct ISOReader {
    var rest: ArraySlice<UInt8>

    mutating func date() -> Double? {
        guard let year = number(digits: 4, in: 1970...2999), let month = number(digits: 2, after: "-", in: 1...12),
            let day = number(digits: 2, after: "-", in: 1...31)
        else { return nil }
        var parts = tm()
        parts.tm_year = year - 1900
        parts.tm_mon = month - 1
        parts.tm_mday = day
        let midnight = timegm(&parts)
        // The C library turns 31 February into a day in March.
        return parts.tm_mday == day ? Double(midnight) : nil
    }

    mutating func timeOfDay() -> Double? {
        guard let hour = number(digits: 2, after: "Tt ", in: 0...23),
            let minute = number(digits: 2, after: ":", in: 0...59)
        else { return nil }
        let minutes = Double(hour * 60 + minute)
        guard let next = rest.first, !"Zz+-".utf8.contains(next) else { return minutes * 60 }
        guard let second = number(digits: 2, after: ":", in: 0...60) else { return nil }
        let digits = take(".,") == nil ? [] : rest.prefix { Unicode.Scalar($0).isASCIIDigit }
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
        rest.first.map(choices.utf8.contains) == true ? rest.popFirst() : nil
    }

    private mutating func number(digits: Int, after separators: String = "", in range: ClosedRange<Int32>) -> Int32? {
        _ = take(separators)
        let field = rest.prefix(digits).prefix { Unicode.Scalar($0).isASCIIDigit }
        rest = rest.dropFirst(field.count)
        let value = field.reduce(0) { $0 * 10 + Int32($1 - 48) }
        return field.count == digits && range.contains(value) ? value : nil
    }
}
