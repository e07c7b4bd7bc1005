import Formats

/// How `doctor` looks through a host's configuration for the mistakes that are known to break a ticker.
package struct ConfigCheck: Sendable {
    /// Where the file usually is.
    package enum Place: Sendable {
        case inHome(String)
        case inConfigFolder(String)
        case inFolder(namedBy: String, String)
    }

    package let places: [Place]
    /// Takes the lines of a file that mentions tickline.
    package let mistakes: @Sendable ([String]) -> [Problem]

    /// The lines that are not comments, trimmed, with their numbers.
    static func statements(in lines: [String]) -> [(number: Int, text: String)] {
        lines.enumerated().map { (number: $0 + 1, text: $1.trimmed) }.filter { !$0.text.hasPrefix("#") }
    }

    /// What every bar needs of the command that it runs.
    static func mistakes(inCommand command: String, for host: Host, line: Int) -> [Problem] {
        let name = host.name
        var mistakes: [Problem] = []
        let flags = [name, "plain"].flatMap { ["--for " + $0, "--for=" + $0] }
        if !flags.contains(where: command.includes) {
            mistakes.append(
                Problem(line: line, "\(name) cannot show the default ANSI colours", remedy: "add --for " + name))
        }
        if command.includes("--follow"), !command.words.contains("exec") {
            let remedy = "start it with exec: exec tickline --follow ..."
            mistakes.append(Problem(line: line, "the stream will outlive " + name, remedy: remedy))
        }
        return mistakes
    }
}
