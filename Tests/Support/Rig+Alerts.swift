import Alerts
import Posix

extension Rig {
    static let alerts = ".config/tickline/alerts"

    convenience init(alerts: String, favorites: String = "AAPL", settings: String = "{}") throws {
        try self.init(favorites: favorites, settings: settings)
        try write(alerts, to: Self.alerts)
    }

    /// What the desktop has shown.
    var notices: Guarded<[Notice]> { routes.shown }

    /// The price at which each alert fired.
    var fired: [String] { notices.value.map(\.price) }

    /// Feeds prices a second apart.
    func feed(_ name: String, each prices: String, _ more: String = "") {
        for price in prices.split(separator: " ") {
            now += 1
            feed(name, String(price), more)
        }
    }

    var alertStates: [String?] { command("alert", "--json").json.elements.map { $0["state"].string } }
}
