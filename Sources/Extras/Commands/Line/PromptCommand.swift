import Bar

extension Command {
    /// What the zsh snippet runs. It takes the line's flags, since `TICKLINE_FLAGS` may hold any of them.
    static var prompt: Command {
        Command(
            name: "__prompt", operands: "[once]", operandCount: 0...1,
            summary: "print the line, and unless told 'once', again if missing prices come", options: line.options
        ) { invocation, world in
            var drawing = PromptDrawing(try LineRequest(invocation, world), world)
            drawing.run(waiting: invocation.operands.isEmpty)
        }
    }
}
