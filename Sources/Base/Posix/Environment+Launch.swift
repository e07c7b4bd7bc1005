import Formats

extension Environment {
    /// A command that the user named in a variable. A path may itself have spaces in it.
    package func words(ofCommand command: String) -> [String] { locate(command) == nil ? command.words : [command] }

    /// Starts the first of the commands that is installed and does not fail at once. False if there is none.
    package func launch(firstOf commands: [[String]]) throws(SystemError) -> Bool {
        for words in commands {
            guard let path = words.first.flatMap(locate) else { continue }
            let child = try Child(detaching: path, Array(words.dropFirst()), environment: assignments())
            if child.startsWell() { return true }
        }
        return false
    }
}

extension Child {
    /// Whether it succeeds, or is still running after a second.
    fileprivate func startsWell() -> Bool {
        for _ in 0..<100 {
            if let status = reap() { return status == 0 }
            Clock.system.sleep(0.01)
        }
        runInBackground { _ = reap(waiting: true) }
        return true
    }
}
