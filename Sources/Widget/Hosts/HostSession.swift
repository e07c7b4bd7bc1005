/// What `--follow` keeps for a host that reports the mouse on standard input and runs only one status program.
///
/// The user's other status program, which `--with` names, runs as our child and is called the neighbour.
package protocol HostSession {
    /// The script for `sh` that runs the neighbour as the host would.
    func script(running command: String) -> String
    /// `passOn` takes the text of an event that is for the neighbour.
    mutating func hear(fromHost line: String, passOn: (String) -> Void) -> Gesture?
    /// `line` is nil once the neighbour has ended.
    mutating func hear(fromNeighbour line: String?)
    /// Our frame, with what the neighbour last showed.
    func joining(_ frame: String) -> String
}

/// What the user did in the bar.
package enum Gesture: Equatable, Sendable {
    case click(token: String)
    case turn(pages: Int)
}
