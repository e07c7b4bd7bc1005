import Formats
import Store

/// The alerts file as the user wrote it. A bad line stays in the file, and the others still work.
package struct AlertList: Document {
    package static let fileName: String = "alerts"
    package static let limit: (count: Int, noun: String) = (Limits.alerts, "alerts")
    package static let holdsAmounts: Bool = true

    /// The alerts in the file's order, without repeats.
    package private(set) var alerts: [Alert] = []
    package private(set) var faults: [Problem] = []
    package private(set) var entryCount: Int = 0
    package private(set) var text: TextFile { didSet { parse() } }

    package init(_ text: TextFile) {
        self.text = text
        parse()
    }

    private mutating func parse() {
        alerts = []
        faults = []
        entryCount = 0
        for index in text.lines.indices {
            do {
                guard let alert = try Self.alert(in: text.lines[index]), !alerts.contains(alert) else { continue }
                entryCount += 1
                if entryCount <= Limits.alerts { alerts.append(alert) }
                if entryCount == Limits.alerts + 1 {
                    faults.append(Problem(line: index + 1, "only the first \(Limits.alerts) alerts are used"))
                }
            } catch {
                if faults.count < 10 { faults.append(error.at(line: index + 1)) }
            }
        }
    }

    private static func alert(in line: String) throws(Problem) -> Alert? {
        let words = line.withoutComment.content.words
        return words.isEmpty ? nil : try Alert(words: words)
    }

    package mutating func add(_ alert: Alert) {
        if !alerts.contains(alert) { text.lines.append(alert.text) }
    }

    /// Removes the alerts, but keeps any comment that shares a line with one.
    package mutating func remove(_ unwanted: [Alert]) {
        text.lines = text.lines.compactMap { line in
            (try? Self.alert(in: line)).map(unwanted.contains) == true ? line.withoutComment.comment : line
        }
    }
}
