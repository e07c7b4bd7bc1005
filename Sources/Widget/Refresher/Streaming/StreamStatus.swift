import Formats
import Prices
import Store

/// How the refresher's stream stands, which it writes down for `doctor`.
package enum StreamStatus: Equatable, Sendable {
    /// Nothing that the stream could carry is trading.
    case idle
    case connecting
    case up(since: Double, symbols: [Symbol])
    case down(cause: String, nextTry: Double)

    private static func file(in home: Home) -> StoredFile { home.file("stream.json", in: .cache) }

    /// The status that was last saved, which is true only while a refresher is running.
    package init(home: Home) {
        let json = Self.file(in: home).json
        if let since = json["since"].time {
            self = .up(since: since, symbols: json["symbols"].elements.compactMap { $0.symbol })
        } else if let cause = json["cause"].tidyText, let nextTry = json["nextTry"].time {
            self = .down(cause: cause, nextTry: nextTry)
        } else {
            self = json["connecting"].bool == true ? .connecting : .idle
        }
    }

    /// For the log. A connection that is being tried is no news yet.
    var event: String? {
        switch self {
        case .idle: "closed, since nothing needs it"
        case .connecting: nil
        case .up: "up"
        case .down(let cause, _): "down: " + cause
        }
    }

    func save(in home: Home) {
        guard self != StreamStatus(home: home) else { return }
        home.log.attempt("saving the stream's status") { try Self.file(in: home).update { _ in json } }
    }

    private var json: JSON {
        switch self {
        case .idle: JSON([:])
        case .connecting: JSON(["connecting": .bool(true)])
        case .up(let since, let symbols):
            JSON(["since": JSON(seconds: since), "symbols": .array(symbols.map { .string($0.text) })])
        case .down(let cause, let nextTry): JSON(["cause": .string(cause), "nextTry": JSON(seconds: nextTry)])
        }
    }
}
