import Posix

/// Tells a process that keeps running when to read some files again.
package struct ChangingFiles {
    private let files: [StoredFile]
    private var stamps: [FileStamp?]

    package init(_ files: [StoredFile]) {
        self.files = files
        stamps = files.map(\.stamp)
    }

    /// Whether any has changed since this was made or last asked.
    package mutating func haveChanged() -> Bool {
        let earlier = stamps
        stamps = files.map(\.stamp)
        return stamps != earlier
    }
}
