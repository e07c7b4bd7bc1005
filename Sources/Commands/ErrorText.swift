import Formats
import Portfolio
import Posix
import Store

/// A command line that makes no sense. It exits 2.
struct UsageError: Error {
    let message: String
    /// The command whose help explains it.
    let command: String
}

/// A command that could not do its job, and what to do about it. It exits 1.
struct Failure: Error {
    let cause: String
    var nextStep: String?

    init(_ cause: String, nextStep: String? = nil) {
        self.cause = cause
        self.nextStep = nextStep
    }
}

/// A command that has already said what went wrong. It exits 1.
struct AlreadyReported: Error {}

/// Puts every error into words.
enum ErrorText {
    static func cause(of error: any Error) -> String {
        switch error {
        case let error as UsageError: error.message
        case let error as Failure: error.cause
        case let error as TradeRefusal: error.message
        case let error as FileFault: error.message
        case let error as SystemError: "\(error.path): \(error.cause)"
        case let error as NoHome: "neither HOME nor \(error.variable) is set to an absolute path"
        default: "\(error)"
        }
    }

    /// The cause and the next step, for standard error.
    static func report(of error: any Error) -> String {
        let cause = cause(of: error)
        switch error {
        case is AlreadyReported: return ""
        case is TradeRefusal: return cause
        case let error as UsageError:
            return "tickline: \(cause)\nSee 'tickline \(error.command.isEmpty ? "" : error.command + " ")--help'."
        case let error as Failure: return "tickline: \(cause)\n\(error.nextStep ?? "")"
        case is FileFault: return "tickline: \(cause)\nThe file was left as it is. Mend it and try again."
        case is SystemError: return "tickline: \(cause)\n'tickline doctor' checks the folders that tickline needs."
        default: return "tickline: " + cause
        }
    }
}
