import Formats

/// A line such as `[tech]`, which starts a group of the favorites or an account of the holdings.
package struct Heading: Sendable {
    package let name: String
    /// The index of its line in the file, from 0.
    package let index: Int

    package init(_ name: String, at index: Int) {
        self.name = name
        self.index = index
    }

    /// Names match in any letter case. Nil stands for the lines above the first heading.
    package static func isSame(_ one: String?, _ other: String?) -> Bool { one?.lowercased() == other?.lowercased() }
}

extension TextFile {
    /// Adds lines to the named section, which is made if need be. `lastRow` is the line index of its last entry.
    package mutating func add(_ new: [String], under name: String?, among headings: [Heading], lastRow: Int?) {
        if let last = lastRow ?? headings.first(where: { Heading.isSame($0.name, name) })?.index {
            lines.insert(contentsOf: new, at: last + 1)
        } else if let name {
            lines += (lines.last?.trimmed.isEmpty == false ? [""] : []) + ["[\(name)]"] + new
        } else if let first = headings.first {
            lines.insert(contentsOf: new + [""], at: start(of: first))
        } else {
            lines += new
        }
    }

    /// The index of the section's first line. Comments just above a heading belong to its section.
    package func start(of heading: Heading) -> Int {
        var index = heading.index
        while index > 0, lines[index - 1].trimmed.hasPrefix("#") { index -= 1 }
        return index
    }
}
