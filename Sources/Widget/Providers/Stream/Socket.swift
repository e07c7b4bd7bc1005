import Formats
import Posix

/// An open WebSocket, which closes when it is let go. Nothing here waits.
package protocol Socket: AnyObject {
    /// What to wait on for messages. Nil for a socket that is only in memory.
    var descriptor: Descriptor? { get }
    /// False until the server has accepted the handshake. Nothing may be sent before.
    var isOpen: Bool { get }

    /// The messages that have arrived since the last call.
    func receive() throws(StreamError) -> [WebSocketMessage]
    func send(_ message: WebSocketMessage) throws(StreamError)
}

/// A way to open sockets.
package protocol SocketOpener: Sendable {
    /// Throws if this system has no way to open the socket. It makes no connection.
    func check(_ request: Request) throws(StreamError)
    func open(_ request: Request) throws(StreamError) -> any Socket
}

/// Why there is no stream. No case holds a service's own words.
package enum StreamError: Error, Equatable, Sendable {
    case noOpenSSL, unsuitableOpenSSL, plainGateway, unusableProxy
    case unreachable, proxyUnreachable, proxyRefused, untrustedCertificate
    case refused(status: Int)
    case badReply, messageTooLarge
    case timedOut, silent, noPrices, dropped

    package var message: String {
        switch self {
        case .noOpenSSL: "openssl is not installed, or not on PATH"
        case .unsuitableOpenSSL: "the openssl on PATH is not OpenSSL 1.1 or later, and cannot check a server's name"
        case .plainGateway: "TICKLINE_GATEWAY is not an https address"
        case .unusableProxy: "openssl can go only through an http proxy, and with a password only from version 3"
        case .unreachable: "cannot connect"
        case .proxyUnreachable: "cannot connect through the proxy"
        case .proxyRefused: "the proxy refused"
        case .untrustedCertificate: "the server's certificate is not trusted, or is for another name"
        case .refused(let status): "refused (HTTP \(status))"
        case .badReply: "what the server sent could not be read"
        case .messageTooLarge: "a message was over \(Limits.streamMessageBytes >> 10) kB"
        case .timedOut: "connecting timed out"
        case .silent: "the server fell silent"
        case .noPrices: "the server sent no prices"
        case .dropped: "the connection was lost"
        }
    }

    /// What the user can do about it.
    package var remedy: String {
        switch self {
        case .noOpenSSL, .unsuitableOpenSSL: "install OpenSSL"
        case .plainGateway, .unusableProxy: #"go another way, or set "stream": false"#
        case .proxyUnreachable, .proxyRefused: "check the proxy, and that it allows streamer.finance.yahoo.com"
        case .untrustedCertificate: "check the clock, the system's CA certificates and any proxy"
        case .unreachable, .timedOut, .silent, .dropped: "check the network, and that it allows WebSockets"
        case .refused: #"wait, or set "stream": false"#
        case .badReply, .messageTooLarge, .noPrices: "the stream may have changed: update tickline, or report it"
        }
    }
}
