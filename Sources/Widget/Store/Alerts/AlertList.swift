import Formats
import Prices

/// The alerts file as the user wrote it. A bad line stays in the file, and the others still work.
package struct AlertList: Sendable {
    /// Each once, in order.
    package private(set) var alerts: [Alert] = []
    package private(set) var faults: [Problem] = []
    private var file: TextFile { didSet { parse() } }

    package init(_ bytes: [UInt8] = []) {
        file = TextFile(bytes)
        parse()
    }

    package var bytes: [UInt8] { file.bytes }

    private mutating func parse() {
        alerts = []
        faults = []
        for index in file.lines.indices {
            do {
                guard let alert = try Self.alert(in: file.lines[index]), !alerts.contains(alert) else { continue }
                guard alerts.count < Limits.alerts else {
                    return faults.append(
                        Problem(line: index + 1, "only the first \(Limits.alerts) alerts are used"))
                }
                alerts.append(alert)
            } catch {
                if faults.count < 10 { faults.append(error.at(line: index + 1)) }
            }
        }
    }

    private static func alert(in line: String) throws(Problem) -> Alert? {
        let words = line.withoutComment.content.words
        return words.isEmpty ? nil : try Alert(words: words)
    }

    /// Levels such as `80.000`, which somebody who groups digits with dots may have meant otherwise.
    package var numbersThatLookGrouped: [Problem] {
        file.lines.enumerated().flatMap { index, line in
            line.withoutComment.content.words.compactMap(TypedNumber.doubt(about:)).map {
                Problem(line: index + 1, $0)
            }
        }
    }

    package mutating func add(_ alert: Alert) {
        if !alerts.contains(alert) { file.lines.append(alert.text) }
    }

    /// Their comments stay.
    package mutating func remove(_ symbol: Symbol) {
        file.lines = file.lines.compactMap { line in
            (try? Self.alert(in: line))?.symbol == symbol ? line.withoutComment.comment : line
        }
    }
}
