import Formats
import Prices
import Store
import Views

/// A command line, taken apart. Flags may stand anywhere, and if one is repeated its last value wins.
struct Invocation {
    private(set) var command: Command = .line
    private(set) var operands: [String] = []
    /// What `settingCommentApart` took off the operands, with its `#`.
    private(set) var comment: String?
    private var values: [(option: Option, text: String)] = []
    /// A flag that ends the line and lacks its value.
    private(set) var unfinished: Option?

    /// `isPartial` is for a line that the shell is completing, whose flags and operands are not checked.
    init(_ arguments: [String], isPartial: Bool = false) throws(UsageError) {
        var unknownFlag: String?
        var rest = arguments[...]
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            }
            guard Self.isFlag(word) else {
                operands.append(word)
                continue
            }
            let (flag, attached) = word.cut(at: "=").map { ($0.before, Optional($0.after)) } ?? (word, nil)
            guard let option = flag == "-h" ? .help : Option.allCases.first(where: { $0.flag == flag }) else {
                unknownFlag = flag
                break
            }
            if option.valueName == nil, attached != nil { throw error("\(flag) takes no value") }
            if let text = option.valueName == nil ? "" : attached ?? rest.popFirst() {
                values.append((option, text))
            } else {
                unfinished = option
            }
        }
        if !operands.isEmpty { command = try Self.command(named: operands.removeFirst()) }
        if !isPartial { try validate(unknownFlag: unknownFlag) }
    }

    /// What other programs' names for a command would mean here.
    private static var meanings: [String: String] {
        [
            "rm": "; did you mean 'remove'?", "ls": "; did you mean 'list'?",
            "config": "; the settings are in a file, usually ~/.config/tickline/config.jsonc",
        ]
    }

    static func command(named name: String) throws(UsageError) -> Command {
        // A prompt's command is hidden, and should not wait for the others to be built.
        let candidates = name.hasPrefix("__") ? Command.hidden : Command.listed
        if let command = candidates.first(where: { $0.name == name }) { return command }
        var hint = meanings[name] ?? Spelling.hint(for: name, among: Command.listed.map(\.name))
        if hint.isEmpty, Symbol(name)?.text == name { hint = "; for that symbol, run: tickline show " + name.shellWord }
        throw UsageError(message: "unknown command \(name.quoted)\(hint)", command: "")
    }

    /// A negative number is an operand. So is `-inf`, which is then refused as an amount and not as an unknown flag.
    private static func isFlag(_ word: String) -> Bool {
        var scalars = word.unicodeScalars.makeIterator()
        return scalars.next() == "-" && scalars.next().map { !$0.isASCIIDigit && $0 != "." } == true
            && word.lowercased() != "-inf"
    }

    private func validate(unknownFlag: String?) throws(UsageError) {
        let strayOption =
            values.first { !command.takes($0.option) }?.option ?? unfinished.flatMap { command.takes($0) ? nil : $0 }
        if let flag = unknownFlag ?? strayOption?.flag {
            throw error("unknown flag \(flag.quoted)\(Spelling.hint(for: flag, among: command.allOptions.map(\.flag)))")
        }
        if let unfinished { throw error("\(unfinished.flag) needs a value: \(unfinished.summary)") }
        guard !has(.help) else { return }
        if operands.count < command.operandCount.lowerBound {
            throw error("'\(command.name)' needs \(command.operands), as in: \(command.example)")
        }
        if operands.count > command.operandCount.upperBound {
            throw error("unexpected argument \(operands[command.operandCount.upperBound].quoted)")
        }
    }

    /// The command line with whatever follows a `#` in its operands as its `comment`.
    func settingCommentApart() -> Invocation {
        guard case let (content, comment?) = operands.joined(by: " ").withoutComment else { return self }
        var invocation = self
        (invocation.operands, invocation.comment) = ([content.trimmed], comment)
        return invocation
    }

    func edited(_ edit: Question.Edit) -> Invocation {
        var edited = self
        switch edit {
        case .add(let name, let text), .addCurrency(let name, after: let text):
            edited.values += Option.allCases.filter { $0.flag == "--" + name }.map { ($0, text) }
        case .addEach(let name, let texts):
            for text in texts { edited = edited.edited(.add(name, text)) }
        case .replace(let old, let new):
            if let place = operands.firstIndex(of: old) {
                edited.operands[place] = new
            } else if let place = values.lastIndex(where: { $0.text == old }) {
                edited.values[place].text = new
            }
        }
        return edited
    }

    /// As it can be pasted into a shell.
    var commandLine: String {
        let flags = values.flatMap { [$0.option.flag] + ($0.option.valueName == nil ? [] : [$0.text]) }
        let operands = operands + [comment].compactMap(\.self)
        let words = operands.contains(where: Self.isFlag) ? flags + ["--"] + operands : operands + flags
        return (["tickline", command.name] + words).map(\.shellWord).joined(by: " ")
    }

    func error(_ message: String) -> UsageError { UsageError(message: message, command: command.name) }

    subscript(option: Option) -> String? { values.last { $0.option == option }?.text }

    /// For a flag that may be given several times.
    func all(_ option: Option) -> [String] { values.filter { $0.option == option }.map(\.text) }

    func has(_ option: Option) -> Bool { self[option] != nil }

    func integer(_ option: Option, from low: Int, to high: Int) throws(UsageError) -> Int? {
        guard let text = self[option] else { return nil }
        guard let number = Int(text), number >= low, number <= high else {
            throw error("\(option.flag) takes a whole number from \(low) to \(high), not \(text.quoted)")
        }
        return number
    }

    /// The one of `choices` that `text` names, in any letter case.
    func choice<Value>(_ text: String, _ noun: String, among choices: [Value], name: (Value) -> String)
        throws(UsageError) -> Value
    {
        guard let value = choices.first(where: { name($0).equalsIgnoringCase(text) }) else {
            throw error(Spelling.unknown(noun, text, among: choices.map(name)))
        }
        return value
    }

    func isOn(_ text: String) throws(UsageError) -> Bool {
        try choice(text, "choice", among: [true, false]) { $0 ? "on" : "off" }
    }

    func symbol(_ text: String) throws(UsageError) -> Symbol {
        guard let symbol = Symbol(text.trimmed) else { throw error("\(text.quoted) is not a symbol: \(Symbol.rule)") }
        return symbol
    }

    /// Symbols in words that may each hold several, as in `AAPL,MSFT`.
    func symbols(in words: [String]) throws(UsageError) -> [Symbol] {
        var symbols: [Symbol] = []
        for word in words {
            for piece in word.pieces(separatedBy: { $0 == "," || $0.value <= 0x20 }) {
                symbols.append(try symbol(piece))
            }
        }
        guard !symbols.isEmpty, symbols.count <= Limits.symbols else {
            throw error("expected from 1 to \(Limits.symbols) symbols")
        }
        return symbols.withoutRepeats
    }

    /// A place in a list of `count`, counting from 1.
    func place(_ text: String, among count: Int) throws -> Int {
        guard let place = Int(text) else { throw error("POSITION is a whole number, not \(text.quoted)") }
        guard place >= 1, place <= count else {
            throw Problem("there is no position \(place)", remedy: "Choose one from 1 to \(count).")
        }
        return place
    }
}
