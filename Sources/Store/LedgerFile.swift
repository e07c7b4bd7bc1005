import Formats
import Portfolio
import Posix
import Prices

/// Keeps the ledger on disk, with a summary beside it so that drawing need not add it up.
package struct LedgerFile: Sendable {
    package let file: StoredFile
    package let summary: StoredFile

    package init(home: Home) {
        file = home.file("ledger.jsonl", in: .data)
        summary = home.file("summary.json", in: .data)
    }

    package func load(at now: Double) throws(FileFault) -> Ledger { try parse(try contents(), at: now) }

    /// The holdings, from the summary if that is of this very ledger. Nil if there is no ledger.
    package func holdings(at now: Double) throws(FileFault) -> Holdings? {
        guard file.stamp != nil else { return nil }
        if let summarized { return summarized }
        return try load(at: now).holdings
    }

    /// Writes the summary anew after the ledger was edited, copied or restored.
    package func repairSummary(at now: Double) {
        guard file.stamp != nil, summarized == nil else { return }
        try? file.locking { _ in summarize(try load(at: now).holdings) }
    }

    /// Makes a change that is on the disk by the time this returns. An unreadable ledger is never written to.
    package func edit(at now: Double, _ change: (inout Ledger) throws -> Void) throws -> Ledger {
        try file.locking { path in
            let old = try contents()
            var ledger = try parse(old, at: now)
            try change(&ledger)
            let new = ledger.bytes
            guard new.count <= Limits.ledgerBytes else {
                throw file.fault(
                    line: nil, "the ledger is full; 'tickline portfolio reset' keeps it and starts another")
            }
            if !old.isEmpty, new.starts(with: old) {
                try file.home.files.append(Array(new[old.count...]), to: path, after: old.count)
            } else {
                try file.home.files.replace(path, with: new, durably: true)
            }
            summarize(ledger.holdings)
            return ledger
        }
    }

    /// Starts again, and gives the path of the old ledger's copy. It works on a ledger that cannot be read, too.
    package func reset(cash: Amount, at now: Double) throws -> String? {
        try file.locking { path in
            let old = try contents()
            let stem = path.parentPath + "/ledger-" + CivilTime(local: now).isoDate
            let backup =
                old.isEmpty
                ? nil : (1...).lazy.map { "\(stem)-\($0).jsonl" }.first { file.home.files.stamp(of: $0) == nil }
            if let backup { try file.home.files.replace(backup, with: old, durably: true) }
            let ledger = Ledger(cash: cash, at: now)
            try file.home.files.replace(path, with: ledger.bytes, durably: true)
            summarize(ledger.holdings)
            return backup
        }
    }

    private func contents() throws(FileFault) -> [UInt8] { try file.contents(limit: Limits.ledgerBytes) ?? [] }

    private func parse(_ bytes: [UInt8], at now: Double) throws(FileFault) -> Ledger {
        do { return try Ledger(bytes, at: now) } catch { throw file.fault(error) }
    }

    private var identity: String? {
        file.stamp.map { "\($0.inode) \($0.size) \($0.modified.bitPattern)" }
    }

    private var summarized: Holdings? {
        let json = summary.json
        return json["ledger"].string == identity ? Holdings(json) : nil
    }

    /// The summary is only a shortcut, so failing to write it fails nothing.
    private func summarize(_ holdings: Holdings) {
        guard let path = summary.path, let identity else { return }
        let text = JSON(["ledger": .string(identity)]).merging(holdings.json).text + "\n"
        try? file.home.files.replace(path, with: Array(text.utf8), durably: false)
    }
}
