import Formats

/// A server with a chart, a description, search results and news.
func researchServer() throws -> Server {
    var market = Market(["ACME": "101.5", "AAPL": "99"])
    market.listings["ACME"]?.meta = #""regularMarketDayHigh":103,"regularMarketVolume":12345,"fiftyTwoWeekLow":0"#
    let stories = [
        ("Old & odd ACME news", 2 * day, "javascript:alert(1)"),
        ("ACME \\\"wins\\\" 50% & more", 330, "https://news.example/a?b=1&c=2"),
    ]
    let news = stories.map {
        #"{"title":"\#($0)","publisher":"Wire","providerPublishTime":\#(Int(realNow - $1)),"link":"\#($2)"}"#
    }
    let listings =
        #"{"symbol":"ACME.MX","shortname":"Acme","exchDisp":"Mexico","typeDisp":"Equity"},{"symbol":"ACME","longname":"Acme Corp","exchDisp":"NYSE","typeDisp":"Equity"},{"name":"no symbol"}"#
    let about = String(repeating: "It makes anvils and rockets. ", count: 9) + "The end."
    return try Server { [market] request in
        if request.path.hasSuffix("search") {
            return .ok(#"{"quotes":[\#(listings)],"news":[\#(news.joined(by: ","))]}"#)
        }
        if request.path.hasSuffix("getcrumb") { return .ok("crumb") }
        if request.path.hasSuffix("/quote") {
            return .ok(#"{"quoteResponse":{"result":[{"symbol":"ACME","bid":101,"ask":102.5}]}}"#)
        }
        if request.path.contains("quoteSummary") {
            return .ok(#"{"quoteSummary":{"result":[{"summaryProfile":{"description":"\#(about)"}}]}}"#)
        }
        return market.reply(to: request)
    }
}
