import Formats
import Posix
import Prices
import Store

/// The holdings file, read beside what is known of splits and of the rows' ages.
extension UserFile<HoldingsDocument> {
    package var agesFile: StoredFile { LotAges.file(in: file.home) }

    /// Loads the holdings with the file's stamp, from which a new row's age is taken.
    package func loadStamped() throws(Problem) -> HoldingsDocument {
        let stamp = file.stamp
        var document = try load()
        document.stamp = stamp
        return document
    }

    /// The document with each lot's `laterSplits` and `uncheckedSince` filled in. The ages are read only if some lot
    /// needs them, since that would slow every drawing.
    package func aged(_ document: HoldingsDocument, by book: SplitBook, on clock: Clock) throws(Problem)
        -> HoldingsDocument
    {
        let saved = document.stamp?.modified ?? 0
        let unsure = document.rows.compactMap { lot in
            lot.subject.symbol.flatMap { symbol in
                book.splits(of: symbol).isEmpty && book.hasChecked(symbol, since: lot.date ?? saved) ? nil : symbol
            }
        }
        guard !unsure.isEmpty else { return document }
        let ages = LotAges(agesFile.json, saved: saved, in: file.home, on: clock)
        let held = Dictionary(grouping: document.rows.filter { $0.amount != .zero }) { $0.subject.symbol }
        let aged = unsure.withoutRepeats.flatMap { symbol in
            let (lots, splits) = (held[symbol] ?? [], book.splits(of: symbol))
            return zip(lots, ages.times(of: lots, symbol, splits: splits)).map { lot, asOf in
                var lot = lot
                lot.laterSplits = splits.filter { $0.time > asOf }
                lot.uncheckedSince = book.hasChecked(symbol, since: asOf) ? nil : asOf
                return lot
            }
        }
        return try document.updating(aged)
    }

    /// Remembers the ages of the document's rows, unless the file has changed since it was read.
    package func noteAges(of document: HoldingsDocument, beside book: SplitBook, on clock: Clock) {
        // A file may be empty for a moment while it is saved, and that must not make its rows new.
        guard document.holdings != nil else { return }
        file.home.log.attempt("saving the ages of the holdings") {
            try agesFile.update { json in
                guard let stamp = document.stamp, stamp == file.stamp else { return json }
                return LotAges(json, saved: stamp.modified, in: file.home, on: clock)
                    .json(of: document.rows, confirmed: document.confirmed, book: book)
            }
        }
    }

    /// Edits the holdings, with each lot's `laterSplits` filled in. If `change` returns true, meaning that it replaced
    /// something, a copy of the old file is kept and its path is returned.
    package func edit(on clock: Clock, _ change: (inout HoldingsDocument) throws -> Bool) throws -> String? {
        let book = try SplitBook(home: file.home)
        noteAges(of: try loadStamped(), beside: book, on: clock)
        var hasReplaced = false
        var copy: String?
        var edited: HoldingsDocument?
        try edit { document in
            document.stamp = file.stamp
            document = try aged(document, by: book, on: clock)
            hasReplaced = try change(&document)
            edited = document
        } beforeSaving: {
            if hasReplaced { copy = try file.keepCopy(named: "holdings", at: clock.now()) }
        }
        edited?.stamp = file.stamp
        if let edited { noteAges(of: edited, beside: book, on: clock) }
        return copy
    }
}

extension Home {
    package var holdingsFile: UserFile<HoldingsDocument> { UserFile(home: self) }
}
