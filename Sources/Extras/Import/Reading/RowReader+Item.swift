import Formats
import Prices

extension RowReader {
    func item() throws(Problem) -> ImportedFile.Item {
        let count = try shares()
        let (price, value) = (figure(.price), figure(.value) ?? figure(.localValue))
        let stated = try currency() ?? price?.currency
        let isValueConverted = isConverted(value?.amount, from: price?.amount, shares: count)
        let named = stated ?? (isValueConverted ? nil : value?.currency)
        let currency = named ?? table.onlyCurrency

        var item = ImportedFile.Item(
            line: row.line, written: written.asImportedName ?? "", spelling: try spelling(currency: currency))
        item.name = (self[.name].isEmpty && item.spelling.isBlank ? written : self[.name]).asImportedName
        item.currency = currency
        item.isCurrencyPresumed = named == nil
        item.price = price
        item.mayBeTitle = loneCell != nil
        guard let count else { return item }
        item.isSale = Vocabulary.sales.contains(self[.side].headingKey)
        item.tradeDate = self[.tradeDate]
        item.account = self[.account]
        if let multiplier = try amount(in: self[.multiplier]), multiplier != unitsPerShare {
            throw fault("\(written.quoted) is a contract for \(multiplier.text) units, not a share")
        }
        item.isShortByValue = try signed(count) > .zero && self[.side].isEmpty && value?.amount.direction == .down
        // Only the main table's columns can be asked about.
        if item.isShortByValue, !table.isMain {
            throw fault("\(written.quoted) has a negative value; if it is held short, make its quantity negative")
        }
        let shares = item.isShortByValue ? -count : try signed(count)
        item.shares = shares
        item.value = value
        item.isWorthless = isWorthless
        item.value?.mayBeConverted = isValueConverted || price == nil
        item.value?.amount = (shares < .zero ? value.map { -$0.amount.magnitude } : value?.amount.magnitude) ?? .zero
        // Words and a count alone may be a footer. So may a row apart from the others whose figures confirm nothing.
        let isBare = item.spelling.isBlank && price == nil && value == nil
        item.isUnconfirmed = value != nil && item.spelling.isin == nil && (price == nil || isValueConverted)
        item.mayBeRemark = isBare || (isDetached && item.isUnconfirmed)
        item.cost = try cost(of: shares, isValueConverted: isValueConverted)
        let unit = unit(ofCostOf: item, stated: stated, isValueConverted: isValueConverted)
        let namesUnit = self.currency(of: item.cost?.isPerShare == true ? .costEach : .totalCost) != nil
        item.cost?.unit = unit
        item.cost?.namesUnit = namesUnit
        return item
    }

    /// Whether its value is zero, and no price says that it should be more. A delisted share often has a token price.
    var isWorthless: Bool {
        let (count, price) = ((try? shares())?.double ?? 0, figure(.price)?.amount.double ?? 0)
        return (try? amount(in: self[valueField])) == .zero && abs(count * price) < 1
    }

    var unitsPerShare: Amount { YahooSpelling.unitsPerShare(of: written) }

    /// Nil for a cell that is not a number. Throws for a number that the file's decimal mark does not settle.
    func amount(in cell: String) throws(Problem) -> Amount? {
        guard let number = WrittenNumber(cell) else { return nil }
        let amounts = decimalMarks.compactMap { number.readings[$0] }
        if let amount = amounts.first, amounts.last == amount { return amount }
        let meanings = number.readings.values.sorted().map(\.text)
        throw fault("\(cell.quoted) may be \(meanings.joined(by: " or ")), and the other numbers do not tell which")
    }

    /// The quantity with the sign that it is written with. Nil if the row has none.
    func shares() throws(Problem) -> Amount? {
        let cell = self[.shares]
        if cell.isEmpty { return nil }
        guard WrittenNumber(cell)?.isMoney == false, let count = try amount(in: cell) else {
            throw fault("the quantity of \(written.quoted), \(cell.quoted), is not a number of shares")
        }
        let pledged = try table.pledgedCells(of: row).map { cell throws(Problem) in try amount(in: cell) ?? .zero }
        guard let total = try? pledged.reduce(count, +) else { throw fault("\(written.quoted) has too many shares") }
        return total
    }

    /// The currency of the row as a whole.
    func currency() throws(Problem) -> Currency? {
        let cell = self[.currency]
        if cell.isEmpty { return currency(of: .localValue) }
        guard let currency = Signs.currency(cell) ?? Currency.typed(cell) else {
            if Signs.shared.contains(cell.asciiUppercased) { return nil }
            throw fault("\(cell.quoted) is not the code of a currency")
        }
        return currency
    }

    /// Whether it has shares, and words such as `Pesos` where a currency's code should be.
    var hasUnknownCurrency: Bool {
        do { _ = try currency() } catch {
            return WrittenNumber(self[.shares]) != nil && WrittenNumber(self[.currency]) == nil
        }
        return false
    }

    /// The currency that a cell or its heading names.
    func currency(of field: Field) -> Currency? { WrittenNumber(self[field])?.currency ?? table.currencies[field] }

    /// A price or a value only serves to check a listing, so one that cannot be read is no fault.
    private func figure(_ field: Field) -> ImportedFile.Figure? {
        guard let amount = try? amount(in: self[field]), field == .price ? amount > .zero : amount != .zero else {
            return nil
        }
        return .init(amount: amount, currency: currency(of: field), isInDollars: hasDollarSign(field))
    }

    private func hasDollarSign(_ field: Field) -> Bool {
        currency(of: field) == nil && (self[field] + table.header.cell(at: table.columns[field])).includes("$")
    }

