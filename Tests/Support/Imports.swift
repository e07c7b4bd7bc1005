import Formats
import Import
import Money
import Posix
import Prices
import Store
import Views

func imported(_ text: String, columns typed: [Field: String] = [:]) throws -> ImportedFile {
    var columns = ColumnChoices()
    columns.typed = typed
    return try ImportedFile(Array(text.utf8), columns: columns)
}

/// A question about the columns counts as a refusal.
func importRefusal(of bytes: some Sequence<UInt8>) -> Problem? {
    do { _ = try ImportedFile(Array(bytes)) } catch {
        return (error as? Question).map { Problem($0.cause) } ?? error as? Problem
    }
    return nil
}

extension ImportedFile.Spelling {
    /// `A`, `isin:…`, `name`, or `A.NS|A.BO?A` for candidates and what to search for.
    var brief: String {
        if trust != .unsure, let first = symbols.first { return first.text }
        if symbols.isEmpty, stem == nil { return isin.map { "isin:" + $0 } ?? "name" }
        return symbols.map(\.text).joined(separator: "|") + "?" + (stem ?? "")
    }
}

extension ImportedFile {
    /// Each item's spelling, shares and total cost, as far as it has them.
    var brief: [String] {
        items.map {
            [$0.spelling.brief, $0.shares?.text, $0.cost?.total.text].compactMap(\.self).joined(separator: " ")
        }
    }

    var briefCash: [String] { cash.map { "\($0.line): \($0.amount.text) \($0.currency?.code ?? "?")" } }
    var reasons: [String] { skipped.map { "\($0.line ?? 0): \($0.cause)" } }
}

extension Rig {
    /// The lines of the holdings file, without today's date and with single spaces.
    var undatedRows: [String] {
        text(of: Sandbox.holdings).pieces { $0 == "\n" }.map { $0.words.filter { $0 != "2026-10-05" }.joined(by: " ") }
    }
}

/// A made-up listing that an import can find.
struct Security: Sendable {
    let symbol: String
    let price: Double
    let currency: String
    let name: String
    let isin: String?
    let type: String

    init(
        _ symbol: String, _ price: Double, _ currency: String, _ name: String, isin: String? = nil,
        type: String = "EQUITY"
    ) {
        self.type = type
        self.symbol = symbol
        self.price = price
        self.currency = currency
        self.name = name
        self.isin = isin
    }

    static let dollarsFor: [String: Double] = [
        "USD": 1, "EUR": 1.16, "GBP": 1.33, "CAD": 0.72, "AUD": 0.66, "CHF": 1.25, "SEK": 0.105, "NOK": 0.1,
        "DKK": 0.155, "INR": 0.011, "BRL": 0.18,
    ]

