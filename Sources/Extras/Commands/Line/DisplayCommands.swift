import Formats
import Refresher
import Snapshot
import Store

extension Command {
    static var next: Command { turning("next", by: 1) }
    static var previous: Command { turning("previous", by: -1) }

    private static func turning(_ name: String, by step: Int) -> Command {
        Command(name: name, summary: "turn every bar to the \(name) page", example: "tickline " + name) {
            invocation, world in
            let settings = Inputs(world).settingsOrDefaults().settings
            try Display.update(in: world.home) {
                $0.turn(by: step, at: world.now, every: settings.rotateSeconds)
            }
            try Output(invocation, world, settings: settings).printIfWatermarked("Turned the page.")
        }
    }

    static var hide: Command {
        Command(
            name: "hide", operands: "[amounts] [on|off]", operandCount: 0...2,
            completion: .words { ["on", "off", "amounts"] },
            summary: "blank the line and stop fetching, or mask your own sums; again to undo",
            example: "tickline hide amounts"
        ) { invocation, world in
            var words = invocation.operands[...]
            let choice = try words.first.map {
                try invocation.choice($0, "choice", among: ["on", "off", "amounts"]) { $0 }
            }
            let isAboutAmounts = choice == "amounts"
            if isAboutAmounts { words.removeFirst() }
            if let extra = words.dropFirst().first { throw invocation.error("unexpected argument \(extra.quoted)") }
            let wanted = try words.first.map(invocation.isOn)
            var message = ""
            let board = Inputs(world).alerts
            try Display.update(in: world.home) { display in
                message =
                    isAboutAmounts
                    ? display.hideAmounts(wanted) : display.hideLine(wanted, hasAlerts: !board.alerts.isEmpty)
            }
            var launcher = Launcher(world)
            if !Inputs(world).display.isHidden { launcher.keepWatching(board) }
            try Output(invocation, world).print(message)
        }
    }
}

/// Each method sets its flag to `wanted`, or toggles it if that is nil, and returns a sentence about the new state.
extension Display {
    fileprivate mutating func hideAmounts(_ wanted: Bool?) -> String {
        hidesAmounts = wanted ?? !hidesAmounts
        return hidesAmounts
            ? "Your amounts are hidden. 'tickline hide off' brings them back." : "Your amounts are shown."
    }

    fileprivate mutating func hideLine(_ wanted: Bool?, hasAlerts: Bool) -> String {
        isHidden = wanted ?? !isHidden
        if wanted == false { hidesAmounts = false }
        if isHidden, hasAlerts {
            return "The line is hidden, and alerts are paused. 'tickline hide off' brings both back."
        }
        if isHidden { return "The line is hidden. 'tickline hide off' brings it back." }
        return hidesAmounts ? "The line is shown, with your amounts hidden." : "The line is shown."
    }
}
