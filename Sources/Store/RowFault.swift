import Formats

/// Why some words are not a row of one of the user's files.
package struct RowFault: Error, Equatable {
    package let cause: String

    init(_ cause: String) { self.cause = cause }
}

extension String {
    /// A line of one of the user's files, cut where a `#` starts a comment.
    var withoutComment: (content: String, comment: String?) {
        guard withBytes({ $0.contains(UInt8(ascii: "#")) }), let (before, after) = cut(at: "#") else {
            return (self, nil)
        }
        return (before, "#" + after)
    }
}
