import Posix

/// A program that has been started to deliver a notice.
struct Errand {
    private static let patienceSeconds = 10.0

    private let name: String
    private let child: Result<Child, any Error>
    private let deadline = Clock.uptime + patienceSeconds

    /// `name` is what a failure's message calls the program. A variable with an empty value is unset.
    init(_ name: String, _ path: String, _ arguments: [String], setting: [String: String], in environment: Environment)
    {
        self.name = name
        let assignments = setting.filter { !$1.isEmpty }.map { $0 + "=" + $1 }
        let others = environment.assignments(without: Array(setting.keys))
        child = Result { try Child(detaching: path, arguments, environment: others + assignments) }
    }

    /// Waits for the program, and gives what went wrong, if anything did. Call it once.
    func failure() -> String? {
        switch child {
        case .failure(let error): return "\(error)"
        case .success(let child):
            guard let status = child.finish(by: deadline) else {
                return "\(name) was stopped after \(Int(Self.patienceSeconds)) seconds"
            }
            return status == 0 ? nil : "\(name) ended with status \(status)"
        }
    }
}
