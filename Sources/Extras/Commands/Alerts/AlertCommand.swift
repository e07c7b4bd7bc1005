import Alerts
import Formats
import Prices
import Refresher
import Snapshot
import Spans
import Store
import Views

extension Command {
    static var alert: Command {
        Command(
            name: "alert", operands: "[[remove] [SYM] CONDITION LEVEL | seen | test]",
            operandCount: 0...5,
            completion: .alertWords, summary: "be told of a price above or below a level, or of a move",
            options: [.json, .ascii, .locale], example: "tickline alert AAPL above 350"
        ) { typed, world in
            let invocation = typed.settingCommentApart()
            let output = try Output(needingSettings: invocation, world)
            Desktop(home: world.home, environment: world.environment).noteSession(isInUse: true)
            let words = invocation.operands.flatMap(\.words)
            switch (words.first?.lowercased(), words.count) {
            case (nil, _), ("list", 1): try output.listAlerts()
            case ("seen", 1): try output.clearMarks()
            case ("test", 1): try output.testRoutes()
            case ("remove", 2) where !words[1].includes(">") && !words[1].includes("<"):
                let symbol = try invocation.symbol(words[1])
                let removed = try world.home.alertsFile.remove { $0.symbol == symbol }
                try output.confirm(removalOf: removed, orSay: "\(symbol.text) has no alert")
            case ("remove", 1): throw invocation.error("'alert remove' needs a symbol")
            case ("remove", _):
                let alert = try invocation.alert(in: Array(words.dropFirst()))
                let removed = try AlertDesk(world, settings: output.settings).remove(alert)
                try output.confirm(removalOf: removed, orSay: "there is no such alert")
            default:
                try output.setAlert(typedIn: invocation)
            }
        }
    }
}

extension Invocation {
    fileprivate func alert(in words: [String]) throws(UsageError) -> Alert {
        do { return try Alert(words: words) } catch {
            // The shell takes `> 350` for a file to write to, and `$356` for a variable.
            let mayBeCutShort = !words.dropFirst().contains { $0.unicodeScalars.contains(where: \.isASCIIDigit) }
            throw self.error(error.cause + (mayBeCutShort ? ". In a shell, put >, < and $ in single quotes" : ""))
        }
    }
}

extension Output {
    private var pauseNotice: [[Span]] {
        Inputs(world).display.isHidden ? [[Span("Alerts are paused until 'tickline hide off'.")]] : []
    }

    fileprivate func setAlert(typedIn typed: Invocation) throws {
        var invocation = try settlingNumbers(in: typed)
        var alert = try invocation.alert(in: invocation.operands.flatMap(\.words))
        _ = try world.home.alertsFile.load()
        if !alert.isOnEverything { try check(alert.symbol) }
        if !alert.condition.isMove { try refuseBareSum(for: alert.symbol) }
        if let levels = AlertDesk(world, settings: settings).twoLevels(of: alert), let last = invocation.operands.last {
            // A bare level is the end of the last word.
            let answers = levels.map { Question.Answer($0.meaning, by: .replace(last, with: last + " " + $0.code)) }
            invocation = try ask(Question("that level may be in either of two units", answers), about: invocation)
            alert = try invocation.alert(in: invocation.operands.flatMap(\.words))
        }
        if alert.symbol.isTotal || alert.isOnEverything {
            _ = freshSnapshot(of: Inputs(world).symbols(watchedBy: [alert]))
        }
        let status = try AlertDesk(world, settings: settings).set(alert, comment: invocation.comment)
        try print(status.confirmation(on: viewport) + pauseNotice, json: status.json(at: world.now))
        world.warn(Inputs(world).alerts.warnings)
        warnOfDelivery()
    }

    private func warnOfDelivery() {
        for check in AlertChecks(world: world, settings: settings).faultsInDelivery {
            world.warn("\(check.subject): \(check.summary)")
        }
    }

    fileprivate func listAlerts() throws {
        let inputs = Inputs(world)
        let list = try inputs.alertList.get()
        let snapshot = freshSnapshot(of: inputs.symbols(watchedBy: list.alerts))
        let board = inputs.alerts
        let statuses = inputs.alertStatuses(in: snapshot)
        let none = [[Span("No alerts yet. Try: tickline alert AAPL above 350", .muted)]]
        try print(
            statuses.isEmpty ? none : AlertStatus.table(of: statuses, on: viewport) + pauseNotice,
            json: .array(statuses.map { $0.json(at: world.now) }))
        let grouped = list.doubtfulNumbers(for: viewport.numbers)
        world.warn(board.warnings + grouped.map(world.home.alertsFile.fault))
        if !statuses.isEmpty { warnOfDelivery() }
        var launcher = Launcher(world)
        if board.needsRefresher, waiting(for: { [world] in RefresherProcess(world).isHung }) {
            world.warn("the refresher is stopped or hung, so nothing was watching; another is taking its place")
            launcher.replaceIfHung()
        }
        if !inputs.display.isHidden { launcher.keepDelivering(board) }
        launcher.keepWatching(board)
    }

    fileprivate func confirm(removalOf removed: [Alert], orSay lack: String) throws {
        guard !removed.isEmpty else { throw Problem(lack, remedy: "'tickline alert' lists them.") }
        try print(
            removed.map { [Span("Removed " + $0.text(in: presentation.style))] },
            json: JSON(["removed": .array(removed.map { .string($0.text) })]))
    }

    fileprivate func clearMarks() throws {
        let cleared = try world.home.alertsFile.markSeen(at: world.now)
        try print(
            [[Span(cleared.isEmpty ? "Nothing is marked." : "Cleared \(counted(cleared.count, "mark")).")]],
            json: JSON(["cleared": .array(cleared.map { .string($0.text) })]))
    }
}
