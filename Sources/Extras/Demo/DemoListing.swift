import Formats
import Prices

/// A listing in the simulated market. Its price is a pure function of the time, so every process sees the same.
struct DemoListing {
    static let all: [DemoListing] = [
        DemoListing("AAPL", "Apple Inc.", 336, exchange: "NASDAQ"),
        DemoListing("^GSPC", "S&P 500", 6_910, exchange: "SNP", mirrors: true),
        DemoListing("HSBA.L", "HSBC Holdings plc", 1_545, exchange: "London", currency: "GBp"),
        DemoListing("BTC-USD", "Bitcoin USD", 83_070, exchange: "CCC", mirrors: true),
        DemoListing("MSFT", "Microsoft Corporation", 499, exchange: "NASDAQ"),
        DemoListing("AMZN", "Amazon.com, Inc.", 254, exchange: "NASDAQ", mirrors: true),
        DemoListing("GOOGL", "Alphabet Inc.", 318, exchange: "NASDAQ"),
        DemoListing("NVDA", "NVIDIA Corporation", 187, exchange: "NASDAQ", mirrors: true),
        DemoListing("TSLA", "Tesla, Inc.", 382, exchange: "NASDAQ"),
        DemoListing("SAP.DE", "SAP SE", 212, exchange: "XETRA", currency: "EUR"),
        DemoListing("EURUSD=X", "EUR/USD", 1.16, exchange: "CCY"),
        DemoListing("GBPUSD=X", "GBP/USD", 1.34, exchange: "CCY", mirrors: true),
    ].compactMap { $0 }

    let symbol: Symbol
    let name: String
    let exchange: String
    let currency: Currency
    private let level: Double
    /// Whether the price ticks down when the others tick up, so that a line always has a highlight of each colour.
    private let mirrors: Bool
    private let seed: UInt64

    private init?(
        _ symbol: String, _ name: String, _ level: Double, exchange: String, currency: String = "USD",
        mirrors: Bool = false
    ) {
        guard let symbol = Symbol(symbol), let currency = Currency(currency) else { return nil }
        self.symbol = symbol
        self.name = name
        self.level = level
        self.exchange = exchange
        self.currency = currency
        self.mirrors = mirrors
        seed = UInt64(symbol.key.fingerprint, radix: 16) ?? 0
    }

    var kind: Kind { symbol.impliedKind ?? .equity }
    var decimals: Int { kind == .currency ? 4 : 2 }

    func price(at time: Double) -> Amount {
        let step = time.rounded(.down)
        // Odd and even steps differ by more than the slow waves can move in one, so every step is a visible tick.
        let rises = Int(step).isMultiple(of: 2) != mirrors
        let jitter = (rises ? 1.0 : -1.0) * (0.6 + 2 * abs(noise(step, octave: 99)))
        var drift = 0.0
        var period = 300 * Seconds.day
        var size = kind == .currency ? 0.03 : 0.2
        for octave in 0..<9 {
            drift += size * wave(step / period, octave: octave)
            period = period / 3.5
            size = size / 1.8
        }
        return Amount(level * (1 + drift + jitter * 0.0001))?.rounded(to: decimals) ?? .one
    }

    func volume(at time: Double, seconds: Double) -> Double {
        guard kind != .currency else { return 0 }
        let burst = noise(time, octave: 98)
        return (seconds * 400 * (0.45 + 0.35 * wave(time / seconds / 9, octave: 97) + burst * burst * burst * burst))
            .rounded()
    }

    /// A value from -1 to 1 that runs in straight lines between the noise at whole positions.
    private func wave(_ position: Double, octave: Int) -> Double {
        let whole = position.rounded(.down)
        let share = position - whole
        return noise(whole, octave: octave) * (1 - share) + noise(whole + 1, octave: octave) * share
    }

    /// A number from -1 to 1 that looks random. Each `octave` is a separate sequence: 0 to 8 serve the price's waves,
    /// 97 and 98 the volume, and 99 the jitter.
    private func noise(_ position: Double, octave: Int) -> Double {
        var bits = position.bitPattern &+ seed &* UInt64(octave + 1)
        // The multipliers are those of SplitMix64, which spread each bit over the whole word.
        for multiplier: UInt64 in [0xBF58_476D_1CE4_E5B9, 0x94D0_49BB_1331_11EB] {
            bits = (bits ^ bits >> 29) &* multiplier
        }
        return Double(bits >> 40) / Double(1 << 23) - 1
    }
}
