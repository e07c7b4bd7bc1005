import CLibrary

/// The only code that handles Ctrl-Z. It puts the signal off until no folder is locked, since a process that stops
/// while holding a lock would hold up all the others.
///
/// Blocking the signal would not do: another thread would take it, and stop them all.
enum Suspension {
    typealias Handler = @convention(c) (Int32) -> Void

    /// `handler` is the one to put back when the last of the `holders` has let go.
    private static let state = Guarded<(holders: Int, handler: Handler?)>((0, nil))
    /// A signal handler can reach nothing but a global.
    nonisolated(unsafe) private static var isWaiting: sig_atomic_t = 0

    /// Has `handler` called on Ctrl-Z, in place of stopping. It is for a program that must tidy up and then `stop`.
    static func handle(with handler: Handler) {
        state.update { state in
            if state.holders == 0 { signal(SIGTSTP, handler) } else { state.handler = handler }
        }
    }

    /// Stops the process as soon as no thread holds a lock, and returns when it is continued.
    static func stop() {
        Clock.wait(upTo: .infinity) {
            state.update { $0.holders == 0 && raise(SIGSTOP) == 0 }
        }
    }

    /// Puts Ctrl-Z off until the matching `allow`.
    static func postpone() {
        state.update { state in
            if state.holders == 0 { state.handler = signal(SIGTSTP) { _ in Suspension.isWaiting = 1 } }
            state.holders += 1
        }
    }

    static func allow() {
        state.update { state in
            state.holders -= 1
            guard state.holders == 0 else { return }
            signal(SIGTSTP, state.handler)
            guard isWaiting == 1 else { return }
            isWaiting = 0
            raise(SIGTSTP)
        }
    }
}
