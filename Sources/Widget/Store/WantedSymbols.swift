import Formats
import Posix
import Prices

/// The files, called notes, by which readers (the processes that draw) tell the refresher that they are there, and
/// which symbols they draw.
package struct WantedSymbols: Sendable {
    /// How long a note counts after it was last touched.
    package static let lifetime: Double = 10 * Seconds.minute

    private let home: Home
    package let folder: String?

    package init(home: Home) {
        self.home = home
        folder = home.file("wanted", in: .cache).path
    }

    /// Touches the note for these symbols, at most once a minute. An empty list stands for the favorites. `periods`
    /// are those that the reader's format names.
    ///
    /// False if the note cannot be written, in which case a refresher could not work either.
    package func note(_ symbols: [Symbol], periods: [Period] = [], at now: Double) -> Bool {
        guard let folder else { return false }
        let text = (symbols.map(\.key).sorted() + periods.map(\.inBraces)).joined(by: "\n") + "\n"
        let path = folder + "/" + (symbols.isEmpty && periods.isEmpty ? "favorites" : text.fingerprint)
        if let stamp = home.files.stamp(of: path), stamp.size > 0, abs(now - stamp.modified) < Seconds.minute {
            return true
        }
        // The refresher clears old notes too, but none runs while every symbol is fed.
        _ = liveNotes(at: now)
        return write(text, to: path)
    }

    /// Whether a reader with this `setup` may try to replace the running refresher. It may once in so many `seconds`, and a
    /// true result uses up that turn.
    package func claimChallenge(setup: String, every seconds: Double, at now: Double) -> Bool {
        guard let path = folder.map({ $0 + "/challenge-" + setup }) else { return false }
        if let stamp = home.files.stamp(of: path), abs(now - stamp.modified) < seconds { return false }
        return write("\n", to: path)
    }

    private func write(_ text: String, to path: String) -> Bool {
        let written: Void? = home.log.attempt("asking for prices") {
            try home.files.makeFolder(path.parentPath)
            try home.files.writeInPlace(path, with: Array(text.utf8))
        }
        return written != nil
    }

    /// What the live notes ask for, or nil if no reader is left.
    package func wishes(at now: Double) -> (symbols: [Symbol], periods: [Period])? {
        let notes = liveNotes(at: now)
        guard !notes.isEmpty else { return nil }
        let lines = notes.flatMap { path -> [String] in
            let bytes = (try? home.files.contents(of: path, limit: Limits.userFileBytes)) ?? []
            // A note that is still being written ends in half a symbol.
            return bytes.last == 10 ? String(decoding: bytes, as: UTF8.self).pieces { $0 == "\n" } : []
        }
        return (lines.compactMap(Symbol.init), Period.allCases.filter { lines.contains($0.inBraces) })
    }

    package func symbols(at now: Double) -> [Symbol]? { wishes(at: now)?.symbols }

    /// The paths of the notes that have not expired. The others are deleted.
    private func liveNotes(at now: Double) -> [String] {
        guard let folder else { return [] }
        return home.files.entries(in: folder).filter { path, modified in
            let isLive = abs(now - modified) < Self.lifetime
            if !isLive { home.files.delete(path) }
            return isLive
        }.map(\.path)
    }
}

extension Period {
    /// No symbol has braces.
    fileprivate var inBraces: String { "{" + rawValue + "}" }
}

extension Home {
    /// The one refresher holds a lock on this.
    package var refresherLockFile: StoredFile { file("refresher.lock", in: .cache) }
}
