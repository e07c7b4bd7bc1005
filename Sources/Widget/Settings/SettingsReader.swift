import Formats
import Line
import Prices
import Spans

/// One object of the settings file, from which `Settings.init` takes values by name and type.
///
/// A value that is absent, null or wrong comes out as nil. What was wrong is collected in `faults` and `warnings`.
final class SettingsReader {
    private let members: [JSON.Member]
    private var knownNames: [String] = []
    private var children: [SettingsReader] = []
    private var ownFaults: [Problem] = []
    private var ownWarnings: [Problem] = []

    init(_ members: [JSON.Member] = []) { self.members = members }

    var faults: [Problem] { ownFaults + children.flatMap { $0.faults } }

    /// Ask only after every setting has been read, since any name not asked for by then is reported as unknown.
    var warnings: [Problem] {
        var warnings = ownWarnings
        for member in members where !knownNames.contains(where: member.key.equalsIgnoringCase) {
            let hint = Spelling.hint(for: member.key, among: knownNames)
            warnings.append(Problem(line: member.line, "unknown setting \(member.key.quoted)\(hint)"))
        }
        return warnings + children.flatMap { $0.warnings }
    }

    func warn(about name: String, _ text: String) { ownWarnings.append(Problem(line: member(name)?.line, text)) }

    func flag(_ name: String) -> Bool? {
        guard let member = member(name) else { return nil }
        return member.value.bool ?? refuse(member, wanting: "true or false")
    }

    func text(_ name: String) -> String? { member(name).flatMap(text(of:)) }

    /// A shell command, which is taken exactly as it is written.
    func command(_ name: String) -> String? {
        guard let member = member(name) else { return nil }
        guard let text = member.value.string, text.utf8.count <= Limits.commandBytes, !text.utf8.contains(0) else {
            return refuse(member, wanting: "a shell command in quotes, of at most \(Limits.commandBytes) bytes")
        }
        return text.trimmed.isEmpty ? nil : text
    }

    func seconds(_ name: String, from low: Double, to high: Int = 86_400) -> Double? {
        guard let member = member(name) else { return nil }
        if let value = member.value.double, value >= low, value <= Double(high) { return value }
        let least = low == low.rounded() ? String(Int(low)) : String(low)
        return refuse(member, wanting: "a number of seconds from \(least) to \(high)")
    }

    func whole(_ name: String, from low: Int, to high: Int) -> Int? {
        guard let member = member(name) else { return nil }
        if let value = member.value.integer, value >= low, value <= high { return value }
        return refuse(member, wanting: "a whole number from \(low) to \(high)")
    }

    func color(_ name: String) -> Color? {
        guard let member = member(name), let text = text(of: member) else { return nil }
        return Color(text.trimmed) ?? refuse(member, wanting: "#rrggbb or one of " + Color.names.joined(by: ", "))
    }

    /// A currency's major unit, so `GBp` gives pounds: totals are never kept in pence.
    func currency(_ name: String) -> Currency? {
        guard let member = member(name), let text = text(of: member) else { return nil }
        return Currency.typed(text.trimmed)?.major ?? refuse(member, wanting: "a code of three letters, like EUR")
    }

    func template(_ name: String) -> Template? {
        guard let member = member(name), let text = text(of: member) else { return nil }
        do { return try Template(text) } catch { return fail(member, error.description) }
    }

    func choice(_ name: String, among known: [String]) -> String? {
        guard let member = member(name), let text = text(of: member) else { return nil }
        return known.first(where: text.trimmed.equalsIgnoringCase)
            ?? fail(member, Spelling.unknown(name, text, among: known))
    }

    /// A list of choices, in the file's order and without repeats. `known` is evaluated only if the file has the
    /// setting.
    func list(_ name: String, of noun: String, among known: @autoclosure () -> [String]) -> [String]? {
        guard let member = member(name) else { return nil }
        let known = known()
        guard let items = member.value.array else {
            return refuse(
                member, wanting: "a list, like [" + known.prefix(2).map { "\"\($0)\"" }.joined(by: ", ") + "]")
        }
        var chosen: [String] = []
        for item in items {
            let typed = item.string ?? item.text
            guard let choice = known.first(where: typed.equalsIgnoringCase) else {
                return fail(member, Spelling.unknown(noun, typed, among: known))
            }
            if !chosen.contains(choice) { chosen.append(choice) }
        }
        return chosen
    }

    func object(_ name: String) -> SettingsReader? { member(name).flatMap(reader(of:)) }

    /// An object whose keys are symbols, and whose values are objects.
    func forEachSymbol(in name: String, _ read: (Symbol, SettingsReader) -> Void) {
        guard let member = member(name) else { return }
        for entry in members(of: member) ?? [] {
            guard let symbol = Symbol(entry.key.trimmed) else {
                ownWarnings.append(Problem(line: entry.line, "\(entry.key.quoted) is ignored: \(Symbol.rule)"))
                continue
            }
            // Null puts back the defaults, as for any other setting.
            if let object = entry.value.isNull ? SettingsReader() : reader(of: entry) { read(symbol, object) }
        }
    }

    /// The last member of that name in any letter case, under our spelling. An object that is given twice has the
    /// members of both.
    private func member(_ name: String) -> JSON.Member? {
        knownNames.append(name)
        var value = JSON.null
        var line: Int?
        for member in members where member.key.equalsIgnoringCase(name) {
            if let line {
                ownWarnings.append(
                    Problem(line: member.line, "'\(name)' is also set on line \(line); this one wins"))
            }
            value = value.isObject && member.value.isObject ? value.merging(member.value) : member.value
            line = member.line
        }
        guard let line, !value.isNull else { return nil }
        return JSON.Member(name, value, line: line)
    }

    private func text(of member: JSON.Member) -> String? {
        if let text = member.value.string, text.unicodeScalars.count <= Limits.textLength { return text.printable }
        return refuse(member, wanting: "text in quotes, of at most \(Limits.textLength) characters")
    }

    private func members(of member: JSON.Member) -> [JSON.Member]? {
        member.value.isObject ? member.value.members : refuse(member, wanting: "an object")
    }

    func reader(of member: JSON.Member) -> SettingsReader? {
        guard let members = members(of: member) else { return nil }
        let child = SettingsReader(members)
        children.append(child)
        return child
    }

    private func refuse<Value>(_ member: JSON.Member, wanting wanted: String) -> Value? {
        fail(member, "\(member.key.quoted) must be \(wanted), not \(member.value.text.quoted)")
    }

    private func fail<Value>(_ member: JSON.Member, _ cause: String) -> Value? {
        ownFaults.append(Problem(line: member.line, cause))
        return nil
    }
}