    /// A market in which many letters stand for several companies.
    static let all: [Security] = [
        Security("AAPL", 260, "USD", "Apple Inc.", isin: "US0378331005"),
        Security("KO", 70, "USD", "The Coca-Cola Company", isin: "US1912161007"),
        Security("TSLA", 430, "USD", "Tesla, Inc."), Security("PRU", 105, "USD", "Prudential Financial, Inc."),
        Security("PRU.L", 1100, "GBp", "Prudential plc", isin: "GB0007099541"),
        Security("LLOY.L", 95, "GBp", "Lloyds Banking Group plc", isin: "GB0008706128"),
        Security("BP", 36, "USD", "BP p.l.c."), Security("BP.L", 450, "GBp", "BP p.l.c.", isin: "GB0007980591"),
        Security("TSCO", 55, "USD", "Tractor Supply Company"),
        Security("TSCO.L", 440, "GBp", "Tesco PLC", isin: "GB00BLGZ9862"),
        Security("BTC", 28, "USD", "Grayscale Bitcoin Mini Trust ETF"),
        Security("BTC-USD", 62826, "USD", "Bitcoin USD"),
        Security("BTC-CAD", 87258, "CAD", "Bitcoin CAD"),
        Security("DE0001102580.SG", 99.732, "EUR", "Bundesrep.Deutschland Anl.v.2022", isin: "DE0001102580"),
        Security("SAP", 243.6, "USD", "SAP SE"), Security("SAP.DE", 210, "EUR", "SAP SE", isin: "DE0007164600"),
        Security("SAP.TO", 33, "CAD", "Saputo Inc.", isin: "CA8029121057"),
        Security("DTE", 135, "USD", "DTE Energy Company"),
        Security("DTE.DE", 28, "EUR", "Deutsche Telekom AG", isin: "DE0005557508"),
        Security("SAN.PA", 85, "EUR", "Sanofi", isin: "FR0000120578"),
        Security("SAN.MC", 8.5, "EUR", "Banco Santander, S.A.", isin: "ES0113900J37"),
        Security("MC", 68, "USD", "Moelis & Company"),
        Security("MC.PA", 620, "EUR", "LVMH Moët Hennessy - Louis Vuitton", isin: "FR0000121014"),
        Security("TLS", 5.1, "USD", "Telos Corporation"),
        Security("TLS.AX", 4.9, "AUD", "Telstra Group Limited", isin: "AU000000TLS2"),
        Security("CSL", 330, "USD", "Carlisle Companies"),
        Security("CSL.AX", 180, "AUD", "CSL Limited", isin: "AU000000CSL8"),
        Security("NDQ.AX", 59, "AUD", "BetaShares NASDAQ 100 ETF"),
        Security("VOLV-B.ST", 270, "SEK", "AB Volvo (publ)", isin: "SE0000115446"),
        Security("EQNR", 24, "USD", "Equinor ASA"),
        Security("EQNR.OL", 240, "NOK", "Equinor ASA", isin: "NO0010096985"),
        Security("NOVO-B.CO", 330, "DKK", "Novo Nordisk A/S", isin: "DK0062498333"),
        Security("NOKIA.HE", 5.5, "EUR", "Nokia Oyj", isin: "FI0009000681"),
        Security("PETR4.SA", 31, "BRL", "Petróleo Brasileiro S.A. - Petrobras", isin: "BRPETRACNPR6"),
        Security("QQQ270115C00295000", 12.5, "USD", "QQQ Jan 2027 295.000 call", type: "OPTION"),
        Security("INFY", 16.5, "USD", "Infosys Limited"),
        Security("INFY.NS", 1500, "INR", "Infosys Limited", isin: "INE009A01021"),
    ]

    /// Answers requests for prices and rates, and searches by ISIN, by symbol or by the first word of a name.
    static func handler(
        for securities: [Security], dollarsFor rates: [String: Double] = dollarsFor, clock: Clock = .system
    ) -> Server.Handler {
        var market = Market([:])
        market.clock = clock
        for (code, dollars) in rates {
            market.listings[code + "USD=X"] = .init(price: "\(dollars)", close: "\(dollars)", type: "CURRENCY")
        }
        for security in securities {
            market.listings[security.symbol] = Market.Listing(
                price: "\(security.price)", close: "\(security.price)", currency: security.currency,
                type: security.type,
                meta: #""longName":"\#(security.name)""#)
        }
        return { [market] request in
            guard request.path.hasSuffix("search") else { return market.reply(to: request) }
            let query = (request["q"] ?? "").uppercased()
            let hits = securities.filter {
                $0.isin == query || $0.symbol.hasPrefix(query)
                    || $0.name.uppercased().words.contains(query.words.first ?? "")
            }
            return .ok(#"{"quotes":[\#(hits.map { #"{"symbol":"\#($0.symbol)"}"# }.joined(by: ","))]}"#)
        }
    }
}

extension Rig {
    func serve(_ securities: [Security] = Security.all, dollarsFor rates: [String: Double] = Security.dollarsFor) {
        respond(Security.handler(for: securities, dollarsFor: rates, clock: clock))
    }

    /// One that has no favorites, and whose market is `Security.all`.
    static func importing() throws -> Rig {
        let rig = try Rig(favorites: "")
        rig.serve()
        return rig
    }

    /// The lots of the holdings file, without their comments.
    var lots: [String] {
        undatedRows.filter { !$0.hasPrefix("[") }.map(\.withoutComment.content.trimmed).filter { !$0.isEmpty }
    }
}

extension Sandbox.Result {
    /// The arguments of each command that the errors advise, as a real shell splits them.
    var advisedCommands: [[String]] {
        get throws {
            try errors.pieces { $0 == "\n" }.filter { $0.hasPrefix("  tickline ") }.map { line in
                let words = try Sandbox().shell("tickline() { printf '%s\\n' \"$@\"; };" + line).output
                return Array(words.parts(around: "\n").dropLast())
            }
        }
    }
}
