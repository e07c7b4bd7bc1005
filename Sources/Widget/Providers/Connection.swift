import Formats
import Posix
import Prices
import Store

/// A provider's only way to its service. It keeps the quota and the back-off, and keeps the key out of replies.
package struct Connection: Sendable {
    /// A wait of up to this many seconds, as for a limit per second, is sat out and not reported.
    package static let longestPause: Double = 2

    package let provider: any Provider
    private(set) var pool: ProviderPool
    /// The name under which back-offs are kept. It is the provider's, unless an endpoint has back-offs of its own.
    var stateName: String
    /// Whether to answer from stored replies alone, however old.
    var isFromStoreOnly: Bool = false
    /// Whether to leave the last fifth of the main quota to the prices.
    var leavesQuotaForPrices: Bool = false

    /// When the poll that it is for began, if its requests were made up beforehand.
    private(set) var pollTime: Double?

    /// Set for a trial, which goes by no back-off and no stored reply. It holds the status of the last reply.
    private var trial: Guarded<Int?>?

    init(_ provider: any Provider, pool: ProviderPool) {
        self.provider = provider
        self.pool = pool
        stateName = provider.stateName
    }

    /// A connection that asks the service whatever it said before, though still within its quota.
    package var forTrial: Connection {
        var connection = self
        connection.trial = Guarded(nil)
        return connection
    }

    /// A connection over which the requests that `plan` makes up go in one run, if they are sent in that order.
    package func expecting(_ plan: (Connection) -> [Request?]) -> Connection {
        var connection = self
        connection.pollTime = now
        connection.pool.transport = pool.transport?.expecting(plan(connection).compactMap { $0.map(withUsualHeaders) })
        return connection
    }

    private func withUsualHeaders(_ bare: Request) -> Request {
        var request = bare
        request.headers.append(Request.header(userAgent: pool.userAgent))
        if !request.headers.contains(where: { $0.hasPrefix("Accept:") }) {
            request.headers.append("Accept: application/json")
        }
        return request
    }

    var isTrial: Bool { trial != nil }
    /// In a trial, the HTTP status of the last request, if it got one.
    package var lastStatus: Int? { trial?.value }

    package var now: Double { pool.clock.now() }
    /// Those of the provider's keys that are set, in order.
    var keys: [String] { provider.keyNames.compactMap { pool.keys[$0] } }
    /// The name of the first key that the provider needs and that is not set.
    package var missingKey: String? { provider.keyNames.first { pool.keys[$0] == nil } }

    package var quotas: [Quota] {
        provider.quotas(raisedTo: pool.quotas.last { $0.provider == provider.name }?.requests)
    }

    package var state: ProviderState {
        var state = pool.states[stateName]
        state.forgetFailure(unlessKeyIs: keyFingerprint)
        return state
    }

    /// Tells one key from another, but is too short to test guesses at a key against.
    private var keyFingerprint: String? { keys.isEmpty ? nil : String(keys.joined(by: " ").fingerprint.suffix(4)) }

    /// Notes which of the symbols that were asked for got a price, and why not where that is known.
    package func record(asked: [Symbol], settled: Set<Symbol>, reason: (Symbol) -> String?) {
        pool.states.update(stateName) { $0.record(asked: asked, settled: settled, reason: reason, at: now) }
    }

    /// Runs one job of however many requests, unless a back-off forbids it, and records how it went.
    ///
    /// A refusal is always recorded. `recordsEveryOutcome` adds successes and other failures, which start a back-off.
    package func attempt<Result>(
        isUrgent: Bool, recordsEveryOutcome: Bool, _ job: () throws(FetchError) -> Result
    ) throws(FetchError) -> Result {
        if let missingKey { throw .missingKey(missingKey) }
        let started = now
        try checkBackOff(isUrgent: isUrgent, at: started)
        do {
            let result = try job()
            if recordsEveryOutcome { recordSuccess(started: started) }
            return result
        } catch {
            if error.backOff(failures: 1) != nil, recordsEveryOutcome || error.isRefusal { record(error) }
            throw error
        }
    }

    /// Runs a job whose faults have a back-off of their own, under `name`, so that they stop no price. A refusal stops
    /// both, unless it is a denial, which may be of that one call alone.
    package func attempt<Result>(aside name: String, isUrgent: Bool, _ job: (Connection) throws(FetchError) -> Result)
        throws(FetchError) -> Result
    {
        var own = self
        own.stateName += "-" + name
        try checkBackOff(isUrgent: isUrgent, at: now)
        do {
            return try own.attempt(isUrgent: isUrgent, recordsEveryOutcome: true) { () throws(FetchError) in
                try job(own)
            }
        } catch {
            if error.isRefusal, !error.isDenial { record(error) }
            throw error
        }
    }

    /// The symbol's splits since `time`. One that the service does not know has none, unless it has `priced` it.
    package func splits(of symbol: Symbol, since time: Double, priced: Bool, isUrgent: Bool) throws(FetchError)
        -> [Split]
    {
        try attempt(aside: "splits", isUrgent: isUrgent) { own throws(FetchError) in
            do throws(FetchError) { return try provider.splits(of: symbol, since: time, via: own) } catch .notFound {
                if priced { throw .badReply }
                return []
            }
        }
    }

    private func recordSuccess(started: Double) {
        var hasRecovered = false
        pool.states.update(stateName) { state in
            let wasFailing = state.failure != nil
            state.recordSuccess(at: now, started: started)
            hasRecovered = wasFailing && state.failure == nil
        }
        if hasRecovered { log("answers again") }
    }

    private func record(_ error: FetchError) {
        pool.states.update(stateName) { state in
            state.forgetFailure(unlessKeyIs: keyFingerprint)
            state.record(
                error, remedy: remedy(for: error), at: now, keyFingerprint: keyFingerprint, route: pool.transport?.route
            )
        }
        log(error.message)
    }

    package func remedy(for error: FetchError) -> String { error.remedy(keyFile: Keys.shownPath(in: pool.home)) }

    /// Writes to the log under the provider's name, followed by the `part` of its service that is meant.
    package func log(_ event: String, part: String = "") { pool.home.log.note(stateName + part, event) }

    /// Throws during a back-off. A refusal holds back every job. Any other failure holds back only a job that is not
    /// urgent and would go by the same route.
    func checkBackOff(isUrgent: Bool, at now: Double) throws(FetchError) {
        let state = state
        guard !isTrial, let failure = state.failure, state.wait(at: now) > 0 else { return }
        if failure.isRefusal || (!isUrgent && failure.route == pool.transport?.route) {
            throw .waiting(seconds: state.wait(at: now), cause: failure.message)
        }
    }

    /// Sends one request. Call it within `attempt`.
    func send(_ request: Request) throws(FetchError) -> Reply {
        guard let transport = pool.transport, !isFromStoreOnly else { throw .offline }
        trial?.update { $0 = nil }
        let counted = try reserveQuota()
        do {
            var reply = try transport.send(withUsualHeaders(request))
            trial?.update { $0 = reply.status }
            // A shorter "key" is a placeholder, and hiding it would only garble the reply.
            for key in keys where key.utf8.count >= 5 {
                reply.body = Array(reply.body.parts(around: Array(key.utf8)).joined(separator: "[key]".utf8))
            }
            return reply
        } catch {
            // A request that never reached the service gives its place in the quota back.
            if let counted, error.isUnconnected || error.isLocal {
                pool.states.update(stateName) { state in
                    if let index = state.requests.lastIndex(where: { abs($0 - counted) < 0.01 }) {
                        state.requests.remove(at: index)
                    }
                }
            }
            throw error
        }
    }

    /// Counts a request before it is made, so that neither a crash nor another process can overrun the quota. Gives the
    /// time under which it was counted, or nil if the provider has no quota.
    private func reserveQuota() throws(FetchError) -> Double? {
        var quotas = quotas
        if leavesQuotaForPrices, let main = quotas.first {
            quotas[0] = Quota(requests: main.requests - main.requests / 5, seconds: main.seconds)
        }
        guard let longest = quotas.map(\.seconds).max() else { return nil }
        var wait = 0.0
        // Other processes may take each free request first, so the tries are limited.
        for _ in 0..<8 {
            let time = now
            let isSaved = pool.states.update(stateName) { state in
                state.requests.removeAll { abs(time - $0) >= longest }
                wait = state.wait(for: quotas, at: time)
                if wait == 0 { state.requests.append(time) }
            }
            guard isSaved else { throw .cannotCount }
            if wait == 0 { return time }
            guard wait <= Self.longestPause else { break }
            pool.clock.sleep(wait + 0.05)
        }
        throw .waiting(seconds: wait, cause: "its quota is spent")
    }

    /// Makes one research request, such as for a chart or news, unless a stored reply is under `seconds` old.
    func fetch<Result>(
        _ request: Request, keepFor seconds: Double, send customSend: ((Request) throws(FetchError) -> Reply)? = nil,
        decode: (Reply) throws(FetchError) -> Result
    ) throws(FetchError) -> Result {
        let store = pool.replies
        let turn = store.turn(for: request)
        turn.lock()
        defer { turn.unlock() }
        let maximumAge = isFromStoreOnly ? .infinity : seconds
        if provider.allowsStoring, !isTrial, let stored = store.reply(to: request, at: now, maximumAge: maximumAge),
            let result = try? decode(stored)
        {
            return result
        }
        return try attempt(isUrgent: true, recordsEveryOutcome: false) { () throws(FetchError) in
            let reply = if let customSend { try customSend(request) } else { try send(request) }
            let result = try decode(reply)
            if provider.allowsStoring, reply.status == 200 { store.keep(reply, to: request, at: now) }
            return result
        }
    }
}
