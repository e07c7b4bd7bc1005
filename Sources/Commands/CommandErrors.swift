import Engine
import Portfolio
import Posix
import Store

/// A command line that makes no sense. It exits 2, where any other error exits 1.
struct UsageError: Error {
    let message: String
    /// The command whose help explains it.
    let command: String
}

/// A command that has already said what went wrong.
struct AlreadyReported: Error {}

extension ErrorText {
    /// The cause and the next step, for standard error.
    static func report(of error: any Error) -> String {
        let cause = cause(of: error)
        switch error {
        case is AlreadyReported: return ""
        case is TradeRefusal: return cause
        case let error as UsageError:
            return
                "tickline: \(error.message)\nSee 'tickline \(error.command.isEmpty ? "" : error.command + " ")--help'."
        case let error as Failure: return "tickline: \(cause)\n\(error.nextStep ?? "")"
        case is FileFault: return "tickline: \(cause)\nThe file was left as it is. Mend it and try again."
        case is SystemError: return "tickline: \(cause)\n'tickline doctor' checks the folders that tickline needs."
        default: return "tickline: " + cause
        }
    }
}
