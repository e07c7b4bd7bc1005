import Formats
import Prices

extension RowReader {
    func lot() throws(Problem) -> ImportedLot {
        // Without a column of currencies, a price in euros or pounds still shows that the symbol is not American.
        let currency = try currency() ?? currency(of: .price)
        var lot = ImportedLot(line: row.line, written: written, spelling: try spelling(currency: currency))
        lot.name = self[.name].asImportedName
        lot.currency = currency
        lot.price = price(currency: currency)
        guard let count = try shares() else {
            lot.hasUnknownShares = ![row.cell(at: headings.columns[.shares]), self[.totalCost], valueCell].allSatisfy(
                \.isEmpty)
            return lot
        }
        if let multiplier = try amount(in: self[.multiplier]), multiplier != .one {
            throw fault("\(written.quoted) is a contract for \(multiplier.text) units, not a share")
        }
        let shares = try signed(count)
        lot.shares = shares
        lot.isSale = ["Sell", "Sold"].contains(where: self[.side].equalsIgnoringCase)
        lot.cost = try cost(of: shares, currency: currency, spelled: lot.spelling)
        lot.tradeDate = self[.tradeDate]
        return lot
    }

    /// The cell that holds the row's market value.
    var valueCell: String { headings.has(.localValue) ? self[.localValue] : self[.value] }

    /// Nil for a cell that is not a number. Throws for a number that the file's decimal mark does not settle.
    func amount(in cell: String) throws(Problem) -> Amount? {
        guard let number = WrittenNumber(cell) else { return nil }
        if let amount = mark.amount(of: number) { return amount }
        let meanings = [number.withPoint, number.withComma].compactMap(\.self).sorted().map(\.text)
        throw fault("\(cell.quoted) may be \(meanings.joined(by: " or ")), and the other numbers do not tell which")
    }

    /// The quantity with the sign that it is written with. Nil if the row has none.
    func shares() throws(Problem) -> Amount? {
        let cell = self[.shares]
        if cell.isEmpty { return nil }
        guard WrittenNumber(cell)?.isMoney == false, let count = try amount(in: cell) else {
            throw fault("the quantity of \(written.quoted), \(cell.quoted), is not a number of shares")
        }
        return count
    }

    func currency() throws(Problem) -> Currency? {
        let cell = self[.currency]
        if cell.isEmpty { return currency(of: .localValue) }
        guard cell.utf8.count == 3, let currency = Currency(cell) else {
            throw fault("\(cell.quoted) is not the code of a currency")
        }
        return currency
    }

    private func spelling(currency: Currency?) throws(Problem) -> ImportedFile.Spelling {
        let isin = BareSymbol.isISIN(self[.isin]) ? self[.isin].asciiUppercased : nil
        do {
            var spelling = try BareSymbol.spelling(
                of: written,
                in: headings.isOfAPie ? .anywhere : headings.language?.isOneMarket == true ? .india : .unitedStates,
                currency: currency)
            if currency == nil { spelling = BareSymbol.spelling(spelling, at: self[.exchange]) }
            guard let isin, case .candidates(let symbols, _) = spelling else { return spelling }
            return .candidates(symbols, search: isin)
        } catch {
            guard let isin else { throw fault("\(written.quoted) \(error.cause)") }
            return .isin(isin)
        }
    }

    /// The quantity, made negative for a sale.
    private func signed(_ count: Amount) throws(Problem) -> Amount {
        switch self[.side].asciiUppercased {
        case "", "BUY", "BOUGHT", "LONG", "COVER", "BUY TO COVER": return count
        case "SELL", "SOLD", "SHORT", "SELL SHORT": return -count.magnitude
        default: throw fault("\(self[.side].quoted) is neither a purchase nor a sale of \(written.quoted)")
        }
    }

    /// Brokers write 0 for a cost that they do not know, and give a short position's cost with either sign.
    private func cost(of shares: Amount, currency: Currency?, spelled spelling: ImportedFile.Spelling)
        throws(Problem) -> ImportedFile.Cost?
    {
        func unit(of field: Field) -> ImportedFile.Cost.Unit {
            if let named = self.currency(of: field) ?? currency { return .named(named) }
            // An ISIN may lead to a listing in any currency.
            if case .isin = spelling { return .unnamed }
            let isInDollars = (self[field] + headings.row.cell(at: headings.columns[field])).includes("$")
            let isInOtherMoney = isInDollars && !BareSymbol.mayBeQuotedInDollars(written)
            return headings.isOfAPie || isInOtherMoney ? .unnamed : .listing
        }
        if let total = try amount(in: self[.totalCost]), total > .zero || (total < .zero && shares < .zero) {
            return .init(total: shares < .zero ? -total.magnitude : total, unit: unit(of: .totalCost))
        }
        guard let each = try amount(in: self[.costEach]), each > .zero else { return nil }
        guard let fee = self[.fee].isEmpty ? .zero : try amount(in: self[.fee]) else { return nil }
        if fee != .zero, self.currency(of: .fee) != nil, unit(of: .fee) != unit(of: .costEach) { return nil }
        guard let total = try? shares * each + fee.magnitude else { return nil }
        return .init(total: total, unit: unit(of: .costEach))
    }

    /// The currency that a cell or its heading names.
    private func currency(of field: Field) -> Currency? {
        WrittenNumber(self[field])?.currency ?? headings.currencies[field]
    }

    /// The market price of one share. It only serves to check a look-up, so a price that cannot be read is no fault.
    private func price(currency: Currency?) -> Amount? {
        if let price = try? amount(in: self[.price]), price > .zero { return price }
        let valueCurrency = self.currency(of: .localValue) ?? self.currency(of: .value) ?? currency
        guard currency != nil, valueCurrency == currency,
            let value = try? amount(in: valueCell), let count = try? shares(), value != .zero
        else { return nil }
        return try? (value / count).magnitude
    }
}
