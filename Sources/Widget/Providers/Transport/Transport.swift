import Formats
import Posix
import Prices

/// An https GET.
package struct Request: Sendable {
    package let host: String
    /// The path and query, already encoded.
    package let target: String
    package var headers: [String]
    /// A query parameter that holds a key or a token, kept apart so that it is never part of a file's name.
    var secretParameter: String = ""

    /// Values in `query` are encoded here; `path` must be already.
    init(_ host: String, _ path: String, _ query: KeyValuePairs<String, String> = [:], headers: [String] = []) {
        self.host = host
        self.headers = headers
        target = path + (query.isEmpty ? "" : "?" + query.map { $0 + "=" + $1.percentEncoded }.joined(separator: "&"))
    }

    /// The `User-Agent` header, with the user's setting if there is one.
    static func header(userAgent: String?) -> String {
        "User-Agent: " + (userAgent ?? "Mozilla/5.0 (compatible; tickline/\(Product.version))")
    }

    /// Everything after the scheme.
    package var address: String { host + target + secretParameter }
}

package struct Reply: Sendable {
    package let status: Int
    package var headers: [String] = []
    package var body: [UInt8]

    /// Null for a body that is not JSON.
    var json: JSON { (try? JSON(parsing: body[...])) ?? .null }

    func values(ofHeader name: String) -> [String] {
        headers.compactMap { $0.cut(at: ":") }.filter { $0.before.equalsIgnoringCase(name) }.map(\.after.trimmed)
    }

    /// Throws the usual meaning of a status that is not success.
    func checkStatus(at now: Double) throws(FetchError) {
        switch status {
        case 200..<300: return
        case 401, 403, 429: throw .refused(status: status, retryAfter: retryAfter(now: now))
        default: throw .serviceFault(status: status, retryAfter: retryAfter(now: now))
        }
    }

    /// `Retry-After` is seconds or a date such as `Fri, 25 Dec 2026 09:00:00 GMT`. A day is the most that we obey.
    private func retryAfter(now: Double) -> Double? {
        guard let value = values(ofHeader: "Retry-After").first else { return nil }
        var seconds = Amount(value)?.double
        let words = value.words
        if words.count == 6, let month = CivilTime.monthNames.firstIndex(of: words[2]) {
            let iso = "\(words[3])-\(String(month + 1).zeroPadded(to: 2))-\(words[1])T\(words[4])"
            seconds = CivilTime.parse(iso: iso).map { $0 - now }
        }
        return seconds.flatMap { $0 > 0 ? min($0, Seconds.day) : nil }
    }
}

/// Carries a request to a service.
package protocol Transport: Sendable {
    /// Differs between transports that could fare differently, as through another proxy.
    var route: String { get }

    /// Gives any complete reply, whatever its status. Redirects are not followed.
    func send(_ request: Request) throws(FetchError) -> Reply

    /// A transport for a caller that is about to send these requests, in this order, to one host and with the same
    /// headers. It may send each before it is asked to, unless an earlier one has failed.
    func expecting(_ requests: [Request]) -> any Transport
}

extension Transport {
    package var route: String { "" }

    package func expecting(_ requests: [Request]) -> any Transport { self }
}

extension Environment {
    package var isOffline: Bool {
        self["TICKLINE_OFFLINE"].map { value in !["0", "false", "no", "off"].contains(where: value.equalsIgnoringCase) }
            ?? false
    }
}
