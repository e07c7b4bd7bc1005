/// A JSON value where it lies in memory, which must outlive it. Only the parts that are asked for are decoded.
///
/// With 50 holdings, building a `JSON` for each cache line took a third of the time to draw the status line.
package struct JSONSlice {
    package let bytes: UnsafeBufferPointer<UInt8>

    package init(_ bytes: UnsafeBufferPointer<UInt8>) {
        var (start, end) = (0, bytes.count)
        while start < end, bytes[start] <= 0x20 { start += 1 }
        while start < end, bytes[end - 1] <= 0x20 { end -= 1 }
        self.bytes = UnsafeBufferPointer(rebasing: bytes[start..<end])
    }

    /// Calls `body` for each member. False if the slice is not a complete object.
    package func forEachMember(_ body: (_ key: JSONSlice, _ value: JSONSlice) -> Void) -> Bool {
        guard isEnclosed(by: "{", "}") else { return false }
        var start = 1
        while start < bytes.count {
            guard let colon = mark(from: start), bytes[colon] == UInt8(ascii: ":"), let end = mark(from: colon + 1),
                bytes[end] == UInt8(ascii: ",") || end == bytes.count - 1
            else { return false }
            body(part(start..<colon), part(colon + 1..<end))
            start = end + 1
        }
        return true
    }

    /// A slice with nothing in it, which reads as nil of every type.
    package var absent: JSONSlice { part(0..<0) }

    /// An array's first four elements, found in one pass. Those that it lacks are `absent`.
    package var elements: (JSONSlice, JSONSlice, JSONSlice, JSONSlice) {
        var start = isEnclosed(by: "[", "]") ? 1 : bytes.count
        func next() -> JSONSlice {
            guard let end = mark(from: start) else { return absent }
            defer { start = end + 1 }
            return part(start..<end)
        }
        return (next(), next(), next(), next())
    }

    package var string: String? {
        guard isEnclosed(by: "\"", "\"") else { return nil }
        let inside = UnsafeBufferPointer(rebasing: bytes[1..<bytes.count - 1])
        let isPlain = inside.allSatisfy { $0 != UInt8(ascii: "\\") && $0 != UInt8(ascii: "\"") }
        return isPlain ? String(decoding: inside, as: UTF8.self) : json.string
    }

    package var json: JSON { (try? JSON(parsing: Array(bytes)[...])) ?? .null }

    private func part(_ range: Range<Int>) -> JSONSlice { JSONSlice(UnsafeBufferPointer(rebasing: bytes[range])) }

    private func isEnclosed(by opening: Unicode.Scalar, _ closing: Unicode.Scalar) -> Bool {
        bytes.count >= 2 && bytes.first == UInt8(ascii: opening) && bytes.last == UInt8(ascii: closing)
    }

    /// The place of the next comma, colon or closing bracket that is not inside a value.
    private func mark(from start: Int) -> Int? {
        var depth = 0
        var index = start
        while index < bytes.count {
            switch Unicode.Scalar(bytes[index]) {
            case "\"":
                index += 1
                while index < bytes.count, bytes[index] != UInt8(ascii: "\"") {
                    index += bytes[index] == UInt8(ascii: "\\") ? 2 : 1
                }
            case "[", "{": depth += 1
            case "]", "}":
                if depth == 0 { return index }
                depth -= 1
            case ",", ":": if depth == 0 { return index }
            default: break
            }
            index += 1
        }
        return nil
    }
}
