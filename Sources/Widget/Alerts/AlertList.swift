import Formats
import Store

/// The alerts file as the user wrote it. A bad line stays in the file, and the others still work.
package struct AlertList: Document {
    package static let fileName: String = "alerts"
    package static let limit: (count: Int, noun: String) = (Limits.alerts, "alerts")
    package static let holdsAmounts: Bool = true

    /// The alerts in the file's order, without repeats.
    package private(set) var alerts: [Alert] = []
    /// The comment on each alert's line, or nil, in the order of `alerts`.
    private var comments: [String?] = []
    package private(set) var faults: [Problem] = []
    package private(set) var entryCount: Int = 0
    package private(set) var text: TextFile { didSet { parse() } }

    package init(_ text: TextFile) {
        self.text = text
        parse()
    }

    private mutating func parse() {
        alerts = []
        comments = []
        faults = []
        entryCount = 0
        for index in text.lines.indices {
            do {
                guard let alert = try Self.alert(in: text.lines[index]), !alerts.contains(alert) else { continue }
                entryCount += 1
                if entryCount <= Limits.alerts {
                    alerts.append(alert)
                    comments.append(text.lines[index].withoutComment.comment)
                }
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

    /// What the user wrote after a `#` on the alert's line.
    func remark(on alert: Alert) -> String? {
        alerts.firstIndex(of: alert).flatMap { comments[$0] }.flatMap { JSON.string(String($0.dropFirst())).tidyText }
    }

    /// `comment` starts with `#`. It takes the place of any that the alert had.
    package mutating func add(_ alert: Alert, comment: String? = nil) {
        let line = alert.text + (comment.map { "  " + $0.limited(to: Limits.textLength).printable.trimmed } ?? "")
        guard let place = text.lines.firstIndex(where: { (try? Self.alert(in: $0)) == alert }) else {
            return text.lines.append(line)
        }
        if comment != nil { text.lines[place] = line }
    }

    /// Removes the alerts, but keeps any comment that shares a line with one.
    package mutating func remove(_ unwanted: [Alert]) {
        text.lines = text.lines.compactMap { line in
            (try? Self.alert(in: line)).map(unwanted.contains) == true ? line.withoutComment.comment : line
        }
    }
}
