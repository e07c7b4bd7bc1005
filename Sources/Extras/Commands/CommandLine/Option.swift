import Formats
import Hosts
import Import
import Line
import Prices
import Providers

/// Every flag. A command lists those that it takes.
enum Option: String, CaseIterable, Sendable {
    case host = "for"
    case symbols, group, format, width, rotate, follow, with, ascii, locale, json, stop, live
    case range, sma, more, open, share, window, clicked, price, account, cost, currency, column, skip
    case listing = "as"
    case volumeByPrice = "volume-by-price"
    case dryRun = "dry-run"
    case demo, help, version

    var flag: String { "--" + rawValue }

    /// Nil for a flag that takes no value.
    var valueName: String? {
        switch self {
        case .host: "HOST"
        case .symbols: "A,B"
        case .group, .account: "NAME"
        case .format: "TEMPLATE"
        case .with: "COMMAND"
        case .locale: "L"
        case .range: "RANGE"
        case .volumeByPrice: "on|off"
        case .clicked: "TOKEN"
        case .price, .cost: "PRICE"
        case .currency: "CODE"
        case .listing: "TEXT=SYMBOL"
        case .column: "FIELD=HEADING"
        case .skip: "LINES"
        case .width, .sma, .open, .share: "N"
        case .rotate, .follow, .ascii, .json, .stop, .live, .more, .window, .dryRun, .demo, .help, .version: nil
        }
    }

    var summary: String {
        switch self {
        case .host: Self.choices(Host.all.map(\.name))
        case .symbols: "these symbols instead of the favorites"
        case .group: "this group of the favorites"
        case .format: "full, brief, compact, or a template such as '{label} {price}{state}'"
        case .width: "fit in N terminal cells"
        case .rotate: "with the setting rotateSeconds, show the bars' page and not the first"
        case .follow: "keep running, and print a line whenever it changes"
        case .with: "for i3bar: run this status program, and show its line after ours"
        case .ascii: "use only ASCII characters"
        case .locale: "write numbers as in this locale, such as de_DE"
        case .json: "print JSON"
        case .stop: "end the background refresher"
        case .live: "ask each provider and the stream now, and say what came back"
        case .range: Self.choices(ChartRange.allCases.map(\.rawValue))
        case .sma: "a moving average over N points; 0 for none"
        case .volumeByPrice: "bars of the volume traded in each price band"
        case .more: "the whole description"
        case .open: "open story N in the browser"
        case .share: "open a post on X about story N"
        case .window: "open in a terminal window, or close the one that is open"
        case .clicked: "open on the ticker that a bar reports as clicked"
        case .price: "trade at this price, in the listing's own unit"
        case .account: "this account of the holdings"
        case .cost: "what one share cost, in the listing's own unit or as '6.12 GBP'"
        case .currency: "the currency of costs and cash, where the file names none"
        case .listing:
            "the listing that the file means by TEXT, or none, each, hundredth, cash or skip; may be repeated"
        case .column: "the column, by heading or number, that holds FIELD: " + Self.fields.joined(by: ", ")
        case .skip: "leave out a table's rows on these lines, such as 7,12-20"
        case .dryRun: "show what would happen, and change nothing"
        case .demo: "use a simulated market, and save nothing"
        case .help: "show this help"
        case .version: "show the version"
        }
    }

    static var fields: [String] { ColumnChoices.fields.map(\.rawValue) }

    /// "a (the default), b or c".
    private static func choices(_ names: [String]) -> String {
        let others = names.dropFirst().dropLast().map { ", " + $0 }.joined()
        return "\(names.first ?? "") (the default)\(others) or \(names.last ?? "")"
    }

    var completion: Command.Completion {
        switch self {
        case .host: .words { Host.all.map(\.name) }
        case .symbols: .favorites
        case .group: .groups
        case .account: .accounts
        case .format: .words { Template.names }
        case .range: .words { ChartRange.allCases.map(\.rawValue) }
        case .volumeByPrice: .words { ["on", "off"] }
        case .column: .words { Self.fields.map { $0 + "=" } }
        default: .nothing
        }
    }
}
