import Formats
import Posix

/// The cookie and token that a few of Yahoo's calls need.
struct YahooCrumb: Equatable {
    private static let cookieHost = "fc.yahoo.com"
    /// Makes threads that need a crumb at the same time share one handshake.
    private static let handshake = Lock()

    private let cookie: String
    private let crumb: String

    /// The `result` list under `key` in the reply to a call that needs a crumb.
    static func fetch(_ request: Request, key: String, keepFor seconds: Double, via main: Connection) throws(FetchError)
        -> [JSON]
    {
        // These calls are refused far more often than the others, and that must not stop the prices.
        var connection = main
        connection.stateName += "-crumb"
        if !main.isFromStoreOnly { try main.checkBackOff(isUrgent: true, at: main.now) }
        return try connection.fetch(
            request, keepFor: seconds,
            send: { request throws(FetchError) in
                let first = try current(replacing: nil, via: connection)
                let reply = try connection.send(first.signing(request))
                guard reply.status == 401 else { return reply }
                return try connection.send(try current(replacing: first, via: connection).signing(request))
            },
            decode: { reply throws(FetchError) in
                if reply.status == 404 { throw .notFound }
                try reply.checkStatus(at: connection.now)
                guard let results = reply.json[key]["result"].array else { throw .badReply }
                return results
            })
    }

    private func signing(_ request: Request) -> Request {
        var request = request
        request.headers += Self.headers(cookie: cookie)
        request.secretParameter = "&crumb=" + crumb.percentEncoded
        return request
    }

    private static func headers(cookie: String) -> [String] { cookie.isEmpty ? [] : ["Cookie: " + cookie] }

    private static func current(replacing rejected: YahooCrumb?, via connection: Connection) throws(FetchError)
        -> YahooCrumb
    {
        handshake.lock()
        defer { handshake.unlock() }
        let file = connection.pool.home.file("yahoo-crumb.json", in: .cache)
        let saved = file.json
        if let cookie = saved["cookie"].string, let crumb = saved["crumb"].string,
            case let known = YahooCrumb(cookie: cookie, crumb: crumb), known != rejected
        {
            return known
        }
        // This page is a 404 that sets the cookie. If it is out of reach, the next request shows whether all of Yahoo is.
        var cookies: [String] = []
        do {
            cookies = try connection.send(Request(cookieHost, "/")).values(ofHeader: "Set-Cookie")
        } catch  where error.isNetwork {}
        let cookie = cookies.map { $0.cut(at: ";")?.before ?? $0 }.joined(separator: "; ")
        let request = Request(Yahoo.host, "/v1/test/getcrumb", headers: headers(cookie: cookie) + ["Accept: */*"])
        let reply = try connection.send(request)
        do { try reply.checkStatus(at: connection.now) } catch {
            throw error.isDenial && cookie.isEmpty ? .noCookie(host: cookieHost) : error
        }
        let crumb = String(decoding: reply.body, as: UTF8.self).trimmed
        // An error text can come with status 200, and must not be saved as the token.
        guard (1...64).contains(crumb.utf8.count), crumb.utf8.allSatisfy({ $0 > 0x20 && !"<{".utf8.contains($0) })
        else {
            throw .badReply
        }
        file.home.log.attempt("saving Yahoo's cookie") {
            try file.update { _ in JSON(["cookie": .string(cookie), "crumb": .string(crumb)]) }
        }
        return YahooCrumb(cookie: cookie, crumb: crumb)
    }
}
