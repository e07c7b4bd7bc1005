import Formats
import Prices

/// Finds the alert that a key stands for. States and notices are saved by such keys.
struct AlertIndex {
    private let alerts: [String: Alert]

    init(_ alerts: [Alert]) { self.alerts = Dictionary(alerts.map { ($0.key, $0) }) { first, _ in first } }

    /// The alert as it is written in the file. One on the key's symbol wins over one on everything.
    func written(for key: String) -> Alert? {
        alerts[key] ?? key.cut(at: " ").flatMap { alerts[Symbol.everything.key + " " + $0.after] }
    }

    /// The same, but an alert on everything is given as one on the key's symbol.
    subscript(key: String) -> Alert? {
        guard let alert = written(for: key), let symbol = key.cut(at: " ").flatMap({ Symbol($0.before) }) else {
            return nil
        }
        return alert.isOnEverything ? alert.on(symbol) : alert
    }
}

extension Alert {
    var key: String { symbol.key + " " + terms }
}
