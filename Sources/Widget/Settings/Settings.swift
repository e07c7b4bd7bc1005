import Formats
import Line
import Posix
import Prices
import Providers
import Spans

/// What `config.jsonc` says. Where a setting is nil, the code that uses it picks the default.
package struct Settings: Sendable {
    package let theme: Theme
    package private(set) var format: Template?
    package let separator: String
    package let sort: Order
    package let hideClosed: Bool
    package let animate: Bool
    package let priceTag: Bool
    package let locale: String?
    /// The currency that holdings are added up in, and that prices are converted to.
    package var currency: Currency?
    private let convert: Bool
    package var interval: Double?
    /// The least time between two publications from the stream.
    package let tickSeconds: Double
    package var highlightSeconds: Double?
    package let rollSeconds: Double
    package let rotateSeconds: Double?
    package let extendedHours: Bool
    package var providers: [String]
    /// Requests allowed by a paid plan, by provider.
    package let quotas: [(provider: String, requests: Int)]
    package let userAgent: String?
    /// A shell command.
    package let onAlert: String?
    private let stream: Bool?
    private var symbols: [ForSymbol] = []

    /// The one list of settings, with each name, type, limit and default. Any other name in the file gets a warning.
    init(_ file: SettingsReader) {
        theme = Theme(file)
        format = file.template("format")
        separator = file.text("separator") ?? "  "
        sort = file.choice("sort", among: ["listed", "movers"]).flatMap(Order.init) ?? .listed
        hideClosed = file.flag("hideClosed") ?? false
        animate = file.flag("animate") ?? true
        priceTag = file.flag("priceTag") ?? false
        locale = file.text("locale")
        currency = file.currency("currency")
        convert = file.flag("convert") ?? false
        interval = file.seconds("interval", from: 1)
        tickSeconds = file.seconds("tickSeconds", from: 0.5, to: 60) ?? 3
        highlightSeconds = file.seconds("highlightSeconds", from: 0)
        rollSeconds = file.seconds("rollSeconds", from: 0, to: 10) ?? 0.25
        rotateSeconds = file.seconds("rotateSeconds", from: 0).map { $0 == 0 ? 0 : max($0, 0.1) }
        extendedHours = file.flag("extendedHours") ?? true
        providers = file.list("providers", of: "provider", among: Catalog.standard.priceNames) ?? ["yahoo", "cnbc"]
        quotas = file.object("quotas").map(Self.quotas(in:)) ?? []
        userAgent = file.text("userAgent")
        stream = file.flag("stream")
        onAlert = file.command("onAlert")
        // An editor reads this one.
        _ = file.text("$schema")
        file.forEachSymbol(in: "symbols") { symbols.append(ForSymbol($0, $1)) }
        if currency == nil, wantsConversion {
            file.warn(
                about: convert ? "convert" : "symbols",
                "'convert' does nothing until you set 'currency', such as \"EUR\"")
        }
    }

    private static func quotas(in object: SettingsReader) -> [(provider: String, requests: Int)] {
        Catalog.standard.names.compactMap { name in object.whole(name, from: 1, to: 100_000_000).map { (name, $0) } }
    }

    package struct ForSymbol: Equatable, Sendable {
        package let symbol: Symbol
        package var label: String?
        package var decimals: Int?
        package var format: Template?
        package var isPinned: Bool = false
        fileprivate var convert: Bool?
    }

    /// The defaults.
    package init() { self.init(SettingsReader()) }

    package subscript(symbol: Symbol) -> ForSymbol {
        symbols.lastIndex { $0.symbol == symbol }.map { symbols[$0] } ?? ForSymbol(symbol: symbol)
    }

    /// Why these settings want no stream; nil if they want one. A stream would override a chosen `interval` or first
    /// provider, so with either it must be asked for.
    package var reasonNotToStream: String? {
        if stream == false { return "'stream' is false in the settings" }
        guard providers.contains(YahooStream.source) else { return "Yahoo is not among the providers" }
        guard stream == nil else { return nil }
        if interval != nil { return "'interval' is set, and 'stream' is not" }
        return providers.first == YahooStream.source ? nil : "Yahoo is not the first provider, and 'stream' is not set"
    }

    /// The locale is the chosen one, or else that of the settings, or else that of the environment.
    package func numberStyle(locale chosen: String? = nil, in environment: Environment) -> NumberStyle {
        NumberStyle(
            locale: chosen ?? locale ?? environment["LC_ALL"] ?? environment["LC_MONETARY"] ?? environment["LANG"] ?? ""
        )
    }

    /// The style for a host that can show every glyph and animation. `locale` and `isASCII` come from the `--locale`
    /// and `--ascii` flags.
    package func tickerStyle(locale: String?, isASCII: Bool, in environment: Environment) -> TickerStyle {
        let ofTerminal = environment["LC_ALL"] ?? environment["LC_CTYPE"] ?? environment["LANG"]
        let isNarrow = Self.isEastAsian(locale ?? self.locale) || Self.isEastAsian(ofTerminal)
        var numbers = numberStyle(locale: locale, in: environment)
        numbers.isNarrow = isNarrow
        return TickerStyle(
            numbers: isASCII ? numbers.ascii : numbers, glyphs: Glyphs(ascii: isASCII, narrow: isNarrow, theme: theme),
            motion: Motion(highlightSeconds: highlightSeconds ?? Motion.usualHighlightSeconds))
    }

    private static func isEastAsian(_ locale: String?) -> Bool {
        let language = locale?.pieces { !$0.isASCIILetter }.first
        return ["zh", "ja", "ko"].contains { language?.equalsIgnoringCase($0) == true }
    }

    /// Whether any symbol is to be shown in the user's currency.
    package var wantsConversion: Bool { convert || symbols.contains { $0.convert == true } }

    /// The currency that the line shows the symbol's price in. Nil for the listing's own.
    package func currency(toShow symbol: Symbol) -> Currency? { self[symbol].convert ?? convert ? currency : nil }

    /// Whether any format has a field about a position, such as `{value}`.
    package var showsPositions: Bool {
        format?.showsPositions == true || symbols.contains { $0.format?.showsPositions == true }
    }

    /// The periods that any format names.
    package var periods: [Period] { (format?.periods ?? []) + symbols.flatMap { $0.format?.periods ?? [] } }

    /// The periods that the symbol's format names.
    package func periods(of symbol: Symbol) -> [Period] { (self[symbol].format ?? format)?.periods ?? [] }

    /// These settings with one format for every symbol, as `--format` asks.
    package func forcing(format: Template?) -> Settings {
        guard let format else { return self }
        var settings = self
        settings.format = format
        for index in symbols.indices { settings.symbols[index].format = nil }
        return settings
    }

    package func ticker(_ symbol: Symbol, entry: CacheEntry?, at now: Double) -> Ticker {
        let own = self[symbol]
        return own.placing(
            Ticker(
                symbol, entry: entry, at: now, label: own.label, decimals: own.decimals, extendedHours: extendedHours))
    }

    package func ticker(of total: Total, at now: Double) -> Ticker {
        let own = self[total.symbol]
        return own.placing(Ticker(total, at: now, label: own.label, decimals: own.decimals))
    }
}

extension Settings.ForSymbol {
    fileprivate init(_ symbol: Symbol, _ object: SettingsReader) {
        self.symbol = symbol
        label = object.text("label")
        decimals = object.whole("decimals", from: 0, to: Amount.maximumDecimals)
        format = object.template("format")
        convert = object.flag("convert")
        isPinned = object.flag("pin") ?? isPinned
    }

    fileprivate func placing(_ ticker: consuming Ticker) -> Ticker {
        ticker.isPinned = isPinned
        ticker.template = format
        return ticker
    }
}

extension Theme {
    /// The named theme, with the colours and arrows that adjust it.
    fileprivate init(_ file: SettingsReader) {
        self = file.choice("theme", among: Theme.names).flatMap(Theme.init(name:)) ?? Theme()
        if let colors = file.object("colors") {
            up = colors.color("up") ?? up
            down = colors.color("down") ?? down
            muted = colors.color("muted") ?? muted
            base = colors.color("base") ?? base
        }
        if let arrows = file.object("arrows") {
            upArrow = arrows.text("up")
            downArrow = arrows.text("down")
        }
    }
}
