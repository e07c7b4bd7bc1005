import Formats
import Prices
import Store

/// The state of every alert. Phases, marks and the outbox share one file, so a firing is saved whole or not at all.
package struct AlertStates: Equatable, Sendable {
    private var states: [String: AlertState] = [:]
    /// The alerts that the states are for, as their file last had them.
    package private(set) var alerts: [Alert] = []
    var outbox = Outbox()
    /// Why the states could not be saved in their own file. They are then in the spare one.
    private var unsavedCause: String?

    package static func ownFile(in home: Home) -> StoredFile { home.file("alerts.json", in: .state) }

    /// Where the states go when their own file cannot be written. It is in the cache, since alerts fire only on prices
    /// that are being saved there.
    package static func spareFile(in home: Home) -> StoredFile { home.file("alerts-spare.json", in: .cache) }

    package init(home: Home) {
        let spare = Self.spareFile(in: home).json
        self.init(spare.isNull ? Self.ownFile(in: home).json : spare)
    }

    /// Why the states are in the spare file, if they are.
    package static func fault(in home: Home) -> Problem? {
        spareFile(in: home).json["unsaved"].tidyText.map { cause in
            Problem(
                "how the alerts stand cannot be saved, and is kept in the cache for now: " + cause,
                remedy: "make that a file that you can write to")
        }
    }

    private init(_ json: JSON) {
        alerts = json["alerts"].elements.compactMap { try? Alert(words: $0.string?.words ?? []) }
        outbox = Outbox(json["outbox"])
        unsavedCause = json["unsaved"].string
        // The states share an object with "alerts", "outbox" and "unsaved", and only their keys contain a space.
        for member in json.members where member.key.includes(" ") { states[member.key] = AlertState(member.value) }
    }

    package subscript(alert: Alert) -> AlertState {
        get { states[alert.key] ?? AlertState() }
        set { states[alert.key] = newValue == AlertState() ? nil : newValue }
    }

    func has(_ alert: Alert) -> Bool { states[alert.key] != nil }

    /// An alert on everything, as one alert for each symbol that has made the move.
    package func instances(of alert: Alert) -> [Alert] {
        let index = AlertIndex([alert])
        return states.filter { $0.value.phase != .armed }.keys.sorted().compactMap { index[$0] }
    }

    /// Puts the notice of an alert that has just fired in the outbox. Its mark stays until a courier says otherwise.
    mutating func post(_ notice: Notice, of alert: Alert, in state: inout AlertState) {
        if outbox.add(notice, key: alert.key) { state.markedUntil = notice.time + Letter.lifeSeconds }
    }

    /// Counts the mark's time from the letter's delivery, unless that `isAwaited` or the alert has fired again since.
    mutating func endMark(of letter: Letter, isAwaited: Bool) {
        guard let key = letter.key, states[key]?.firedAt == letter.notice.time else { return }
        let end = (letter.toldAt ?? letter.notice.time) + AlertState.markSeconds
        states[key]?.markedUntil = min(isAwaited ? .infinity : end, letter.notice.time + Letter.lifeSeconds)
    }

    /// Drops the states of all but these alerts, so that one that is removed and set again starts afresh.
    mutating func keep(only alerts: [Alert]) {
        guard alerts != self.alerts || (alerts.isEmpty && !states.isEmpty) else { return }
        self.alerts = alerts
        let index = AlertIndex(alerts)
        states = states.filter { index.written(for: $0.key) != nil }
        outbox.update { if let key = $0.key, index.written(for: key) == nil { $0.giveUp() } }
    }

    /// Reads, changes and saves the states in one locked step.
    ///
    /// The lock is the cache's, so that a publisher can judge its prices and save them in a single step.
    static func update(in home: Home, _ change: (inout AlertStates) -> Void) throws {
        try QuoteCache(home: home).file.locking { _ in try updateUnderLock(in: home, change) }
    }

    /// The same as `update`, for a caller that already holds the cache's lock.
    static func updateUnderLock(in home: Home, _ change: (inout AlertStates) -> Void) throws {
        let old = AlertStates(home: home)
        var new = old
        change(&new)
        guard new != old || old.unsavedCause != nil else { return }
        do {
            new.unsavedCause = nil
            try ownFile(in: home).replace(with: new.json)
            spareFile(in: home).path.map(home.files.delete)
        } catch {
            new.unsavedCause = "\(error)"
            home.log.note("saving the alerts' state", "failed: \(error)")
            if new != old { try spareFile(in: home).replace(with: new.json) }
        }
    }

    private var json: JSON {
        let members = states.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) }
        let others = JSON([
            "alerts": .array(alerts.map { .string($0.text) }), "outbox": outbox.json,
            "unsaved": unsavedCause.map(JSON.string),
        ])
        return .object(members + others.members)
    }
}
