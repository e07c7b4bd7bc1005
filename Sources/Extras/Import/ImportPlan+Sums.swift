import Formats
import Money
import Prices
import Views

/// The money that is not in listings: cash, and the rows that could not be taken.
extension ImportPlan {
    /// The currency of the cash and values that name none: the one that the user has named, or the only one that the other
    /// rows bear out. Otherwise it asks, and offers each currency that the file or the user's settings hint at.
    mutating func currencyOfUnnamedSums(in file: ImportedFile, usersOwn: Currency?) -> Currency? {
        if let named = currency ?? file.layout?.units[.value] { return named }
        let bare = omissions.filter { $0.value != nil && $0.value?.currency == nil }
        let amounts = sums.filter { $0.currency == nil }.map(\.amount) + bare.compactMap(\.value?.amount)
        guard let sum = amounts.first(where: { $0 != .zero }),
            !held.isEmpty || !sums.isEmpty || omissions.contains(where: { $0.cause != .failure })
        else { return nil }
        var seen = held.map { $0.row.worth?.currency ?? $0.row.symbol.impliedCurrency }.filter { $0 != .unknown }
        if seen.isEmpty { seen = omissions.compactMap { $0.sum(orIn: nil)?.currency } }
        // Some brokers value each row in its own currency, so the listings alone say nothing of a row that has none.
        let lacksSign = file.usualCurrencies.isEmpty && bare.contains { $0.mayBeForeign && !$0.isInDollars }
        let isBorneOut = !seen.isEmpty && !lacksSign && held.count(where: \.row.hasValueInOtherMoney) * 2 <= held.count
        let hints: [Currency] = file.usualCurrencies + (file.layout?.currencies ?? []) + [usersOwn ?? .dollar]
        let offered = seen + (isBorneOut ? Array(file.usualCurrencies.prefix(1)) : hints)
        let currencies = Set(offered.map(\.major.code)).sorted().compactMap(Currency.init)
        if isBorneOut, currencies.count == 1 { return currencies[0] }
        // `--currency` would also be that of the costs, which this question is not about.
        let (flag, start) = file.layout?.number(of: .value).map { ("column", "value=\($0) in ") } ?? ("currency", "")
        let answers = currencies.map {
            Question.Answer($0.code, "as in", Sum(sum, $0), by: .add(flag, start + $0.code))
        }
        let other = Question.Answer("another currency", by: .addCurrency(flag, after: start))
        questions.append(Question("the file does not name the currency of some sums", answers + [other]))
        return nil
    }

    mutating func addCash(unnamed: Currency?) {
        for sum in sums.sorted(by: { $0.line < $1.line }) where sum.amount != .zero {
            // A sum with no currency has raised a question, so this plan will not be saved.
            guard let currency = sum.currency ?? unnamed else { continue }
            let index = cash.firstIndex { $0.subject.currency == currency }
            guard let total = try? sum.amount + (index.map { cash[$0].amount } ?? .zero) else {
                skipped.append(Problem(line: sum.line, "too much cash"))
                omissions.append(.init(line: sum.line, name: "cash", value: nil, cause: .noPrice))
                continue
            }
            var lot = Lot(.cash(currency), total, date: day)
            lot.line = index.map { cash[$0].line } ?? sum.line
            if let index { cash[index] = lot } else { cash.append(lot) }
        }
    }

    /// Keeps each omitted row at the file's value. If a row failed, nothing is taken from the account. What it then
    /// keeps may be that very row, so the row's value is left open, and the total is in doubt.
    mutating func settleOmissions(unnamed: Currency?) {
        let (taken, known) = (Set(lots.map(\.subject.name)), Set(earlier.lots.filter(\.isUnpriced).map(\.title)))
        func isFailure(_ row: ImportedFile.Omission) -> Bool {
            row.cause == .failure || row.cause == .stray || (row.cause == .noListing && !known.contains(row.title))
        }
        // A row that is known by its name keeps only its own earlier value while the new one cannot be read.
        let unread = Set(omissions.filter { $0.value == nil }.map(\.title))
        let valued = Set(omissions.filter { !isFailure($0) }.map(\.title)).subtracting(unread)
        let absent = earlier.lots.filter {
            $0.isUnpriced ? $0.amount != .zero && !valued.contains($0.title) : !taken.contains($0.subject.name)
        }
        let hasFailure = omissions.contains(where: isFailure)
        func stays(_ lot: Lot) -> Bool { hasFailure || (lot.isUnpriced && unread.contains(lot.title)) }
        kept = absent.filter(stays)
        let keptTitles = Set(kept.filter(\.isUnpriced).map(\.title))
        unpriced = omissions.sorted { $0.line < $1.line }.map { omission in
            let mayBeKept = isFailure(omission) ? !kept.isEmpty : keptTitles.contains(omission.title)
            let value = mayBeKept ? nil : omission.sum(orIn: unnamed)
            let currency = value?.currency
            var lot = Lot(.unpriced(currency), currency == nil ? .zero : value?.amount ?? .zero, date: day)
            lot.comment = "# " + omission.name
            lot.line = omission.line
            return lot
        }
        dropped = lots.isEmpty ? [] : absent.filter { !stays($0) }
    }

    /// Whether it would save anything but marks for rows that failed.
    package var takesAnything: Bool {
        !placed.isEmpty || !cash.isEmpty || omissions.contains { $0.cause != .failure && $0.value != nil }
    }

    /// The unpriced lots' values. One that is not known is nil.
    var unpricedSums: [Sum?] {
        unpriced.map { lot in
            guard case .unpriced(let currency?) = lot.subject else { return nil }
            return Sum(lot.amount, currency)
        }
    }
}

extension Lot {
    var shownName: String { isUnpriced ? title : subject.name }
}

extension ImportedFile.Omission {
    /// The name that it will have as an unpriced lot, by which a later import finds it again.
    var title: String {
        var lot = Lot(.unpriced(nil), .zero)
        lot.comment = "# " + name
        return lot.title
    }
}
