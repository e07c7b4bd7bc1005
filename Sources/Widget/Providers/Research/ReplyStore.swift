import Formats
import Posix
import Prices
import Store

/// Recent replies for charts, news and descriptions, in the cache folder.
struct ReplyStore: Sendable {
    private static let capacity = 200

    let home: Home
    private let turns = (0..<64).map { _ in Lock() }

    private func file(for request: Request) -> StoredFile {
        home.file("replies/" + (request.host + request.target).fingerprint, in: .cache)
    }

    /// A lock that makes threads take turns at the same request, so that only the first sends it.
    func turn(for request: Request) -> Lock { turns[(Int(request.target.fingerprint, radix: 16) ?? 0) % turns.count] }

    func reply(to request: Request, at now: Double, maximumAge: Double) -> Reply? {
        let file = file(for: request)
        guard let stamp = file.stamp, abs(now - stamp.modified) < maximumAge,
            let body = try? file.contents(limit: Limits.replyBytes)
        else { return nil }
        return Reply(status: 200, body: body)
    }

    func keep(_ reply: Reply, to request: Request, at now: Double) {
        home.log.attempt("saving a reply") {
            try file(for: request).locking { path in
                try home.files.replace(path, with: reply.body, .oldOrNew)
                dropOldReplies(in: path.parentPath, at: now)
            }
        }
    }

    private func dropOldReplies(in folder: String, at now: Double) {
        for (rank, entry) in home.files.entries(in: folder).enumerated() {
            if rank >= Self.capacity || now - entry.modified > Seconds.week { home.files.delete(entry.path) }
        }
    }
}
