/// What either end of a WebSocket sends (RFC 6455), with its fragments joined.
package struct WebSocketMessage: Equatable, Sendable {
    package enum Kind: UInt8, Sendable {
        case text = 1
        case binary = 2
        case close = 8
        case ping = 9
        case pong = 10
    }

    package let kind: Kind
    package let payload: [UInt8]

    package init(_ kind: Kind, _ payload: [UInt8] = []) {
        self.kind = kind
        self.payload = payload
    }

    /// As a client sends it: in one frame, masked.
    package func frame(mask: UInt32) -> [UInt8] {
        func bigEndian(_ number: Int, bytes: Int) -> [UInt8] {
            (0..<bytes).reversed().map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
        }
        let length: [UInt8] =
            switch payload.count {
            case ..<126: [0x80 | UInt8(payload.count)]
            case ..<65_536: [0x80 | 126] + bigEndian(payload.count, bytes: 2)
            default: [0x80 | 127] + bigEndian(payload.count, bytes: 8)
            }
        let key = bigEndian(Int(mask), bytes: 4)
        return [0x80 | kind.rawValue] + length + key + payload.enumerated().map { $1 ^ key[$0 % 4] }
    }
}

/// Cuts what a server sends into messages as its bytes arrive, in bounded memory.
package struct WebSocketReader {
    package enum Fault: Error {
        case tooLarge, malformed
    }

    private struct Frame {
        let isFinal: Bool
        /// Nil for a frame that continues a message.
        let kind: WebSocketMessage.Kind?
        let payload: ArraySlice<UInt8>
    }

    private var pending: [UInt8] = []
    private var unfinished: WebSocketMessage?

    package init() {}

    /// The messages that `bytes` complete. After a fault, nothing more can be read.
    package mutating func messages(adding bytes: [UInt8]) throws(Fault) -> [WebSocketMessage] {
        var rest = (pending + bytes)[...]
        var messages: [WebSocketMessage] = []
        while let frame = try Self.takeFrame(from: &rest) {
            if let message = try join(frame) { messages.append(message) }
        }
        pending = Array(rest)
        return messages
    }

    /// Nil until `bytes` hold a whole frame.
    private static func takeFrame(from bytes: inout ArraySlice<UInt8>) throws(Fault) -> Frame? {
        var rest = bytes
        guard let first = rest.popFirst(), let second = rest.popFirst() else { return nil }
        let kind = WebSocketMessage.Kind(rawValue: first & 0x7F)
        // No extension was agreed that would use the spare bits, and a server never masks.
        guard kind != nil || first & 0x7F == 0, second < 0x80 else { throw .malformed }
        var length = UInt64(second)
        if second >= 126 {
            guard let wide = rest.take(second == 126 ? 2 : 8) else { return nil }
            length = wide.reduce(0) { $0 << 8 | UInt64($1) }
        }
        guard length <= Limits.streamMessageBytes else { throw .tooLarge }
        guard let payload = rest.take(length) else { return nil }
        bytes = rest
        return Frame(isFinal: first >= 0x80, kind: kind, payload: payload)
    }

    private mutating func join(_ frame: Frame) throws(Fault) -> WebSocketMessage? {
        // A control frame may come between the fragments of a message.
        if let kind = frame.kind, kind != .text, kind != .binary {
            guard frame.isFinal, frame.payload.count < 126 else { throw .malformed }
            return WebSocketMessage(kind, Array(frame.payload))
        }
        guard let kind = frame.kind ?? unfinished?.kind, frame.kind == nil || unfinished == nil else {
            throw .malformed
        }
        let message = WebSocketMessage(kind, (unfinished?.payload ?? []) + frame.payload)
        guard message.payload.count <= Limits.streamMessageBytes else { throw .tooLarge }
        unfinished = frame.isFinal ? nil : message
        return frame.isFinal ? message : nil
    }
}
