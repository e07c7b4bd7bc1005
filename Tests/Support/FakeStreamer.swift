import Formats
import Posix
import Providers

/// Stands in for Yahoo's streamer and the way to it, within the test's process.
final class FakeStreamer: SocketOpener {
    struct State {
        /// When each connection was tried.
        var attempts: [Double] = []
        var openCount = 0
        var sent: [WebSocketMessage] = []
        var waiting: [WebSocketMessage] = []
        var answersPings = true
        /// Thrown by whatever is next asked of it.
        var fault: StreamError?
    }

    private final class Line: Socket {
        let descriptor: Descriptor? = nil
        let isOpen = true
        private let state: Guarded<State>

        init(_ state: Guarded<State>) {
            self.state = state
            state.update { $0.openCount += 1 }
        }

        deinit { state.update { $0.openCount -= 1 } }

        func receive() throws(StreamError) -> [WebSocketMessage] {
            if let fault = state.value.fault { throw fault }
            defer { state.update { $0.waiting = [] } }
            return state.value.waiting
        }

        func send(_ message: WebSocketMessage) {
            state.update { state in
                state.sent.append(message)
                if message.kind == .ping, state.answersPings { state.waiting.append(WebSocketMessage(.pong)) }
            }
        }
    }

    let state = Guarded(State())
    private let clock: Clock

    init(clock: Clock) { self.clock = clock }

    var isConnected: Bool { state.value.openCount > 0 }
    var attempts: [Double] { state.value.attempts }
    var texts: [String] {
        state.value.sent.filter { $0.kind == .text }.map { String(decoding: $0.payload, as: UTF8.self) }
    }

    func check(_ request: Request) throws(StreamError) {
        if let fault = state.value.fault { throw fault }
    }

    func open(_ request: Request) throws(StreamError) -> any Socket {
        state.update { $0.attempts.append(clock.now()) }
        try check(request)
        return Line(state)
    }

    func send(_ text: String) { state.update { $0.waiting.append(WebSocketMessage(.text, Array(text.utf8))) } }
}
