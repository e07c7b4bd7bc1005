import Bar

extension Command {
    /// What the zsh snippet runs. It takes the line's flags, since `TICKLINE_FLAGS` may hold any of them.
    static var prompt: Command {
        Command(name: "__prompt", summary: "print the line, and again if missing prices come", options: line.options) {
            invocation, world in
            var drawing = PromptDrawing(try LineRequest(invocation, world), world)
            drawing.run()
        }
    }
}