    /// What is no symbol is taken for a name.
    private func spelling(currency: Currency?) throws(Problem) -> ImportedFile.Spelling {
        let isin = YahooSpelling.isin(in: self[.isin])
        do {
            var spelling = try YahooSpelling.spelling(of: self[.symbol], at: place(currency: currency, isin: isin))
            spelling.isin = spelling.isin ?? isin
            if table.isOfAPie, spelling.trust == .presumed { spelling.trust = .unsure }
            return spelling
        } catch {
            let isHeld =
                WrittenNumber(self[.shares]) != nil && [.notASymbol, .cusip, .option, .unknownExchange].contains(error)
            let isName =
                error == .notASymbol && table.has(.shares) && (self[.symbol].isEmpty || written.words.count > 1)
            guard isin != nil || isName || isHeld else { throw fault("\(written.quoted) \(error.cause)") }
            // A name may end in its listing, as in `Tesco (LSE:TSCO)`.
            let (exchange, name) = written.parts(around: "(").last?.cut(at: ")")?.before.cut(at: ":") ?? ("", "")
            if isin == nil, let spelling = try? YahooSpelling.spelling(of: name, on: exchange) { return spelling }
            // A name in another script may follow its number, as in `7203トヨタ` or `285Aキオクシア`.
            let start = String(written.unicodeScalars.prefix(while: \.isASCII)).trimmed
            let stem = isin == nil && start != written && UInt(start.prefix(1)) != nil ? Symbol(start)?.stem : nil
            return .init(symbols: [], trust: .unsure, stem: stem, isin: isin)
        }
    }

    private func place(currency: Currency?, isin: String?) -> YahooSpelling.Place {
        let kinds = (self[.assetKind] + " " + self[.kind]).plainWords
        if kinds.contains(where: { $0.hasPrefix("crypto") || $0.hasPrefix("krypto") }) { return .coin(currency) }
        let (exchange, country) = (self[.exchange], self[.country].asciiUppercased)
        let suffixes =
            Exchanges.suffixes(at: exchange, of: written) ?? currency.map(Exchanges.suffixes)
            ?? Exchanges.suffixesByCountry[country] ?? Exchanges.suffixesByCountry[exchange]
            ?? isin.map { Exchanges.suffixesByCountry[String($0.prefix(2))] ?? [] }
        if let suffixes { return .exchanges(suffixes) }
        let isAmerican = Exchanges.americanPrefixes.contains(where: exchange.asciiUppercased.hasPrefix)
        guard exchange.isEmpty || isAmerican else { return .exchanges([]) }
        return .unsaid(
            hints: table.usualCurrencies
                + [self.currency(of: .totalCost), self.currency(of: .costEach)].compactMap(\.self))
    }

    /// The quantity, made negative for a sale or a short position. Throws for a side that is neither.
    private func signed(_ count: Amount) throws(Problem) -> Amount {
        let side = self[.side].plainWords.first ?? ""
        let isShort = ["short", "s"].contains(side) || self[.kind].equalsIgnoringCase("short")
        if isShort || Vocabulary.sales.contains(side) { return -count.magnitude }
        guard ["", "long", "l", "cover"].contains(side) || Vocabulary.purchases.contains(side) else {
            throw fault("\(self[.side].quoted) is neither a purchase nor a sale of \(written.quoted)")
        }
        return count
    }

    /// Whether a total is in the account's currency, since it is not the shares times `each`, in pounds or in pence.
    private func isConverted(_ total: Amount?, from each: Amount?, shares: Amount?) -> Bool {
        guard let total, let each, let shares, each > .zero else { return false }
        let ratio = abs(total.double / shares.double / unitsPerShare.double / each.double)
        return abs(ratio - 1) > 0.05 && abs(ratio * 100 - 1) > 0.05
    }

    /// Brokers write 0 for a cost that they do not know, and give a short position's cost with either sign.
    private func cost(of shares: Amount, isValueConverted: Bool) throws(Problem) -> ImportedFile.Cost? {
        if let total = try amount(in: self[.totalCost]), total > .zero || (total < .zero && shares < .zero) {
            // A total that is converted like the value, into a currency that it does not name, gives way to the cost of
            // each share.
            let isInDoubt = isValueConverted && currency(of: .totalCost) == nil
            if !isInDoubt || !isConverted(total, from: try? amount(in: self[.costEach]), shares: shares) {
                return .init(total: shares < .zero ? -total.magnitude : total, isPerShare: false)
            }
        }
        guard let each = try amount(in: self[.costEach]), each > .zero else { return nil }
        guard let fee = self[.fee].isEmpty ? .zero : try amount(in: self[.fee]) else { return nil }
        let ofShares = currency(of: .costEach) ?? (try? currency())
        if fee != .zero, let named = currency(of: .fee), named != ofShares { return nil }
        return (try? shares * unitsPerShare * each + fee.magnitude).map { .init(total: $0, isPerShare: true) }
    }

    /// A cost that names no currency is taken to be in that of the figure like it: the price, or the value.
    private func unit(ofCostOf item: ImportedFile.Item, stated: Currency?, isValueConverted: Bool)
        -> ImportedFile.Cost.Unit
    {
        let isPerShare = item.cost?.isPerShare == true
        let (field, alike) = isPerShare ? (Field.costEach, item.price) : (.totalCost, item.value)
        if let named = currency(of: field) { return .named(named) }
        let expected = isPerShare ? stated : item.currency
        if let named = alike?.currency, let expected { return .named(named.major == expected.major ? named : expected) }
        if !isPerShare, isValueConverted, stated != nil || alike?.currency != nil { return .unnamed }
        if let expected { return .presumed(expected) }
        let isInOtherMoney = hasDollarSign(field) && !YahooSpelling.mayBeQuotedInDollars(written)
        return table.isOfAPie || item.spelling.isOfAnyExchange || isInOtherMoney ? .unnamed : .presumed(nil)
    }
}
