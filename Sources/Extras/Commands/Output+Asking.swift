import Formats
import Posix
import Prices
import Spans
import Views

/// The one way to ask. On a terminal a key answers. Elsewhere nothing is changed, and each answer is given as a command.
extension Output {
    /// The keys for a list of answers, in order.
    private static let answerKeys: [String] = "123456789".map(String.init) + letters
    private static let letters: [String] = "abcdefghijklmnopqrstuvwxyz".map(String.init)

    /// Where answers come from. Nil in a script, where there is nobody to ask.
    var keyboard: (any ByteStream)? {
        guard world.streams.output.isTerminal else { return nil }
        // Standard input may have carried the data, and then the answer comes from the terminal itself.
        return world.streams.input.isTerminal ? world.streams.input : try? OpenFile("/dev/tty")
    }

    /// Waits for `count` of the `allowed` keys. Esc, Ctrl-C and Ctrl-D give up.
    func key(after prompt: String, among allowed: [String], count: Int = 1) throws -> String {
        let keyboard = keyboard
        try world.streams.output.send(prompt + " ")
        var typed = ""
        while typed.count < count,
            let byte = try withExtendedLifetime(keyboard, { try keyboard?.descriptor?.readKey() }),
            ![0, 3, 4, 27].contains(byte)
        {
            let key = String(Unicode.Scalar(byte)).lowercased()
            guard allowed.contains(key) else { continue }
            try world.streams.output.send(key)
            typed += key
        }
        try world.streams.output.send("\n")
        guard typed.count == count else { throw Problem("nothing was changed") }
        return typed
    }

    /// Asks whoever is at the terminal. In a script the answer is yes.
    func confirms(_ question: String) throws -> Bool {
        try keyboard == nil || key(after: question + " [y/n]", among: ["y", "n"]) == "y"
    }

    /// The command line, changed to say what the user answers. `othersLeft` is how many more questions will follow.
    func ask(_ question: Question, about invocation: Invocation, othersLeft: Int = 0) throws -> Invocation {
        let viewport = viewport
        // Only what cites a file is masked. The commands repeat what was typed, and must work when they are pasted.
        func masked(_ text: String) -> String { viewport.style.hidesAmounts ? text.withoutNumbers : text }
        func text(of answer: Question.Answer) -> String {
            let money = answer.sum.map {
                viewport.numbers.text($0.amount, decimals: $0.currency?.decimals ?? 2, currency: $0.currency)
            }
            return answer.meaning + (money.map { ", \(answer.word) " + viewport.style.amount($0) } ?? "")
                + (answer.sample.map { ", " + masked($0) } ?? "")
        }
        guard !wantsJSON, keyboard != nil, !question.answers.isEmpty else {
            let lines = question.answers.flatMap { answer in
                if case .addCurrency(let flag, let start) = answer.edit {
                    return ["For \(text(of: answer)), add --\(flag) \((start + "CODE").shellWord) with its code."]
                }
                return ["For \(text(of: answer)):", "  " + invocation.edited(answer.edit).commandLine]
            }
            let others = othersLeft > 0 ? ["That leaves \(counted(othersLeft, "more question"))."] : []
            let input = invocation.operands == ["-"] ? ["Give the command the same input again."] : []
            throw Problem(
                masked(question.cause) + "; nothing was changed", remedy: (lines + input + others).joined(by: "\n"))
        }
        // Where there are more answers than keys, the last key brings the others round.
        let all = question.answers
        let shown = all.count > Self.answerKeys.count ? all.prefix(Self.answerKeys.count - 1) : all[...]
        let lines = Array(zip(Self.answerKeys, shown.map(text) + (shown.count < all.count ? ["more answers"] : [])))
        try print(
            [[Span(masked(question.cause).asSentence)]] + lines.map { [Span("  " + $0, .accent), Span("  " + $1)] })
        let chosen = try key(after: "Which is it? [1-\(lines.last?.0 ?? "")]", among: lines.map(\.0))
        guard let edit = zip(Self.answerKeys, shown).first(where: { $0.0 == chosen })?.1.edit else {
            return try ask(Question(question.cause, Array(all.dropFirst(shown.count) + shown)), about: invocation)
        }
        guard case .addCurrency(let flag, let start) = edit else { return invocation.edited(edit) }
        let code = try key(after: "Its code of three letters?", among: Self.letters, count: 3)
        return invocation.edited(.add(flag, start + code.asciiUppercased))
    }

    /// Asks about each number that has two readings in the user's locale, as `1.500` has where dots group digits.
    ///
    /// `answer` words one reading, given the command line that says it.
    func settlingNumbers(
        in invocation: Invocation, answer: (Invocation, Question.Edit) throws -> Question.Answer? = { _, _ in nil }
    ) throws -> Invocation {
        for word in invocation.operands + [invocation[.cost], invocation[.price]].compactMap(\.self) {
            guard let readings = viewport.numbers.twoReadings(of: word) else { continue }
            let answers = try readings.map { reading in
                let edit = Question.Edit.replace(word, with: reading)
                return try answer(invocation.edited(edit), edit) ?? Question.Answer(reading, by: edit)
            }
            let settled = try ask(Question("\(word.quoted) has two readings", answers), about: invocation)
            return try settlingNumbers(in: settled, answer: answer)
        }
        return invocation
    }
}
