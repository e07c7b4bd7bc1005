import Engine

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

    static var listed: [Command] {
        [
            .add, .remove, .move, .list, .next, .previous, .hide, .search, .show, .news, .open, .browse,
            .holdings, .hold, .importing, .alert, .buy, .sell, .portfolio, .refresh, .feed, .initialize, .completions,
            .doctor,
            .help,
        ]
    }

    static var hidden: [Command] { [.refresher, .prompt, .notify, .complete, .manual] }

    /// `options` is tried first so that drawing the line need not build `allOptions`.
    func takes(_ option: Option) -> Bool { options.contains(option) || allOptions.contains(option) }

    var allOptions: [Option] { options + [.demo, .help] + (name.isEmpty ? [.version] : []) }
}
