/// Something that the user did at a terminal.
package enum Key: Equatable, Sendable {
    case up, down, left, right, pageUp, pageDown, home, end, enter, escape, backspace, tab
    case wheelUp, wheelDown
    /// Counting from 0.
    case click(column: Int, row: Int)
    case character(Character)
    /// On one line, and never to be taken for keys.
    case paste(String)

    /// What it would add to a field.
    package var text: String? {
        switch self {
        case .character(let character): String(character)
        case .paste(let text): text
        default: nil
        }
    }
}
