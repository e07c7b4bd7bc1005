import Formats

/// A number as a person types it, in any country: `88.40`, `88,40`, `1,500.25`, `1.500,25` or `1'500`.
///
/// A single dot is always a decimal mark, so that a script means the same everywhere.
package struct TypedNumber: Sendable {
    package enum Fault: Error, Equatable {
        case notANumber
        case tooLarge(isNegative: Bool)
        /// The number's only mark may be a decimal mark or a group separator, as in `1,500`.
        case ambiguous(asDecimals: Amount, asGroups: Amount)
    }

    package let value: Amount
    /// What somebody who groups digits with dots may have meant by `1.500`.
    package let valueIfGrouped: Amount?

    package init(_ typed: String) throws(Fault) {
        let text = typed.trimmed
        let marks = text.unicodeScalars.filter { $0 == "." || $0 == "," }
        let asGroups = Self.ungrouped(text).flatMap(Amount.init)
        // The last mark is the decimal one, unless it is one of several of its kind.
        guard let mark = marks.last, marks.count(where: { $0 == mark }) == 1, let (whole, decimals) = text.cut(at: mark)
        else {
            value = try Self.amount(Self.ungrouped(text) ?? text)
            valueIfGrouped = nil
            return
        }
        value = try Self.amount((Self.ungrouped(whole) ?? whole) + "." + decimals)
        if mark == ",", let asGroups { throw .ambiguous(asDecimals: value, asGroups: asGroups) }
        valueIfGrouped = asGroups
    }

    /// Reads a number in one of the user's files. `advice` is for one with something attached, such as `$150`.
    package static func value(of text: String, advice: String) throws(Problem) -> Amount {
        // Plain numbers skip the search for marks.
        if let plain = Amount(text) { return plain }
        do { return try TypedNumber(text).value } catch {
            let isDecorated = error == .notANumber && text.unicodeScalars.contains(where: \.isASCIIDigit)
            throw Problem(error.cause(of: text) + (isDecorated ? "; " + advice : ""))
        }
    }

    /// The digits of a whole number that is grouped by one kind of mark, in threes or as in India. Otherwise nil.
    private static func ungrouped(_ text: String) -> String? {
        guard let mark = text.unicodeScalars.first(where: ".,'’ \u{A0}\u{202F}".unicodeScalars.contains) else {
            return nil
        }
        let sign = String(text.prefix(1).filter("+-".contains))
        let groups = String(text.dropFirst(sign.count)).parts(around: String(mark))
        guard groups.allSatisfy({ $0.unicodeScalars.allSatisfy(\.isASCIIDigit) }), let first = groups.first,
            (1...3).contains(first.count), !first.hasPrefix("0"), groups.last?.count == 3,
            groups.dropFirst().allSatisfy({ (2...3).contains($0.count) })
        else { return nil }
        return sign + groups.joined()
    }

    private static func amount(_ text: String) throws(Fault) -> Amount {
        if let amount = Amount(text) { return amount }
        // A number that is merely too large to hold is still a number.
        guard case .number = try? JSON(parsing: text), let size = Double(text), size.isFinite, abs(size) > 1 else {
            throw .notANumber
        }
        throw .tooLarge(isNegative: size < 0)
    }
}

extension TypedNumber.Fault {
    /// What is wrong with `text`, as it was typed.
    package func cause(of text: String) -> String {
        switch self {
        case .notANumber: text.isEmpty ? "it is missing" : "\(text.quoted) is not a number"
        case .tooLarge: "\(text.quoted) is too large"
        case .ambiguous(let small, let large): "\(text.quoted) is ambiguous; write \(large.text) or \(small.text)"
        }
    }
}

extension NumberStyle {
    /// Where dots group digits, the two things that the number in a text like `€80.000` may mean, each as that text in a
    /// form that has one reading. Otherwise nil.
    package func twoReadings(of text: String) -> [String]? {
        guard decimalMark != "." else { return nil }
        for digits in text.pieces(separatedBy: { !$0.isASCIIDigit && $0 != "." && $0 != "," }) {
            guard let number = try? TypedNumber(digits), let grouped = number.valueIfGrouped else { continue }
            // With three decimals it would have two readings again.
            let decimal = number.value.text + (number.value.exactDecimals == 3 ? "0" : "")
            let forms = [grouped.text, decimal.escaping { $0 == "." ? "," : nil }]
            return forms.map { text.parts(around: digits).joined(by: $0) }
        }
        return nil
    }

    /// For a form, which cannot ask: why `text` is not taken, if it has two readings.
    package func refusal(of text: String) -> String? {
        twoReadings(of: text).map { "\(text.quoted) is ambiguous; write " + $0.joined(by: " or ") }
    }

    /// For a file, which keeps its meaning in every locale: a warning for a reader whose decimal mark is not a dot, and who may have meant 1500 by `1.500`. Otherwise nil.
    package func doubt(about text: String) -> String? {
        guard decimalMark != ".", let number = try? TypedNumber(text), let other = number.valueIfGrouped else {
            return nil
        }
        let read = number.value.text.escaping { $0 == "." ? "," : nil }
        return "\(text.quoted) is read as \(read), since a dot is a decimal mark; for more, write \(other.text)"
    }
}
