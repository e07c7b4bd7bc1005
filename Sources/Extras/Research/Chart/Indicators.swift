import Prices
import Providers

extension History {
    package var changePercent: Amount? { base.flatMap { closes.last?.percent(from: $0) } }

    package var hasVolume: Bool { points.contains { $0.volume > 0 } }

    /// For each point, the mean of the last `length` closes; nil in a gap, and until there are that many.
    package func movingAverage(over length: Int) -> [Double?] {
        var sums = [0.0]
        return points.map { point in
            guard let close = point.close else { return nil }
            sums.append(sums[sums.count - 1] + close.double)
            guard length > 0, sums.count > length else { return nil }
            return (sums[sums.count - 1] - sums[sums.count - 1 - length]) / Double(length)
        }
    }

    /// The volume traded nearest to each of `bands` evenly spaced prices, from the top of the scale down.
    func volumeByPrice(bands: Int, on scale: PriceScale) -> [Double] {
        var volumes = [Double](repeating: 0, count: bands)
        for point in points {
            guard let close = point.close else { continue }
            volumes[Int((scale.depth(of: close.double) * Double(bands - 1)).rounded())] += point.volume
        }
        return volumes
    }
}

/// The span between the lowest and the highest close.
struct PriceScale {
    let low: Amount
    let high: Amount

    init(_ closes: [Amount]) {
        low = closes.min() ?? .zero
        high = closes.max() ?? .zero
    }

    /// 0 at the top and 1 at the bottom. A flat series runs through the middle.
    func depth(of price: Double) -> Double {
        let span = high.double - low.double
        return span > 0 ? min(max((high.double - price) / span, 0), 1) : 0.5
    }

    /// Multiples of the least step of 1, 2 or 5 times a power of ten that cuts the scale into at most `parts`. They
    /// have at most `decimals`, and may lie outside the scale by `margin`, as a share of its span.
    func roundPrices(parts: Int, decimals: Int, margin: Double) -> [Amount] {
        let span = high.double - low.double
        let finest: Double = (0..<decimals).reduce(1.0) { step, _ in step / 10 }
        let powers = sequence(first: finest) { (power: Double) -> Double in power * 10 }
        let steps = powers.lazy.flatMap { (power: Double) -> [Double] in [power, 2 * power, 5 * power] }
        guard let step = steps.first(where: { $0 * Double(parts) >= span }) else { return [] }
        let first = ((low.double - margin * span) / step).rounded(.up)
        let prices = (0...parts + 1).map { (count: Int) -> Double in (first + Double(count)) * step }
        return prices.filter { $0 <= high.double + margin * span }.compactMap { Amount($0)?.rounded(to: decimals) }
    }
}
