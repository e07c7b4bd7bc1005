import Formats
import Posix
import Prices
import Store

/// Keeps the ledger on disk, and its summary beside it.
package struct LedgerFile: Sendable {
    package let file: StoredFile
    private let summaryFile: StoredFile

    package init(home: Home) {
        file = home.file("ledger.jsonl", in: .data)
        summaryFile = home.file("summary.json", in: .data)
    }

    package func load(at now: Double) throws(Problem) -> Ledger { try parse(try contents(), at: now) }

    /// The account, from the summary if that matches the ledger as it now stands. Nil if there is no ledger.
    package func account(at now: Double) throws(Problem) -> PaperAccount? {
        if let stamp = file.stamp, let summary = LedgerSummary(summaryFile.json, of: stamp) { return summary.account }
        guard let bytes = try file.contents(limit: Limits.ledgerBytes) else { return nil }
        return try parse(bytes, at: now).account
    }

    /// Writes the summary anew after the ledger was edited, copied or restored.
    package func repairSummary(at now: Double) {
        guard let stamp = file.stamp, LedgerSummary(summaryFile.json, of: stamp)?.isIntact != true else { return }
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
            if let stamp = file.stamp, var end = LedgerSummary(summaryFile.json, of: stamp)?.continuation {
                try change(&end)
                try checkRoom(for: stamp.size + end.bytes.count)
                try file.home.files.append(end.bytes, to: path, after: stamp.size)
                summarize(end, stamp: file.stamp)
                return end.account
            }
            let old = try contents()
            var ledger = try parse(old, at: now)
            try change(&ledger)
            let new = ledger.bytes
            try checkRoom(for: new.count)
            if !old.isEmpty, new.starts(with: old) {
                try file.home.files.append(Array(new[old.count...]), to: path, after: old.count)
            } else {
                try file.home.files.replace(path, with: new, .synced)
            }
            summarize(ledger, stamp: file.stamp)
            return ledger.account
        }
    }

    private func checkRoom(for byteCount: Int) throws(Problem) {
        guard byteCount > Limits.ledgerBytes else { return }
        throw file.fault("the ledger is full; 'tickline portfolio reset' keeps it and starts another")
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

    /// The summary is only a shortcut, so failing to write it fails nothing.
    private func summarize(_ ledger: Ledger, canBeContinued: Bool = true, stamp: FileStamp?) {
        guard let stamp else { return }
        let json = LedgerSummary.json(ledger.account, lineEnding: canBeContinued ? ledger.lineEnding : nil, of: stamp)
        file.home.log.attempt("saving the ledger's summary") { try summaryFile.replace(with: json) }
    }
}
