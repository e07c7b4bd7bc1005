import Formats
import Prices

/// The pattern for one ticker, such as `{label} {price}`.
package struct Template: Equatable, Sendable {
    enum Part: Equatable, Sendable {
        case text(String)
        case field(Field)
    }

    /// Parts with no space between them. A word that comes out empty takes the spaces before it along.
    struct Word: Equatable, Sendable {
        var spaces = 0
        var parts: [Part] = []

        var isPlainText: Bool { parts.allSatisfy { if case .text = $0 { true } else { false } } }
    }

    package static let full: Template = Template(words: [
        Word(parts: [.field(.label)]), Word(spaces: 1, parts: [.field(.price)]),
        Word(spaces: 1, parts: [.field(.arrow), .field(.percent), .field(.state)]),
    ])
    package static let compact: Template = Template(words: [
        Word(parts: [.field(.label)]), Word(spaces: 1, parts: [.field(.number), .field(.arrow), .field(.state)]),
    ])

    package static let brief: Template = Template(words: [
        Word(parts: [.field(.label)]), Word(spaces: 1, parts: [.field(.short)]),
        Word(spaces: 1, parts: [.field(.move), .field(.state)]),
    ])
    /// The formats that can be chosen by name.
    package static let names: [String] = ["full", "brief", "compact"]

    private(set) var words: [Word] = []

    private init(words: [Word]) { self.words = words }

    /// For a ticker that is shown without its price.
    init(title: Field, day: Field) {
        words = [Word(parts: [.field(title)]), Word(spaces: 1, parts: [.field(day), .field(.state)])]
    }

    /// One of `names`, or a pattern, in which `{{` and `}}` are braces.
    package init(_ text: String) throws(Problem) {
        if let place = Self.names.firstIndex(where: text.trimmed.equalsIgnoringCase) {
            self = [.full, .brief, .compact][place]
            return
        }
        guard text.unicodeScalars.count <= Limits.textLength else {
            throw Problem("a format has at most \(Limits.textLength) characters")
        }
        var word = Word()
        var rest = Array(text.printable.unicodeScalars)[...]
        while let scalar = rest.popFirst() {
            if scalar == " " {
                if !word.parts.isEmpty {
                    words.append(word)
                    word = Word()
                }
                word.spaces += 1
            } else if scalar == "{", rest.first != "{" {
                word.parts.append(.field(try Self.field(from: &rest)))
            } else {
                if scalar == "{" || scalar == "}", rest.first == scalar { rest.removeFirst() }
                word.parts.append(.text(String(scalar)))
            }
        }
        words.append(word)
        guard Field.allCases.contains(where: has) else {
            let hint = Spelling.hint(for: text, among: Self.names)
            throw Problem(
                "a format is full, brief, compact or a template like '{label} {price}', not \(text.quoted)\(hint)")
        }
    }

    private static func field(from rest: inout ArraySlice<Unicode.Scalar>) throws(Problem) -> Field {
        guard let end = rest.firstIndex(of: "}") else { throw Problem("a '{' in the format has no '}'") }
        let name = String(String.UnicodeScalarView(rest[..<end]))
        rest = rest[(end + 1)...]
        guard let field = Field.allCases.first(where: { $0.rawValue.equalsIgnoringCase(name) }) else {
            throw Problem(Spelling.unknown("field", name, among: Field.allCases.map(\.rawValue)))
        }
        return field
    }

    private func has(_ field: Field) -> Bool { words.contains { $0.parts.contains(.field(field)) } }

    /// The first field with this role that the template has, in the order in which `Field` lists them.
    func field(for role: Field.Role) -> Field? { Field.allCases.first { $0.role == role && has($0) } }

    /// The field that says which ticker this is.
    var title: Field? { field(for: .title) }

    /// The periods whose change it shows.
    package var periods: [Period] { [Field.week, .month, .year, .ytd].filter(has).compactMap(\.period) }

    package var showsPositions: Bool { field(for: .position) != nil }
}
