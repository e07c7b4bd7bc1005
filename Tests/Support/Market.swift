import Formats
import Foundation
import Posix

/// Made-up replies in each service's shape.
struct Market: Sendable {
    struct Listing: Sendable {
        var price: String
        var close = "100"
        var currency = "USD"
        var type = "EQUITY"
        var time: Double?
        /// More keys for Yahoo's `meta`, which win over the others.
        var meta = ""
    }

    var listings: [String: Listing]
    var clock = Clock.system

    init(_ prices: [String: String]) { listings = prices.mapValues { Listing(price: $0) } }

    var handler: Server.Handler { { reply(to: $0) } }

    func reply(to request: Server.Request) -> Server.Response {
        let known = request.symbols.map { $0.uppercased().replacing("/", with: "-") }.filter { listings[$0] != nil }
        func rows(_ row: (String, Listing) -> String) -> String {
            known.compactMap { name in listings[name].map { row(name, $0) } }.joined(by: ",")
        }
        if request.path.hasSuffix("/spark") {
            if known.isEmpty { return .reply(404, #"{"spark":{"result":null,"error":{"code":"Not Found"}}}"#) }
            return .ok(#"{"spark":{"result":[\#(rows { #"{"symbol":"\#($0)","response":[\#(chart($0, $1))]}"# })]}}"#)
        }
        if request.path.contains("/chart/"),
            let name = request.path.pieces(separatedBy: { $0 == "/" }).last?.removingPercentEncoding
        {
            guard let listing = listings[name] else { return .reply(404, #"{"chart":{"error":{"code":"Not Found"}}}"#) }
            return .ok(#"{"chart":{"result":[\#(chart(name, listing))]}}"#)
        }
        if request.path.contains("cnbc") {
            return .ok(#"{"FormattedQuoteResult":{"FormattedQuote":[\#(rows(cnbc))]}}"#)
        }
        if request.path.contains("alpaca") {
            return .ok(request.path.contains("crypto") ? #"{"snapshots":{\#(rows(alpaca))}}"# : "{\(rows(alpaca))}")
        }
        if request.path.contains("tiingo") { return .ok("[\(rows(tiingo))]") }
        if request.path.contains("alphavantage") { return .ok(#"{"Global Quote":{\#(rows(alphaVantage))}}"#) }
        return .reply(404, "")
    }

    private func time(_ listing: Listing) -> Double { (listing.time ?? clock.now()).rounded(.down) }

    private func chart(_ name: String, _ listing: Listing) -> String {
        let time = Int(time(listing))
        return """
            {"meta":{"symbol":"\(name)","longName":"\(name) Corp","currency":"\(listing.currency)","range":"1d",\
            "instrumentType":"\(listing.type)","regularMarketPrice":\(listing.price),"regularMarketTime":\(time),\
            "previousClose":\(listing.close)\(listing.meta.isEmpty ? "" : "," + listing.meta)},\
            "timestamp":[\(time - 600),\(time)],\
            "indicators":{"quote":[{"close":[\(listing.close),\(listing.price)],"volume":[5,9]}]}}
            """
    }

    private func cnbc(_ name: String, _ listing: Listing) -> String {
        """
        {"symbol":"\(name)","code":0,"last":\(asText(listing.price)),"previous_day_closing":"\(listing.close)",\
        "currencyCode":"\(listing.currency)","last_time":"\(CivilTime.isoText(time(listing)))"}
        """
    }

    private func alpaca(_ name: String, _ listing: Listing) -> String {
        """
        "\(name.replacing("-", with: "/"))":{\
        "latestTrade":{"p":\(listing.price),"t":"\(CivilTime.isoText(time(listing)))","c":["@"]},\
        "dailyBar":{"c":\(listing.price),"t":"\(CivilTime.isoText(time(listing)))"},\
        "prevDailyBar":{"c":\(listing.close),"t":"\(CivilTime.isoText(time(listing) - day))"}}
        """
    }

    private func tiingo(_ name: String, _ listing: Listing) -> String {
        #"{"ticker":"\#(name)","tngoLast":\#(listing.price),"prevClose":\#(listing.close),"timestamp":"\#(CivilTime.isoText(time(listing)))"}"#
    }

    private func alphaVantage(_ name: String, _ listing: Listing) -> String {
        """
        "01. symbol":"\(name)","05. price":\(asText(listing.price)),"08. previous close":"\(listing.close)",\
        "07. latest trading day":"\(CivilTime(time(listing)).isoDate)"
        """
    }

    private func asText(_ json: String) -> String { Double(json) == nil ? json : "\"\(json)\"" }

    /// Yahoo's keys for a session between these times.
    static func hours(open: Double, close: Double, early: Double? = nil, late: Double? = nil) -> String {
        func period(_ start: Double, _ end: Double) -> String { #"{"start":\#(Int(start)),"end":\#(Int(end))}"# }
        return """
            "hasPrePostMarketData":\(early != nil),"currentTradingPeriod":{"pre":\(period(early ?? open, open)),\
            "regular":\(period(open, close)),"post":\(period(close, late ?? close))}
            """
    }
}
