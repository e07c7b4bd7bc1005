import Formats
import Posix
import Prices
import Store

/// The holdings file, read beside the splits that are known.
extension UserFile<HoldingsDocument> {
    /// When the file was last saved, which is the age of a lot that has no date.
    package func saved(on clock: Clock) -> Double { file.stamp?.modified ?? clock.now() }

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
        try edit { document in
            try noteSplits(in: &document, on: clock)
            document.dateLotsThatHaveSplit(saved: saved(on: clock), on: clock)
            hasReplaced = try change(&document)
        } beforeSaving: {
            if hasReplaced { copy = try file.keepCopy(named: "holdings", at: clock.now()) }
        }
        return copy
    }

    private func noteSplits(in document: inout HoldingsDocument, on clock: Clock) throws(Problem) {
        guard document.holdings != nil else { return }
        try document.noteSplits(in: SplitBook(home: file.home), saved: saved(on: clock), on: clock)
    }
}
