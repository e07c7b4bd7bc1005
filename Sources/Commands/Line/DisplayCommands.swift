import Engine
import Store

extension Command {
    static var next: Command { turning("next", by: 1) }
    static var previous: Command { turning("previous", by: -1) }

    private static func turning(_ name: String, by step: Int) -> Command {
        Command(name: name, summary: "turn every bar to the \(name) page", example: "tickline " + name) {
            invocation, world in
            let settings = world.settingsOrDefaults().settings
            try Display.update(in: world.home) {
                $0.turn(by: step, at: world.now, every: settings.rotateSeconds)
            }
            try Output(invocation, world, settings: settings).printIfWatermarked("Turned the page.")
        }
    }

    static var hide: Command {
        Command(
            name: "hide", operands: "[on|off]", operandCount: 0...1, completion: .words { ["on", "off"] },
            summary: "blank the line and stop fetching; again to undo", example: "tickline hide on"
        ) { invocation, world in
            let wanted = try invocation.operands.first.map(invocation.isOn)
            var isHidden = false
            try Display.update(in: world.home) { display in
                display.isHidden = wanted ?? !display.isHidden
                isHidden = display.isHidden
            }
            let message = isHidden ? "The line is hidden. 'tickline hide off' brings it back." : "The line is shown."
            try Output(invocation, world).print(message)
        }
    }
}
