import Formats

extension Environment {
    /// A command that the user named in a variable. A path may itself have spaces in it.
    package func words(ofCommand command: String) -> [String] { locate(command) == nil ? command.words : [command] }

    /// Starts the first of the commands that is installed. False if none is, or if it fails at once.
    package func launch(firstOf commands: [[String]]) throws(SystemError) -> Bool {
        for words in commands {
            guard let path = words.first.flatMap(locate) else { continue }
            let child = try Child(detaching: path, Array(words.dropFirst()), environment: assignments())
            for _ in 0..<100 {
                if let status = child.reap() { return status == 0 }
                Clock.system.sleep(0.01)
            }
            runInBackground { _ = child.reap(waiting: true) }
            return true
        }
        return false
    }
}
