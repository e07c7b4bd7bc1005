import Money

/// Two or more readings of what the user gave us, none of which is saved until the user has chosen.
package struct Question: Error, Equatable, Sendable {
    /// How a command line says which reading is meant.
    package enum Edit: Equatable, Sendable {
        /// The flag, without its dashes, and its value.
        case add(String, String)
        /// The flag, once with each of the values. It also answers other questions.
        case addEach(String, [String])
        /// The flag, and the start of its value, which the user ends with the code of a currency.
        case addCurrency(String, after: String)
        case replace(String, with: String)
    }

    package struct Answer: Equatable, Sendable {
        package let meaning: String
        /// What the position would be worth, or have cost, and the word that says which.
        package let sum: Sum?
        package let word: String
        /// Words from the user's file that show what the answer is about.
        package let sample: String?
        package let edit: Edit

        package init(
            _ meaning: String, _ word: String = "worth", _ sum: Sum? = nil, sample: String? = nil, by edit: Edit
        ) {
            self.meaning = meaning
            self.sum = sum
            self.word = word
            self.sample = sample
            self.edit = edit
        }
    }

    package let cause: String
    package let answers: [Answer]

    package init(_ cause: String, _ answers: [Answer]) {
        self.cause = cause
        self.answers = answers
    }
}
