import Formats
import Posix
import Prices
import Store

/// Keeps the ledger on disk, and beside it a summary of what it adds up to, so that neither drawing nor trading need
/// read it.
package struct LedgerFile: Sendable {
    /// Raised whenever a value changes its meaning, so that an older summary is made anew.
    private static let summaryVersion = 2

    package let file: StoredFile
    private let summaryFile: StoredFile

    package init(home: Home) {
        file = home.file("ledger.jsonl", in: .data)
        summaryFile = home.file("summary.json", in: .data)
    }

    package func load(at now: Double) throws(Problem) -> Ledger { try parse(try contents(), at: now) }

    /// The account, from the summary if that matches the ledger as it now stands. Nil if there is no ledger.
    package func account(at now: Double) throws(Problem) -> PaperAccount? {
        if let stamp = file.stamp, let account = PaperAccount(summary(of: stamp)) { return account }
        guard let bytes = try file.contents(limit: Limits.ledgerBytes) else { return nil }
        return try parse(bytes, at: now).account
    }

    /// Writes the summary anew after the ledger was edited, copied or restored.
    package func repairSummary(at now: Double) {
        guard let stamp = file.stamp, intactSummary(of: stamp) == nil else { return }
        try? file.locking { _ in
            // The stamp comes first, so that an edit made while we read leaves a summary that matches nothing.
            let stamp = file.stamp
            let bytes = try contents()
            let ledger = try parse(bytes, at: now)
            summarize(ledger, canBeContinued: ledger.bytes == bytes, stamp: stamp)
        }
    }

    /// Makes a change that is on the disk by the time this returns. An unreadable ledger is never written to.
    @discardableResult
    package func edit(at now: Double, _ change: (inout Ledger) throws -> Void) throws -> PaperAccount {
        try file.locking { path in
            // With a summary to go on from, none of the ledger is read.
            let stamp = file.stamp
            let tail = stamp.flatMap(continuation(of:))
            let read = tail == nil ? try contents() : []
            let oldSize = tail == nil ? read.count : stamp?.size ?? 0
            var ledger = try tail ?? parse(read, at: now)
            try change(&ledger)
            let new = ledger.bytes
            guard oldSize + new.count - read.count <= Limits.ledgerBytes else {
                throw file.fault("the ledger is full; 'tickline portfolio reset' keeps it and starts another")
            }
            if oldSize > 0, new.starts(with: read) {
                try file.home.files.append(Array(new[read.count...]), to: path, after: oldSize)
            } else {
                try file.home.files.replace(path, with: new, .synced)
            }
            summarize(ledger, stamp: file.stamp)
            return ledger.account
        }
    }

    /// Starts again, and gives the path of the old ledger's copy. It works on a ledger that cannot be read, too.
    package func reset(cash: Amount, at now: Double) throws -> String? {
        try file.locking { path in
            let backup = try file.keepCopy(named: "ledger", ending: ".jsonl", at: now)
            let ledger = Ledger(cash: cash, at: now)
            try file.home.files.replace(path, with: ledger.bytes, .synced)
            summarize(ledger, stamp: file.stamp)
            return backup
        }
    }

    private func contents() throws(Problem) -> [UInt8] { try file.contents(limit: Limits.ledgerBytes) ?? [] }

    private func parse(_ bytes: [UInt8], at now: Double) throws(Problem) -> Ledger {
        do { return try Ledger(bytes, at: now) } catch { throw file.fault(error) }
    }

    /// The summary is only a shortcut, so failing to write it fails nothing. A ledger cannot be continued if its last
    /// line is cut short or it is not UTF-8.
    private func summarize(_ ledger: Ledger, canBeContinued: Bool = true, stamp: FileStamp?) {
        guard let stamp else { return }
        let lineEnding = canBeContinued ? ledger.lineEnding : nil
        let head = JSON(["ledger": .string(Self.identity(of: stamp)), "lineEnding": lineEnding.map(JSON.string)])
        let body = head.merging(ledger.account.json)
        let json = body.merging(JSON(["check": .string(Self.check(of: body, stamp))]))
        file.home.log.attempt("saving the ledger's summary") { try summaryFile.replace(with: json) }
    }

    /// Null unless it summarizes the ledger that has this stamp.
    private func summary(of stamp: FileStamp) -> JSON {
        let json = summaryFile.json
        return json["ledger"].string == Self.identity(of: stamp) ? json : .null
    }

    /// Nil unless it is also as we wrote it. Drawing need not check, but a trade based on a wrong sum would stay wrong.
    private func intactSummary(of stamp: FileStamp) -> JSON? {
        let json = summary(of: stamp)
        return json["check"].string == Self.check(of: .object(json.members.dropLast()), stamp) ? json : nil
    }

    /// An empty tail of the ledger, if a trade can be appended without reading the rest.
    private func continuation(of stamp: FileStamp) -> Ledger? {
        guard let json = intactSummary(of: stamp), let lineEnding = json["lineEnding"].string else { return nil }
        return PaperAccount(json).map { Ledger(continuing: $0, lineEnding: lineEnding) }
    }

    private static func identity(of stamp: FileStamp) -> String {
        "\(summaryVersion) \(stamp.inode) \(stamp.size) \(stamp.modified.bitPattern)"
    }

    private static func check(of body: JSON, _ stamp: FileStamp) -> String {
        (body.text + String(stamp.changed.bitPattern)).fingerprint
    }
}
