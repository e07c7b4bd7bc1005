import CLibrary

/// A failed system call, with the path that it was about.
package struct SystemError: Error, Sendable, CustomStringConvertible {
    package let path: String
    package let code: Int32
    /// Our own words, where the system's would mislead.
    private let reason: String?

    package init(path: String, code: Int32, reason: String? = nil) {
        self.path = path
        self.code = code
        self.reason = reason
    }

    package var isTooLarge: Bool { code == EFBIG }
    package var isOutOfRoom: Bool { code == ENOSPC || code == EDQUOT || code == EFBIG }
    package var isBusy: Bool { code == EWOULDBLOCK }
    package var isBrokenPipe: Bool { code == EPIPE }
    package var cause: String { reason ?? String(cString: strerror(code)).lowercased() }
    package var description: String { path + ": " + cause }

    static func notAPlainFile(_ path: String) -> SystemError {
        SystemError(path: path, code: EINVAL, reason: "is not a plain file")
    }
}

/// Makes a call that returns -1 on failure, again if a signal interrupted it.
@discardableResult
func attempt<Result: SignedInteger>(_ path: String, _ call: () -> Result) throws(SystemError) -> Result {
    while true {
        let result = call()
        if result != -1 { return result }
        if errno != EINTR { throw SystemError(path: path, code: errno) }
    }
}
