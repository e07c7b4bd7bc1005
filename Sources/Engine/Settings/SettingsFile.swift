import Formats
import Line
import Prices
import Providers
import Spans
import Store

/// Reads `config.jsonc`, which tickline never writes.
package struct SettingsFile {
    package internal(set) var settings: Settings = Settings()
    package private(set) var warnings: [FileFault] = []
    /// Set if the file is broken, in which case `settings` are the defaults.
    package private(set) var fault: FileFault?
    private let file: StoredFile

    package static func file(in home: Home) -> StoredFile { home.file("config.jsonc", in: .config) }

    package init(home: Home) {
        file = Self.file(in: home)
        do throws(FileFault) {
            guard let bytes = try file.contents() else { return }
            let document: JSON
            do { document = try JSON(parsing: TextFile(bytes).text, dialect: .relaxed) } catch {
                throw file.fault(line: error.line, error.cause)
            }
            try read(JSON.Member("the settings", document, line: 1), providerNames: { Catalog.standard.priceNames })
        } catch {
            (settings, fault) = (Settings(), error)
        }
    }

    private mutating func read(_ root: JSON.Member, providerNames: () -> [String]) throws(FileFault) {
        let known = [
            "theme", "colors", "arrows", "format", "separator", "animate", "priceTag", "locale", "interval",
            "highlightSeconds", "rollSeconds", "rotateSeconds", "extendedHours", "providers", "quotas", "userAgent",
            "symbols",
        ]
        let members = try members(of: root, known: known)
        // The theme comes first wherever it stands, since colours and arrows adjust it.
        for member in members where member.key == "theme" {
            let name = try text(member)
            guard let theme = Theme(name: name.trimmed) else {
                throw fault(member, Spelling.unknown("theme", name, among: Theme.names))
            }
            settings.theme = theme
        }
        for member in members {
            switch member.key {
            case "colors": try readColors(member)
            case "arrows": try readArrows(member)
            case "format":
                let pattern = try text(member)
                do { settings.format = try Template(pattern) } catch { throw fault(member, error.message) }
            case "separator": settings.separator = try text(member)
            case "animate": settings.animate = try flag(member)
            case "priceTag": settings.priceTag = try flag(member)
            case "locale": settings.locale = try text(member)
            case "interval": settings.interval = try seconds(member, from: 1)
            case "highlightSeconds": settings.highlightSeconds = try seconds(member, from: 0)
            case "rollSeconds": settings.rollSeconds = try seconds(member, from: 0, to: 10)
            case "rotateSeconds":
                let period = try seconds(member, from: 0)
                settings.rotateSeconds = period == 0 ? 0 : max(period, 0.1)
            case "extendedHours": settings.extendedHours = try flag(member)
            case "providers": try readProviders(member, known: providerNames())
            case "quotas":
                for quota in try self.members(of: member, known: providerNames() + ["newsapi"]) {
                    settings.quotas.append((quota.key, try whole(quota, from: 1, to: 100_000_000)))
                }
            case "userAgent": settings.userAgent = try text(member)
            case "symbols": try readSymbols(member)
            default: break
            }
        }
    }

    private mutating func readColors(_ colors: JSON.Member) throws(FileFault) {
        for member in try members(of: colors, known: ["up", "down", "muted", "base"]) {
            guard let color = Color(try text(member).trimmed) else {
                throw wrongValue(member, "#rrggbb or one of " + Color.names.joined(separator: ", "))
            }
            switch member.key {
            case "up": settings.theme.up = color
            case "down": settings.theme.down = color
            case "muted": settings.theme.muted = color
            default: settings.theme.base = color
            }
        }
    }

    private mutating func readArrows(_ arrows: JSON.Member) throws(FileFault) {
        for member in try members(of: arrows, known: ["up", "down"]) {
            let arrow = try text(member)
            if member.key == "up" { settings.theme.upArrow = arrow } else { settings.theme.downArrow = arrow }
        }
    }

    private mutating func readProviders(_ member: JSON.Member, known: [String]) throws(FileFault) {
        guard let list = member.value.array else { throw wrongValue(member, #"a list, like ["yahoo", "cnbc"]"#) }
        settings.providers = []
        for item in list {
            guard let name = known.first(where: { $0.equalsIgnoringCase(item.string ?? "") }) else {
                throw fault(member, Spelling.unknown("provider", item.string ?? item.text, among: known))
            }
            if !settings.providers.contains(name) { settings.providers.append(name) }
        }
    }

    private mutating func readSymbols(_ symbols: JSON.Member) throws(FileFault) {
        guard symbols.value.isObject else { throw wrongValue(symbols, "an object") }
        for entry in symbols.value.members {
            guard let symbol = Symbol(entry.key.trimmed) else {
                warnings.append(fault(entry, "\(entry.key.quoted) is ignored: \(Symbol.rule)"))
                continue
            }
            var own = Settings.ForSymbol()
            for member in try members(of: entry, known: ["label", "decimals", "pin"]) {
                switch member.key {
                case "label": own.label = try text(member)
                case "decimals": own.decimals = try whole(member, from: 0, to: Amount.maximumDecimals)
                default: own.isPinned = try flag(member)
                }
            }
            settings.symbols.append((symbol, own))
        }
    }

    /// The object's members that are known and not null, with their keys spelled our way. The rest are warned of.
    private mutating func members(of object: JSON.Member, known: [String]) throws(FileFault) -> [JSON.Member] {
        guard object.value.isObject else { throw wrongValue(object, "an object") }
        var members: [JSON.Member] = []
        for member in object.value.members {
            guard let key = known.first(where: member.key.equalsIgnoringCase) else {
                let hint = Spelling.hint(for: member.key, among: known)
                warnings.append(fault(member, "unknown setting \(member.key.quoted)\(hint)"))
                continue
            }
            if let first = members.first(where: { $0.key == key }) {
                warnings.append(fault(member, "'\(key)' is also set on line \(first.line); this one wins"))
            }
            if !member.value.isNull { members.append(JSON.Member(key, member.value, line: member.line)) }
        }
        return members
    }

    private func text(_ member: JSON.Member) throws(FileFault) -> String {
        guard let text = member.value.string, text.unicodeScalars.count <= Limits.textLength else {
            throw wrongValue(member, "text in quotes, of at most \(Limits.textLength) characters")
        }
        return text.printable
    }

    private func flag(_ member: JSON.Member) throws(FileFault) -> Bool {
        guard let flag = member.value.bool else { throw wrongValue(member, "true or false") }
        return flag
    }

    private func seconds(_ member: JSON.Member, from low: Int, to high: Int = 86_400) throws(FileFault) -> Double {
        guard let value = member.value.double, value >= Double(low), value <= Double(high) else {
            throw wrongValue(member, "a number of seconds from \(low) to \(high)")
        }
        return value
    }

    private func whole(_ member: JSON.Member, from low: Int, to high: Int) throws(FileFault) -> Int {
        guard let value = member.value.integer, value >= low, value <= high else {
            throw wrongValue(member, "a whole number from \(low) to \(high)")
        }
        return value
    }

    private func wrongValue(_ member: JSON.Member, _ wanted: String) -> FileFault {
        fault(member, "\(member.key.quoted) must be \(wanted), not \(member.value.text.quoted)")
    }

    private func fault(_ member: JSON.Member, _ cause: String) -> FileFault { file.fault(line: member.line, cause) }
}
