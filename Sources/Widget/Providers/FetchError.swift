import Prices

/// Why a service gave no answer. No case holds a service's own words, which may echo a key.
package enum FetchError: Error, Equatable, Sendable {
    case offline, noCurl, badGateway, cancelled
    case curlFailed(cause: String)
    /// No connection was made, so the service cannot have counted the request.
    case unreachable, proxyUnreachable, untrustedCertificate, noSecureConnection
    case proxyRefused(status: Int)
    case timedOut, connectionLost
    /// Too many requests, or a block on our address.
    case refused(status: Int, retryAfter: Double?)
    /// The service answers, but wants a cookie from a host that gave none.
    case noCookie(host: String)
    /// Too many requests, from a service that also says so when it is merely busy.
    case busy
    case monthlyCap
    case badKey
    case missingKey(String)
    case notOnPlan, notFound, unsupported
    case serviceFault(status: Int, retryAfter: Double?)
    case badReply, replyTooLarge, noPrices, oldTrade
    /// We sent nothing, because of a back-off or a spent quota.
    case waiting(seconds: Double, cause: String)
    /// The request could not be recorded against the quota, so it was not sent.
    case cannotCount

    package var message: String {
        switch self {
        case .offline: "TICKLINE_OFFLINE is set"
        case .noCurl: "curl is not installed, or not on PATH"
        case .curlFailed(let cause): "curl could not be started: " + cause
        case .badGateway: "TICKLINE_GATEWAY is not an http or https address"
        case .cancelled: "cancelled"
        case .unreachable: "cannot connect"
        case .proxyUnreachable: "cannot connect through the proxy"
        case .proxyRefused(let status): "the proxy refused (HTTP \(status))"
        case .untrustedCertificate: "curl does not trust the server's certificate"
        case .noSecureConnection: "curl could not set up a secure connection"
        case .timedOut: "the request timed out"
        case .connectionLost: "the connection was lost"
        case .refused(429, _): "refused: too many requests (HTTP 429)"
        case .refused(200, _): "refused: too many requests"
        case .refused(let status, _): "refused (HTTP \(status))"
        case .noCookie(let host): "no cookie came from \(host), which may be blocked"
        case .busy: "busy: too many requests (HTTP 429)"
        case .monthlyCap: "the plan's monthly allowance is spent"
        case .badKey: "the key was not accepted"
        case .missingKey(let name): "\(name) is not set"
        case .notOnPlan: "not part of the key's plan"
        case .notFound: "nothing found"
        case .unsupported: "not offered"
        case .serviceFault(let status, _): "the service failed (HTTP \(status))"
        case .badReply: "the reply could not be read"
        case .noPrices: "the reply had no prices"
        case .oldTrade: "its last trade is too old to pass for the price now"
        case .replyTooLarge: "the reply was too large"
        case .waiting(let seconds, let cause): "\(cause); next try in \(Seconds.spelled(seconds.rounded(.up)))"
        case .cannotCount: "its quota cannot be recorded in the state folder"
        }
    }

    /// What the user can do about it. `keyFile` is the path of the file of keys.
    package func remedy(keyFile: String) -> String {
        switch self {
        case .offline: "unset TICKLINE_OFFLINE"
        case .noCurl, .curlFailed: "install curl"
        case .badGateway: "set it like http://127.0.0.1:8080, or unset it"
        case .unreachable, .noSecureConnection, .timedOut, .connectionLost, .cancelled:
            "check the network, and any proxy, firewall or TICKLINE_GATEWAY"
        case .proxyUnreachable: "start the proxy, or correct or unset https_proxy, http_proxy and all_proxy"
        case .proxyRefused: "check the proxy's password, and which hosts it allows"
        case .untrustedCertificate: "check the clock, the system's CA certificates and any proxy"
        case .refused, .busy, .monthlyCap, .oldTrade: "wait, or put another provider first in the settings"
        case .noCookie(let host): "allow \(host) in any ad blocker or DNS filter; prices do not need it"
        case .badKey: "check the key in \(keyFile), or in the environment"
        case .missingKey(let name): "add \(name)=... to \(keyFile)"
        case .notOnPlan: "do without this, or change the key's plan"
        case .serviceFault(500..., _): "wait for the service to mend it"
        case .serviceFault, .badReply, .replyTooLarge, .noPrices, .notFound, .unsupported:
            "if the network has no sign-in page, the service may have changed: update tickline, or report it"
        case .waiting: "wait, or raise 'quotas' for a paid plan"
        case .cannotCount: "make the state folder one that you can write to"
        }
    }

    /// Whether something on this machine kept the request from being made.
    package var isLocal: Bool {
        switch self {
        case .offline, .noCurl, .curlFailed, .badGateway, .missingKey, .cannotCount: true
        default: false
        }
    }

    var isUnconnected: Bool {
        switch self {
        case .unreachable, .proxyUnreachable, .proxyRefused, .untrustedCertificate, .noSecureConnection: true
        default: false
        }
    }

    /// Whether our network is more likely at fault than the service.
    var isNetwork: Bool { isUnconnected || self == .timedOut || self == .connectionLost }

    /// Whether the service told us to stay away.
    var isRefusal: Bool {
        switch self {
        case .refused, .noCookie, .monthlyCap, .badKey: true
        case .serviceFault(_, let retryAfter): retryAfter != nil
        default: false
        }
    }

    /// Whether we may not use this address, as opposed to having used the service too much.
    var isDenial: Bool { if case .refused(let status, _) = self { status == 401 || status == 403 } else { false } }

    /// Whether the service was reached and is at fault, so that another of its addresses may do better.
    package var isServiceFault: Bool {
        if case .serviceFault(_, nil) = self { true } else { [.badReply, .replyTooLarge, .noPrices].contains(self) }
    }

    /// Seconds to leave the service alone after this many such failures in a row; nil if it is not to blame.
    func backOff(failures: Int) -> Double? {
        let afterRefusal = Seconds.backOff(from: 5 * Seconds.minute, to: Seconds.hour, failures: failures)
        switch self {
        // Quick retries for about two minutes, since a network that is down is often back soon.
        case _ where isUnconnected, .connectionLost: return failures <= 24 ? 5 : 20
        // A longer wait, since each timeout holds up the providers that come next.
        case .timedOut: return failures <= 2 ? 5 : 30
        case .refused(_, let asked?), .serviceFault(_, let asked?):
            // Obey `Retry-After` the first time. A service that goes on refusing is left alone for longer.
            return max(asked, failures == 1 ? 1 : afterRefusal)
        case .refused, .noCookie, .monthlyCap: return afterRefusal
        case .badKey, .notOnPlan: return Seconds.hour
        case .serviceFault, .busy, .badReply, .replyTooLarge, .noPrices:
            return Seconds.backOff(from: 15, to: 5 * Seconds.minute, failures: failures)
        default: return nil
        }
    }
}
