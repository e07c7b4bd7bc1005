import Portfolio
import Posix
import Store

/// A job that could not be done, and what to do about it.
package struct Failure: Error {
    package let cause: String
    package let nextStep: String?

    package init(_ cause: String, nextStep: String? = nil) {
        self.cause = cause
        self.nextStep = nextStep
    }
}

/// Puts errors into words.
package enum ErrorText {
    package static func cause(of error: any Error) -> String {
        switch error {
        case let error as Failure: error.cause
        case let error as TradeRefusal: error.message
        case let error as FileFault: error.message
        case let error as SystemError: "\(error.path): \(error.cause)"
        case let error as NoHome: "neither HOME nor \(error.variable) is set to an absolute path"
        default: "\(error)"
        }
    }
}
