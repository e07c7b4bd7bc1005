/// The fields of one protobuf message, by number. Of a field that is given twice, the last counts.
package struct Protobuf {
    private enum Value {
        case varint(UInt64)
        case fixed32(UInt32)
        case bytes(ArraySlice<UInt8>)
    }

    private var fields: [(number: UInt64, value: Value)] = []

    /// Nil if the bytes are cut short, or are not protobuf.
    package init?(_ bytes: [UInt8]) {
        var rest = bytes[...]
        while !rest.isEmpty {
            guard let tag = rest.takeVarint(), let value = Self.take(wireType: tag & 7, from: &rest) else { return nil }
            fields.append((tag >> 3, value))
        }
    }

    private static func take(wireType: UInt64, from rest: inout ArraySlice<UInt8>) -> Value? {
        switch wireType {
        case 0: rest.takeVarint().map(Value.varint)
        case 1: rest.take(8).map(Value.bytes)
        case 2: rest.takeVarint().flatMap { rest.take($0) }.map(Value.bytes)
        case 5: rest.take(4).map { .fixed32($0.reversed().reduce(0) { $0 << 8 | UInt32($1) }) }
        default: nil
        }
    }

    private subscript(number: UInt64) -> Value? { fields.last { $0.number == number }?.value }

    package func text(_ number: UInt64) -> String? {
        if case .bytes(let bytes) = self[number] { String(decoding: bytes, as: UTF8.self) } else { nil }
    }

    package func float(_ number: UInt64) -> Float? {
        if case .fixed32(let bits) = self[number] { Float(bitPattern: bits) } else { nil }
    }

    package func unsigned(_ number: UInt64) -> UInt64? {
        if case .varint(let value) = self[number] { value } else { nil }
    }

    /// For a field in the zigzag encoding.
    package func signed(_ number: UInt64) -> Int64? { unsigned(number).map { Int64($0 >> 1) ^ -Int64($0 & 1) } }
}

extension ArraySlice<UInt8> {
    fileprivate mutating func takeVarint() -> UInt64? {
        guard let last = prefix(10).firstIndex(where: { $0 < 0x80 }) else { return nil }
        return take(UInt64(last - startIndex + 1))?.reversed().reduce(0) { $0 << 7 | UInt64($1 & 0x7F) }
    }

    /// Removes and gives the first bytes, if there are that many.
    mutating func take(_ length: UInt64) -> ArraySlice<UInt8>? {
        guard length <= count else { return nil }
        defer { self = dropFirst(Int(length)) }
        return prefix(Int(length))
    }
}
