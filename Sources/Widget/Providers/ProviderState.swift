import Formats
import Posix
import Prices
import Store

/// Our standing with one service: its last result, its back-off and the requests that count against its quota.
package struct ProviderState: Equatable, Sendable {
    package struct Failure: Equatable, Sendable {
        package let message: String
        package let remedy: String
        package let time: Double
        package let wait: Double
        package let isRefusal: Bool
        /// How many failures of the same sort came in a row.
        let count: Int
        /// For a rejected key, its fingerprint, so that a new key gets a new chance.
        let keyFingerprint: String?
        /// The route of the transport that failed, so that one shell's dead proxy holds up no other shell.
        let route: String?
    }

    /// How many times in a row the service gave no price for a symbol, and the last such time.
    package struct Miss: Equatable, Sendable {
        package let count: Int
        package let time: Double
        /// Why its answer could not be used, if it gave one.
        package let reason: String?
    }

    package private(set) var lastSuccess: Double?
    package private(set) var failure: Failure?
    package private(set) var lastRefusal: Double?
    /// When each request that counts against a quota was made.
    var requests: [Double] = []
    /// The symbols for which the service keeps giving no price, by key.
    package private(set) var misses: [String: Miss] = [:]

    /// Seconds of back-off left. A back-off that began in the future is void, since the clock has jumped.
    package func wait(at now: Double) -> Double {
        guard let failure, failure.time <= now + Seconds.clockSkew else { return 0 }
        return max(0, failure.time + failure.wait - now)
    }

    package func used(of quota: Quota, at now: Double) -> Int { requests.count { abs(now - $0) < quota.seconds } }

    /// Seconds until every quota has room for one more request.
    package func wait(for quotas: [Quota], at now: Double) -> Double {
        quotas.map { quota in
            let counted = requests.filter { abs(now - $0) < quota.seconds }.sorted()
            return counted.count < quota.requests ? 0 : counted[counted.count - quota.requests] + quota.seconds - now
        }.max() ?? 0
    }

    mutating func recordSuccess(at now: Double, started: Double) {
        // To the second, so that a run of quick requests does not rewrite the state for each.
        lastSuccess = now.rounded(.up)
        // A refusal that came while this request was under way still stands.
        if let failure, failure.isRefusal, failure.time > started, wait(at: now) > 0 { return }
        failure = nil
    }

    mutating func record(_ error: FetchError, remedy: String, at now: Double, keyFingerprint: String?, route: String?) {
        // Requests that ran side by side fail together, which is one failure.
        if failure?.isRefusal == true, wait(at: now) > 0 { return }
        var count = 1
        if let failure, failure.isRefusal == error.isRefusal {
            // A long silence was a suspend or a rest, after which a failure starts a new run.
            let isSoonAfter = abs(now - failure.time - failure.wait) < Seconds.minute
            if error.isRefusal || (failure.message == error.message && isSoonAfter) { count = failure.count + 1 }
        }
        guard let wait = error.backOff(failures: count) else { return }
        failure = Failure(
            message: error.message, remedy: remedy, time: now, wait: wait, isRefusal: error.isRefusal, count: count,
            keyFingerprint: error == .badKey ? keyFingerprint : nil, route: route)
        if error.isRefusal { lastRefusal = now }
    }

    mutating func record(asked: [Symbol], settled: Set<Symbol>, reason: (Symbol) -> String?, at now: Double) {
        misses = misses.filter { abs(now - $0.value.time) < Seconds.week }
        for symbol in asked {
            misses[symbol.key] =
                settled.contains(symbol)
                ? nil : Miss(count: (misses[symbol.key]?.count ?? 0) + 1, time: now, reason: reason(symbol))
        }
    }

    mutating func forgetFailure(unlessKeyIs fingerprint: String?) {
        guard let refused = failure?.keyFingerprint, refused != fingerprint else { return }
        failure = nil
        lastRefusal = nil
    }
}

extension ProviderState {
    init(_ json: JSON) {
        lastSuccess = json["lastSuccess"].time
        lastRefusal = json["lastRefusal"].time
        requests = json["requests"].elements.compactMap(\.time)
        for member in json["misses"].members {
            misses[member.key] = member.value[1].time.map {
                Miss(count: max(1, member.value[0].integer ?? 1), time: $0, reason: member.value[2].tidyText)
            }
        }
        let failed = json["failure"]
        guard let message = failed["message"].tidyText, let remedy = failed["remedy"].tidyText,
            let time = failed["time"].time
        else { return }
        failure = Failure(
            message: message, remedy: remedy, time: time,
            wait: min(failed["wait"].time ?? 0, Seconds.day),
            isRefusal: failed["refusal"].bool ?? false, count: max(1, failed["count"].integer ?? 1),
            keyFingerprint: failed["key"].string, route: failed["route"].string)
    }

    var json: JSON {
        JSON([
            "lastSuccess": lastSuccess.map(JSON.init(seconds:)), "lastRefusal": lastRefusal.map(JSON.init(seconds:)),
            "failure": failure.map { failure in
                JSON([
                    "message": .string(failure.message), "remedy": .string(failure.remedy),
                    "time": JSON(seconds: failure.time),
                    "wait": JSON(seconds: failure.wait), "refusal": .bool(failure.isRefusal),
                    "count": JSON(failure.count), "key": failure.keyFingerprint.map(JSON.string),
                    "route": failure.route.map(JSON.string),
                ])
            },
            "misses": .object(
                misses.sorted { $0.key < $1.key }.map {
                    JSON.Member(
                        $0, .array([JSON($1.count), JSON(seconds: $1.time), $1.reason.map(JSON.string) ?? .null]))
                }),
            "requests": requests.isEmpty ? nil : .array(requests.map(JSON.init(seconds:))),
        ])
    }
}

/// Every service's state, in the state folder, where every process shares them.
package final class ProviderStates: Sendable {
    private let home: Home
    /// States that could not be written, kept so that a read-only or full disk does not undo a back-off.
    private let unsaved = Guarded<[String: ProviderState]>([:])

    package init(home: Home) { self.home = home }

    package var folder: String? { file("").path?.parentPath }

    private func file(_ name: String) -> StoredFile { home.file("providers/\(name).json", in: .state) }

    package subscript(name: String) -> ProviderState { unsaved.value[name] ?? ProviderState(file(name).json) }

    /// False if the change could not be saved, and so lasts only as long as this process.
    @discardableResult
    func update(_ name: String, _ change: (inout ProviderState) -> Void) -> Bool {
        var changed: ProviderState?
        let saved: Void? = home.log.attempt("saving the state of " + name) {
            try file(name).update { json in
                var state = unsaved.value[name] ?? ProviderState(json)
                change(&state)
                changed = state
                return state.json
            }
        }
        let isSaved = saved != nil
        if changed == nil {
            var state = self[name]
            change(&state)
            changed = state
        }
        unsaved.update { $0[name] = isSaved ? nil : changed }
        return isSaved
    }
}
