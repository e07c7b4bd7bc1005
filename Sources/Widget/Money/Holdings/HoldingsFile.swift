import Formats
import Posix
import Prices
import Store

/// The holdings file, read beside the splits that are known.
extension UserFile<HoldingsDocument> {
    /// Has two times: that of our own last edit, and what `undatedTime` was before it.
    package var editNote: StoredFile { file.home.file("holdings-edit.json", in: .state) }
    private var saved: Double { file.stamp?.modified ?? 0 }

    /// How old a lot with no date is: as old as the user's own last edit. Ours do not count, since they change other lots.
    package var undatedTime: Double {
        let note = editNote.json
        return note[0] == JSON(seconds: saved) ? note[1].time ?? saved : saved
    }

    /// Loads it with each lot's `laterSplits`.
    package func load(on clock: Clock) throws(Problem) -> HoldingsDocument {
        var document = try load()
        try noteSplits(in: &document, on: clock)
        return document
    }

    /// Edits it, with each lot's `laterSplits`. If `change` says that it replaced something, the file as it was is kept,
    /// and the copy's path is returned.
    package func edit(on clock: Clock, _ change: (inout HoldingsDocument) throws -> Bool) throws -> String? {
        var hasReplaced = false
        var copy: String?
        var undated: Double?
        try edit { document in
            try noteSplits(in: &document, on: clock)
            document.dateLotsThatHaveSplit(on: clock)
            undated = undatedTime
            hasReplaced = try change(&document)
            if !document.rows.contains(where: { $0.date == nil }) { undated = nil }
        } beforeSaving: {
            if hasReplaced { copy = try file.keepCopy(named: "holdings", at: clock.now()) }
        }
        // Without the note, the lots are merely as old as the file again.
        guard let undated else { return copy }
        file.home.log.attempt("saving the age of undated holdings") {
            try editNote.update { _ in .array([JSON(seconds: saved), JSON(seconds: undated)]) }
        }
        return copy
    }

    private func noteSplits(in document: inout HoldingsDocument, on clock: Clock) throws(Problem) {
        guard document.holdings != nil, case let book = SplitBook(home: file.home), !book.isEmpty else { return }
        try document.noteSplits(in: book, saved: saved, undated: undatedTime, on: clock)
    }
}
