import Formats
import Posix
import Prices
import Store

/// Keeps the ledger on disk.
package struct LedgerFile: Sendable {
    package let file: StoredFile

    package init(home: Home) { file = home.file("ledger.jsonl", in: .data) }

    package func load(at now: Double) throws(Problem) -> Ledger { try parse(try contents() ?? [], at: now) }

    /// What the ledger adds up to, after the splits in `book`, or else in the home's. Nil if there is no ledger.
    package func account(beside book: @autoclosure () -> SplitBook? = nil) throws(Problem) -> PaperAccount? {
        guard let bytes = try contents() else { return nil }
        var ledger = try parse(bytes, at: 0)
        ledger.takeSplits(from: book() ?? (try? SplitBook(home: file.home)) ?? SplitBook())
        return ledger.account
    }

    /// Makes a change that is on the disk by the time this returns. An unreadable ledger is never written to.
    @discardableResult
    package func edit(at now: Double, _ change: (inout Ledger) throws -> Void) throws -> PaperAccount {
        try file.locking { path in
            let old = try contents() ?? []
            var ledger = try parse(old, at: now)
            ledger.takeSplits(from: try SplitBook(home: file.home))
            try change(&ledger)
            let new = ledger.bytes
            guard new.count <= Limits.ledgerBytes else {
                throw file.fault("the ledger is full; 'tickline portfolio reset' keeps it and starts another")
            }
            if !old.isEmpty, new.starts(with: old) {
                try file.home.files.append(Array(new[old.count...]), to: path, after: old.count)
            } else {
                try file.home.files.replace(path, with: new, .synced)
            }
            return ledger.account
        }
    }

    /// Starts again, and gives the path of the old ledger's copy. It works on a ledger that cannot be read, too.
    package func reset(cash: Amount, at now: Double) throws -> String? {
        try file.locking { path in
            let backup = try file.keepCopy(named: "ledger", ending: ".jsonl", at: now)
            try file.home.files.replace(path, with: Ledger(cash: cash, at: now).bytes, .synced)
            return backup
        }
    }

    private func contents() throws(Problem) -> [UInt8]? { try file.contents(limit: Limits.ledgerBytes) }

    private func parse(_ bytes: [UInt8], at now: Double) throws(Problem) -> Ledger {
        do { return try Ledger(bytes, at: now) } catch { throw file.fault(error) }
    }
}

extension Home {
    package var ledgerFile: LedgerFile { LedgerFile(home: self) }
}
