import Engine

/// One row of the table that drives parsing, help, completions and the man page.
struct Command: Sendable {
    /// What an operand or a flag's value completes to.
    enum Completion: Sendable {
        case nothing, favorites, groups, positions, held, accounts, files, alertWords, alerted
        case words(@Sendable () -> [String])
    }

    /// Empty for the line itself. A name that starts with two underscores is tickline's own business.
    let name: String
    var operands: String = ""
    var operandCount: ClosedRange<Int> = 0...0
    var completion: Completion = .nothing
    let summary: String
    var options: [Option] = []
    var example: String = ""
    let run: @Sendable (Invocation, World) throws -> Void

    static var named: [Command] {
        [
            .add, .remove, .move, .list, .next, .previous, .hide, .search, .show, .news, .open, .browse,
            .holdings, .hold, .importing, .alert, .buy, .sell, .portfolio, .refresh, .feed, .initialize, .completions,
            .doctor,
            .help,
        ]
    }

    static var hidden: [Command] { [.refresher, .notify, .complete, .manual] }

    func takes(_ option: Option) -> Bool { options.contains(option) || allOptions.contains(option) }

    var allOptions: [Option] { options + [.demo, .help] + (name.isEmpty ? [.version] : []) }
}
