import Formats
import Posix
import Prices

/// The notes by which readers tell the refresher that they are there, and which symbols they draw.
package struct WantedSymbols: Sendable {
    /// How long a note counts after it was last touched.
    package static let lifetime: Double = 10 * Seconds.minute

    private let home: Home
    private let folder: String?

    package init(home: Home) {
        self.home = home
        folder = home.file("wanted", in: .cache).path
    }

    /// Touches the note for these symbols, at most once a minute. None means the favorites, which are always fetched.
    ///
    /// False if the note cannot be written, in which case a refresher could not work either.
    package func note(_ symbols: [Symbol], at now: Double) -> Bool {
        guard let folder else { return false }
        let text = symbols.map(\.key).sorted().joined(by: "\n") + "\n"
        let path = folder + "/" + (symbols.isEmpty ? "favorites" : text.fingerprint)
        if let stamp = home.files.stamp(of: path), stamp.size > 0, abs(now - stamp.modified) < Seconds.minute {
            return true
        }
        do {
            try home.files.makeFolder(folder)
            try home.files.touch(path, with: Array(text.utf8))
            return true
        } catch {
            return false
        }
    }

    /// The symbols of every live note, or nil if no reader is left. Expired notes are removed.
    package func symbols(at now: Double) -> [Symbol]? {
        guard let folder else { return nil }
        var wanted: [Symbol]?
        for path in home.files.names(in: folder).map({ folder + "/" + $0 }) {
            guard let stamp = home.files.stamp(of: path), abs(now - stamp.modified) < Self.lifetime else {
                home.files.delete(path)
                continue
            }
            let text = String(
                decoding: (try? home.files.contents(of: path, limit: Limits.userFileBytes)) ?? [], as: UTF8.self)
            // A note that is still being written ends in half a symbol.
            wanted = (wanted ?? []) + (text.hasSuffix("\n") ? text.pieces { $0 == "\n" }.compactMap(Symbol.init) : [])
        }
        return wanted
    }
}
