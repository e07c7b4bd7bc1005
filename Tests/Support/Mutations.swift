private let awkwardNumbers = [
    "1e308", "-1e308", "1e-320", "0", "-0", "-1", "1e-18", "999999999999999.999999", "-999999999999999",
    "32503679999",
    "9223372036854775807", "-9223372036854775808", "1e18", "0.5", "null", "[]", "\"\"", "NaN",
]

/// The same damaged copies of a text on every run.
func mutations(of sample: String, count: Int = 400) -> [[UInt8]] {
    var random = Seeded(state: UInt64(sample.utf8.count))
    let places = sample.ranges(of: /-?\d[\d.]*/)
    return (0..<count).map { round in
        var text = sample
        for place in places.reversed() where random.int(0...places.count) < 2 {
            text.replaceSubrange(place, with: random.pick(awkwardNumbers))
        }
        var bytes = Array(text.utf8)
        for _ in 0..<round % 3 where !bytes.isEmpty {
            let start = random.int(0...bytes.count - 1)
            let inserts: [[UInt8]] = [
                [], [UInt8(random.int(0...255))], [random.pick(Array("{}[]\"\\,:#\n\u{1B}".utf8))],
                Array(bytes[start...].prefix(9)),
            ]
            bytes.replaceSubrange(start..<min(bytes.count, start + random.int(0...3)), with: random.pick(inserts))
        }
        return bytes
    }
}

/// The same for bytes that are no text.
func mutations(of sample: [UInt8], count: Int) -> [[UInt8]] {
    var random = Seeded(state: UInt64(sample.count))
    return (0..<count).map { round in
        var bytes = sample
        for _ in 0...round % 3 where !bytes.isEmpty {
            let start = random.int(0...bytes.count - 1)
            let inserts: [[UInt8]] = [
                [], [UInt8(random.int(0...255))], [bytes[start] ^ 1 << UInt8(random.int(0...7))],
                [UInt8](repeating: 255, count: random.int(1...12)),
            ]
            bytes.replaceSubrange(start...start, with: random.pick(inserts))
        }
        return bytes
    }
}
