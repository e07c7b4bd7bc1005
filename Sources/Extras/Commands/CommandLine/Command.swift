import World

/// One row of the table that drives parsing, help, completions and the man page.
struct Command: Sendable {
    /// What an operand or a flag's value completes to.
    enum Completion: Sendable {
        /// `positions` are symbols in the paper portfolio, `held` in the holdings, and `alerted` in the alerts.
        /// `alertWords` are the actions of `alert`, and the favorites.
        case nothing, favorites, groups, positions, held, accounts, files, alertWords, alerted
        case words(@Sendable () -> [String])
    }

    /// Empty for the command that prints the line. A name that starts with two underscores is not for users to type.
    let name: String
    var operands: String = ""
    var operandCount: ClosedRange<Int> = 0...0
    var completion: Completion = .nothing
    let summary: String
    var options: [Option] = []
    var example: String = ""
    let run: @Sendable (Invocation, World) throws -> Void

    /// The commands that users type, by task.
    static var groups: KeyValuePairs<String, [Command]> {
        [
            "Put it in your bar": [.initialize, .doctor], "Choose your favorites": [.add, .remove, .move, .list],
            "Control the bars": [.next, .previous, .hide, .refresh, .feed],
            "Follow your own money": [.holdings, .hold, .importing, .alert],
            "Look closer": [.browse, .search, .show, .news, .open], "Trade on paper": [.buy, .sell, .portfolio],
            "Get help": [.help, .completions],
        ]
    }

    static var listed: [Command] { groups.flatMap(\.value) }

    static var hidden: [Command] { [.prompt, .refresher, .window, .notify, .complete, .manual] }

    /// `options` is tried first so that drawing the line need not build `allOptions`.
    func takes(_ option: Option) -> Bool { options.contains(option) || allOptions.contains(option) }

    var allOptions: [Option] { options + [.demo, .help] + (name.isEmpty ? [.version] : []) }
}
