import Formats
import Posix

/// What the ledger adds up to, kept beside it so that neither drawing nor trading need read it.
struct LedgerSummary {
    /// Raised whenever a value changes its meaning, so that an older summary is made anew.
    private static let version = 2

    let account: PaperAccount
    private let json: JSON
    private let ledger: FileStamp

    /// Nil unless `json` summarizes the ledger as it now stands.
    init?(_ json: JSON, of ledger: FileStamp) {
        guard json["ledger"].string == Self.identity(of: ledger), let account = PaperAccount(json) else { return nil }
        self.account = account
        self.json = json
        self.ledger = ledger
    }

    /// `lineEnding` is nil if the ledger cannot be appended to, because its last line is cut short or it is not UTF-8.
    static func json(_ account: PaperAccount, lineEnding: String?, of ledger: FileStamp) -> JSON {
        let head = JSON(["ledger": .string(identity(of: ledger)), "lineEnding": lineEnding.map(JSON.string)])
        let body = head.merging(account.json)
        return body.merging(JSON(["check": .string(check(of: body, ledger))]))
    }

    /// Whether the summary is as we wrote it. Drawing need not check, but a trade based on a wrong sum would stay
    /// wrong.
    var isIntact: Bool { json["check"].string == Self.check(of: .object(json.members.dropLast()), ledger) }

    /// An empty tail of the ledger, if a trade can be appended without reading the rest.
    var continuation: Ledger? {
        guard isIntact, let lineEnding = json["lineEnding"].string else { return nil }
        return Ledger(continuing: account, lineEnding: lineEnding)
    }

    private static func identity(of ledger: FileStamp) -> String {
        "\(version) \(ledger.inode) \(ledger.size) \(ledger.modified.bitPattern)"
    }

    private static func check(of body: JSON, _ ledger: FileStamp) -> String {
        (body.text + String(ledger.changed.bitPattern)).fingerprint
    }
}
