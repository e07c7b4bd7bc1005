import Formats
import Prices

/// A purchase or a sale.
package struct Trade: Equatable, Sendable {
    package enum Side: String, Sendable {
        case buy, sell
    }

    package let side: Side
    package let time: Double
    package let symbol: Symbol
    package let shares: Amount
    /// 100 where `shares` are an option's contracts, and a hundredth where they are a bond's face value.
    package let unitsPerShare: Amount
    package internal(set) var price: Amount
    package let currency: Currency
    /// One unit of `currency` in the ledger's currency. For pence it is a hundredth of the pound's rate.
    package let rate: Amount
    /// What was paid or received in the ledger's currency, to the cent.
    package let total: Amount
    /// The listing's previous close at the time, which tells later whether the trade was made on the current day.
    package var previousClose: Amount?

    /// What the trade adds to the cash, which is negative for a purchase.
    var cashFlow: Amount { side == .buy ? -total : total }

    /// `total` is worked out unless a ledger already has it.
    package init(
        _ side: Side, _ symbol: Symbol, shares: Amount, price: Amount, currency: Currency, rate: Amount, time: Double,
        unitsPerShare: Amount = .one, total: Amount? = nil
    ) throws(TradeRefusal) {
        guard shares > .zero, unitsPerShare > .zero else { throw .notPositive(side) }
        guard price > .zero, rate > .zero else { throw .noPrice(symbol) }
        let worth = (try? shares * unitsPerShare)?.worth(
            at: price, rate: rate, decimals: PaperAccount.currency.decimals)
        guard let total = total ?? worth else {
            throw side == .buy ? .notEnoughMoney : .tooLarge
        }
        guard total > .zero || (total == .zero && side == .sell) else { throw .underACent }
        self.side = side
        self.time = time
        self.symbol = symbol
        self.shares = shares
        self.unitsPerShare = unitsPerShare
        self.price = price
        self.currency = currency
        self.rate = rate
        self.total = total
    }

    /// The trade as a line of the ledger, without the time, which the ledger adds as a date.
    package var json: JSON {
        JSON([
            "action": .string(side.rawValue), "symbol": .string(symbol.text), "shares": JSON(shares),
            "price": JSON(price), "currency": .string(currency.code), "rate": JSON(rate), "total": JSON(total),
            "previousClose": previousClose.map(JSON.init),
            "multiplier": unitsPerShare == .one ? nil : JSON(unitsPerShare),
        ])
    }

    package init?(_ json: JSON, time: Double?) {
        guard let time, let side = json["action"].string.flatMap({ Side(rawValue: $0.lowercased()) }),
            let symbol = json["symbol"].symbol, let shares = json["shares"].amount,
            let price = json["price"].amount, let currency = json["currency"].currency,
            let rate = json["rate"].amount, let total = json["total"].amount,
            let trade = try? Trade(
                side, symbol, shares: shares, price: price, currency: currency, rate: rate, time: time,
                unitsPerShare: json["multiplier"].amount ?? .one, total: total)
        else { return nil }
        self = trade
        previousClose = json["previousClose"].amount
    }
}

/// Why a trade was not made.
package enum TradeRefusal: Error, Equatable, Sendable, CustomStringConvertible {
    case notEnoughMoney, notEnoughShares, underACent, tooLarge
    /// Both sums are already formatted for the user.
    case shortOfMoney(cost: String, cash: String)
    /// The argument's name, and what is wrong with it.
    case invalidAmount(String, String)
    case notPositive(Trade.Side)
    case noPrice(Symbol)
    case notHeld(Symbol)

    package var description: String {
        switch self {
        case .notEnoughMoney: "Not enough money to buy"
        case .shortOfMoney(let cost, let cash):
            "Not enough money to buy: that costs \(cost), and you have \(cash) on paper"
        case .notEnoughShares: "Not enough shares to sell on paper"
        case .notPositive(let side): "The number of shares to \(side.rawValue) must be more than 0"
        case .invalidAmount(let name, let cause): "Please enter a valid amount for \(name): \(cause)"
        case .underACent: "Cannot buy less than a cent's worth"
        case .tooLarge: "The sum is too large to keep"
        case .noPrice(let symbol): "Cannot trade \(symbol.text) at a price of zero or less"
        case .notHeld(let symbol): "The paper portfolio holds no \(symbol.text)"
        }
    }
}
