import Formats
import Money
import Prices
import Views

/// Where two readings fit a row, neither is saved.
extension ImportPlan {
    /// Asks which listing is meant where some are possible. Otherwise the row is skipped, and its money is kept.
    mutating func refuse(
        _ item: ImportedFile.Item, for refusal: ListingChoice.Refusal, among all: [ImportedFile.Item]
    ) {
        var problem = item.problem(refusal.why)
        guard !item.mayBeTitle else { return note(problem.cause + ", and is taken for a title", line: item.line) }
        let text = all.count { $0.written == item.written } > 1 ? item.texts[0] : item.written
        let offered = text.canBePasted ? refusal.offered : []
        problem.remedy = offered.first.map { "--as " + "\(text)=\($0.symbol.text)".shellWord }
        skipped.append(problem)
        if refusal.kind == .unpriced, offered.isEmpty { hasUnknownRows = true }
        guard let shares = item.shares else { return }
        var omission = item.omission(for: refusal.kind == .unpriced ? .noListing : .failure)
        if refusal.kind == .damaged { omission.value = nil }
        let mayBeCash = refusal.kind == .unpriced && item.written.mayMeanCash
        if refusal.kind == .unpriced, offered.isEmpty, !mayBeCash, item.mayBeRemark || mayBeSummary(item, among: all) {
            (omission.cause, omission.choiceText) = (.stray, text)
        }
        omissions.append(omission)
        var answers = offered.map { candidate in
            let name = candidate.symbol.text + (candidate.quote.name.map { " (\($0.limited(to: 40)))" } ?? "")
            return Question.Answer(
                name, "worth", candidate.quote.worth(of: shares), by: .add("as", text + "=" + candidate.symbol.text))
        }
        if mayBeCash {
            answers.append(
                Question.Answer(
                    "cash", "worth", Sum(item.asCash.amount, item.asCash.currency), by: .add("as", text + "=cash")))
        }
        if refusal.kind == .unpriced, omission.value == nil, !mayBeCash, text.canBePasted {
            answers += PriceBasis.allCases.compactMap { basis in
                basis.value(of: item).map {
                    let sum = Sum($0.amount, $0.currency ?? item.currency)
                    return Question.Answer(
                        basis.meaning(forPriceIn: sum.currency), "worth", sum.inWholeUnits ?? sum,
                        by: .add("as", text + "=" + basis.rawValue))
                }
            }
        }
        guard case .add(_, let choice) = answers.first?.edit else { return }
        // A listing that the row's name or figures speak against needs a look of its own.
        let hasEvidence = item.name != nil || item.price != nil || item.value != nil
        if !mayBeCash, offered.isEmpty || (offered.count == 1 && !hasEvidence) {
            let kind =
                offered.first.map { "the listing in " + $0.quote.currency.major.code } ?? "the count times the price"
            likeliestAnswers.append((questions.count, choice, kind, omission.name, answers[0].sum))
        }
        let neither =
            omission.value == nil ? "something else, which the total will lack" : "something else, at the file's value"
        answers.append(Question.Answer(neither, "worth", omission.sum(orIn: currency), by: .add("as", text + "=none")))
        questions.append(Question("on line \(item.line), " + problem.cause, answers))
    }

    /// Whether an unconfirmed value stands under a title that was no symbol after all, or is the sum of the rows above it.
    private func mayBeSummary(_ item: ImportedFile.Item, among all: [ImportedFile.Item]) -> Bool {
        guard item.isUnconfirmed else { return false }
        let (above, listed) = (all.filter { $0.line < item.line }, Set(placed.map(\.item.line)))
        let fromFirstPosition = above.drop { $0.shares == nil }
        if fromFirstPosition.contains(where: { $0.mayBeTitle && !listed.contains($0.line) }) { return true }
        let values: [Amount?] = above.compactMap(\.value?.amount)
        let withCash: [Amount?] = values + sums.filter { $0.line < item.line }.map(\.amount)
        return [values, withCash].contains { $0.count > 1 && $0.total == item.value?.amount }
    }

    /// Where many rows have the same doubt, the first one's question can settle them all.
    mutating func offerOneAnswerForLikeRows() {
        for (kind, alike) in Dictionary(grouping: likeliestAnswers, by: \.kind) where alike.count > 2 {
            let currency = alike[0].worth?.currency
            let total = alike.map { $0.worth?.currency == currency ? $0.worth?.amount : nil }.total
            let all = Question.Answer(
                "\(kind), for this row and \(alike.count - 1) like it", "together worth",
                total.map { Sum($0, currency) },
                sample: alike.map(\.name).joined(by: ", ").limited(to: 400), by: .addEach("as", alike.map(\.choice)))
            let first = questions[alike[0].place]
            questions[alike[0].place] = Question(first.cause, first.answers + [all])
        }
    }

    /// Asks about each row that may be no holding at all.
    mutating func askAboutStrays(unnamed: Currency?) {
        var asked: Set<String> = []
        for row in omissions {
            guard row.cause == .stray, let text = row.text, text.canBePasted, asked.insert(text).inserted else {
                continue
            }
            func answer(_ meaning: String, _ sum: Sum?, _ word: String) -> Question.Answer {
                Question.Answer(meaning, "worth", sum, by: .add("as", text + "=" + word))
            }
            // A sum above the positions may already include this row.
            let cash = "cash" + (sums.first.map { ", on top of the cash on line \($0.line)" } ?? "")
            let held =
                row.sum(orIn: unnamed).map {
                    [answer("a holding with no price", $0, "none"), answer(cash, $0, "cash")]
                }
                ?? [answer("a holding, which the total will lack", nil, "none")]
            let heading = row.lastLineUnder.map {
                Question.Answer(
                    "the headings of another table, which is not counted down to line \($0)",
                    by: .add("skip", "\(row.line)-\($0)"))
            }
            let remark =
                heading == nil ? "a total or a remark, which is not counted" : "a remark, with more positions under it"
            let answers = [heading, answer(remark, nil, "skip")].compactMap(\.self) + held
            let question = Question("on line \(row.line), \(row.name.quoted) may or may not be a holding", answers)
            // Its answer may settle the questions about the rows under it.
            guard heading == nil else { return questions = [question] }
            questions.append(question)
        }
    }
}

extension String {
    /// Within quotes, fish acts on a backslash and other shells do not, so no one spelling of it is safe to paste.
    var canBePasted: Bool { !includes("\\") }
}
