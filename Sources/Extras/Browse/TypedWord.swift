import Posix

/// The letters that have come in quick succession. They may be a name that was typed without first pressing `/`, the
/// key that opens the search.
struct TypedWord {
    private static let pauseSeconds = 1.0

    private(set) var text = ""
    /// How many changes to the favorites could be undone before the word's first letter.
    private(set) var changesBefore = 0
    private var lastTime = -Double.infinity

    mutating func note(_ key: Key, changes: Int, at now: Double) {
        guard case .character(let letter) = key, letter.isLetter else { return self = TypedWord() }
        if abs(now - lastTime) > Self.pauseSeconds { self = TypedWord(changesBefore: changes) }
        text.append(letter)
        lastTime = now
    }
}
