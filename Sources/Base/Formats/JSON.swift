/// A JSON value. Numbers keep their digits, so that a price is never rounded through binary.
///
/// Looking up what is not there gives `.null`, which lets a decoder treat every field as optional.
package enum JSON: Equatable, Sendable {
    case null
    case bool(Bool)
    case number(String)
    case string(String)
    case array([JSON])
    case object([Member])

    package struct Member: Equatable, Sendable {
        package let key: String
        package let value: JSON
        /// Where the key stood in its file, for error messages.
        package let line: Int

        package init(_ key: String, _ value: JSON, line: Int = 0) {
            self.key = key
            self.value = value
            self.line = line
        }

        package static func == (left: Member, right: Member) -> Bool {
            left.key == right.key && left.value == right.value
        }
    }

    /// An object with its keys in the given order, less those whose value is nil.
    package init(_ pairs: KeyValuePairs<String, JSON?>) {
        self = .object(pairs.compactMap { key, value in value.map { Member(key, $0) } })
    }

    package init(_ integer: Int) { self = .number(String(integer)) }

    package subscript(key: String) -> JSON {
        members.last { $0.key == key }?.value ?? .null
    }

    package subscript(index: Int) -> JSON { elements.indices.contains(index) ? elements[index] : .null }

    package var members: [Member] { if case .object(let members) = self { members } else { [] } }
    package var elements: [JSON] { array ?? [] }
    package var array: [JSON]? { if case .array(let elements) = self { elements } else { nil } }
    package var string: String? { if case .string(let text) = self { text } else { nil } }
    package var bool: Bool? { if case .bool(let flag) = self { flag } else { nil } }
    package var isObject: Bool { if case .object = self { true } else { false } }
    package var isNull: Bool { if case .null = self { true } else { false } }

    /// The string as one tidy line, or nil if that leaves nothing.
    package var tidyText: String? {
        guard let tidy = string?.printable.words.joined(separator: " "), !tidy.isEmpty else { return nil }
        return tidy
    }

    /// This object with `key` set to true. A nil key changes nothing.
    package func flagged(_ key: String?) -> JSON { key.map { .object(members + [Member($0, .bool(true))]) } ?? self }

    /// This object followed by the members of another.
    package func merging(_ other: JSON) -> JSON { .object(members + other.members) }
}
