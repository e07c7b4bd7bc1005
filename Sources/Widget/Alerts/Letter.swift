import Formats
import Prices

/// A notice in the outbox, with how far its delivery has come.
struct Letter: Equatable, Sendable {
    /// How long a notice waits to be delivered, and a ticker stays marked for it.
    static let lifeSeconds: Double = Seconds.day

    let notice: Notice
    /// The key of the alert that fired. A notice that 0.3.0 left has none.
    let key: String?
    /// No other letter in the outbox has it.
    let number: Int
    /// Whether a courier has yet to try every route.
    var isNew = true
    var awaitsDesktop = true
    var awaitsCommand = true
    /// When `onAlert` last failed for it.
    var failedAt: Double?
    /// Since when every try has found the settings missing or empty.
    var lacksSettingsSince: Double?
    /// When the desktop showed it; or until then, when `onAlert` ran.
    var toldAt: Double?

    /// A command that fails may have done part of its work, so each wait is as long as all before it. New settings end
    /// the wait.
    func isCommandDue(settingsSavedAt saved: Double, at now: Double) -> Bool {
        awaitsCommand
            && failedAt.map { saved > $0 || abs(now - $0) >= max(Outbox.retrySeconds, $0 - notice.time) } != false
    }

    /// The user has seen its mark. `onAlert` may do more than tell, so it still gets one run.
    mutating func markSeen() {
        awaitsDesktop = false
        awaitsCommand = awaitsCommand && failedAt == nil
    }

    mutating func giveUp() { (awaitsDesktop, awaitsCommand) = (false, false) }
}

extension Letter {
    /// Nil unless it has a notice's five texts. `isShown` is for a letter that does not say how far it has come.
    init?(_ json: JSON, number: Int, isShown: Bool) {
        let (words, progress) = (json.elements.compactMap(\.string), json[6])
        guard words.count == 5 else { return nil }
        var notice = Notice(
            symbol: words[0], price: words[1], alert: words[2], title: words[3], body: words[4], time: json[5].time ?? 0
        )
        // 0.3.0 put a total's sum in these.
        if progress.isNull, Symbol(notice.symbol)?.isTotal == true {
            (notice.title, notice.body) = ("An alert on " + notice.symbol, "")
        }
        self.init(
            notice: notice, key: progress["key"].string, number: progress["number"].integer ?? number,
            isNew: progress["new"].bool ?? true, awaitsDesktop: progress["desktop"].bool ?? !isShown,
            awaitsCommand: progress["command"].bool ?? true, failedAt: progress["failedAt"].time,
            lacksSettingsSince: progress["lacksSettings"].time, toldAt: progress["toldAt"].time)
    }

    var json: JSON {
        let words = [notice.symbol, notice.price, notice.alert, notice.title, notice.body].map(JSON.string)
        let progress = JSON([
            "key": key.map(JSON.string), "number": JSON(number), "new": .bool(isNew), "desktop": .bool(awaitsDesktop),
            "command": .bool(awaitsCommand), "failedAt": failedAt.map(JSON.init(seconds:)),
            "lacksSettings": lacksSettingsSince.map(JSON.init(seconds:)), "toldAt": toldAt.map(JSON.init(seconds:)),
        ])
        return .array(words + [JSON(seconds: notice.time), progress])
    }
}
