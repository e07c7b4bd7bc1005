import Foundation
import Line
import Posix
import Prices
import Spans
import Testing

let repository = URL(fileURLWithPath: #filePath + "/../../..").standardized.path
let minute = Seconds.minute
let hour = Seconds.hour
let day = Seconds.day
/// Monday 5 October 2026, 00:00 UTC. New York opens 13.5 hours later.
let monday = 1_791_158_400.0

#if os(Linux)
let isLinux = true
#else
let isLinux = false
#endif
/// CI on Linux installs every host and tool, so there a test fails where it would otherwise be skipped.
let mustHaveEverything = isLinux && Environment.process["CI"] != nil
let utf8Locale = isLinux ? "C.UTF-8" : "en_US.UTF-8"

var realNow: Double { Date().timeIntervalSince1970 }

func amount(_ text: String) throws -> Amount { try #require(Amount(text)) }
func symbol(_ text: String) throws -> Symbol { try #require(Symbol(text)) }

func quote(
    _ name: String = "AAPL", _ price: String = "336.64", close: String? = "340.42", from earlier: String? = nil,
    currency: String = "USD", at time: Double = monday, source: String = "yahoo"
) throws -> Quote {
    var quote = Quote(symbol: try symbol(name), price: try amount(price), time: time, checked: time, source: source)
    quote.previousClose = try close.map(amount)
    quote.currency = try #require(Currency(currency))
    quote.lastMove = try earlier.map { Quote.LastMove(from: try amount($0), time: time) }
    return quote
}

func ticker(_ quote: Quote, at now: Double = monday, label: String? = nil) -> Ticker {
    Ticker(quote.symbol, entry: .quote(quote), at: now, label: label)
}

/// New York's hours on the day that starts at `midnight` UTC.
func newYorkHours(_ midnight: Double) -> TradingHours? {
    TradingHours(
        open: midnight + 13.5 * hour, close: midnight + 20 * hour, earlyOpen: midnight + 8 * hour,
        lateClose: midnight + day)
}

extension [Span] {
    /// Readable stand-ins for styles: `[up]`, `{down}`, `<grey>` and `(dim)`.
    var marked: String {
        map { span in
            let inked =
                switch span.style.ink {
                case .up: "[\(span.text)]"
                case .down: "{\(span.text)}"
                case .muted: "<\(span.text)>"
                case .plain, .accent: span.text
                }
            return span.style.isDim ? "(\(inked))" : inked
        }.joined()
    }
}

/// The same numbers on every run (SplitMix64).
struct Seeded: RandomNumberGenerator {
    var state: UInt64

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let again = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return again ^ again >> 31
    }

    mutating func int(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    mutating func pick<Element>(_ elements: [Element]) -> Element { elements[int(0...elements.count - 1)] }
}

/// Whether `condition` comes true. The limit only keeps a failure from hanging; it says nothing about speed.
func eventually(within seconds: Double = 30, _ condition: () throws -> Bool) rethrows -> Bool {
    let deadline = Clock.uptime + seconds
    while Clock.uptime < deadline {
        if try condition() { return true }
        Thread.sleep(forTimeInterval: 0.05)
    }
    return false
}

/// Whether `condition` stays true for a while. On a busy machine it is looked at less often, which cannot fail it.
func steadily(for seconds: Double, _ condition: () throws -> Bool) rethrows -> Bool {
    try !eventually(within: seconds) { try !condition() }
}

/// The first block of code on a host's page: what a user pastes.
func setupLine(for host: String) -> String {
    let block = read("\(repository)/integrations/\(host)/README.md").split(separator: "```").dropFirst().first ?? ""
    return String(block.drop { $0 != "\n" })
}

extension Trait where Self == ConditionTrait {
    /// For a test that needs a real host, runs for long or must wait in real time. CI runs these too.
    static var slow: Self {
        .enabled(if: Environment.process["TICKLINE_SLOW_TESTS"] != nil, "needs TICKLINE_SLOW_TESTS=1")
    }

    /// Skips a test where a program is not installed.
    static func needs(_ programs: String...) -> Self {
        let isInstalled = programs.allSatisfy { Environment.process.locate($0) != nil }
        return .enabled(if: isInstalled || mustHaveEverything, "needs \(programs.joined(separator: ", "))")
    }

    /// Skips a test unless a shell command succeeds.
    static func needs(_ what: String, shownBy command: String) -> Self {
        .enabled("needs \(what)") { try mustHaveEverything || Sandbox().shell(command).status == 0 }
    }

    static func needsLinux(for what: String) -> Self { .enabled(if: isLinux, "needs Linux, for \(what)") }

    /// The `openssl` of macOS is LibreSSL.
    static var needsOpenSSL: Self { needs("OpenSSL", shownBy: "openssl version | grep -q ^OpenSSL") }

    /// For a test that uses `unprivileged`.
    static var boundByPermissions: Self { needs("setpriv, as root", shownBy: unprivileged + " true") }
}
