/// An http or https URL that is safe inside a terminal hyperlink and as a browser's argument.
package struct WebAddress: Equatable, Sendable {
    package let text: String

    package init?(_ text: String) {
        guard let (scheme, rest) = text.cut(at: ":"), ["http", "https"].contains(scheme.lowercased()),
            rest.hasPrefix("//"), rest.count > 2, text.utf8.count <= 4_000,
            !text.unicodeScalars.contains(where: \.isControl)
        else { return nil }
        self.text = text.escaping { scalar in
            !scalar.isASCII || " \"'<>\\`".unicodeScalars.contains(scalar) ? String(scalar).percentEncoded : nil
        }
    }
}
