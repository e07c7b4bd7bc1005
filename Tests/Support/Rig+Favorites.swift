import Formats

extension Rig {
    /// An ordinary day, but for NVDA, which is up 6.2%, and TSLA, the seventh, which is down 5.8%.
    static func withTwelveFavorites(settings: String = "{}", alerts: String = "") throws -> Rig {
        let prices = [
            ("AAPL", "336.64", "340.42"), ("MSFT", "511.35", "510"), ("^GSPC", "6910.39", "6881.5"),
            ("GOOGL", "318.5", "318"), ("AMZN", "254.1", "255"), ("NVDA", "187.63", "176.68"),
            ("TSLA", "431.52", "458.1"),
            ("META", "640.2", "639"), ("KO", "70.11", "70"), ("JPM", "301.9", "303"), ("XOM", "118.4", "118"),
            ("V", "345.6", "345"),
        ]
        let rig = try Rig(alerts: alerts, favorites: prices.map(\.0).joined(by: " "), settings: settings)
        for (name, price, close) in prices { rig.feed(name, price, #""previousClose":\#(close)"#) }
        return rig
    }
}
