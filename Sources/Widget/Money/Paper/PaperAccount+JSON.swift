import Formats
import Prices

extension Trade {
    /// The keys of a ledger line, but for its time, which the ledger writes as a date.
    package var json: JSON {
        JSON([
            "action": .string(side.rawValue), "symbol": .string(symbol.text), "shares": JSON(shares),
            "price": JSON(price), "currency": .string(currency.code), "rate": JSON(rate), "total": JSON(total),
            "previousClose": previousClose.map(JSON.init),
        ])
    }

    package init?(_ json: JSON, time: Double?) {
        guard let time, let side = json["action"].string.flatMap({ Side(rawValue: $0.lowercased()) }),
            let symbol = json["symbol"].symbol, let shares = json["shares"].amount,
            let price = json["price"].amount, let currency = json["currency"].currency,
            let rate = json["rate"].amount, let total = json["total"].amount,
            let trade = try? Trade(
                side, symbol, shares: shares, price: price, currency: currency, rate: rate, time: time, total: total)
        else { return nil }
        self = trade
        previousClose = json["previousClose"].amount
    }
}

extension PaperAccount {
    /// The summary that spares drawing from reading the ledger.
    package var json: JSON {
        let rows = (held + soldOut).map { record in
            JSON([
                "shares": JSON(record.shares), "cost": JSON(record.cost), "trade": record.lastTrade.json,
                "time": JSON(seconds: record.lastTrade.time),
                "day": record.dayTrades.map {
                    .array([
                        JSON(orNull: $0.previousClose), JSON($0.shares), JSON($0.spent),
                    ])
                },
            ])
        }
        return JSON([
            "deposit": JSON(deposit), "cash": JSON(cash), "time": JSON(seconds: lastTradeTime),
            "positions": .array(rows),
        ])
    }

    package init?(_ json: JSON) {
        guard let deposit = json["deposit"].amount, let cash = json["cash"].amount, let time = json["time"].time,
            let rows = json["positions"].array
        else {
            return nil
        }
        self.init(cash: deposit)
        self.cash = cash
        lastTradeTime = time
        for row in rows {
            guard let shares = row["shares"].amount, let cost = row["cost"].amount,
                let trade = Trade(row["trade"], time: row["time"].time)
            else { return nil }
            var record = TradeRecord(shares: shares, cost: cost, lastTrade: trade)
            if let traded = row["day"][1].amount, let spent = row["day"][2].amount {
                record.dayTrades = TradeRecord.DayTrades(
                    previousClose: row["day"][0].amount, shares: traded, spent: spent)
            }
            if shares > .zero { held.append(record) } else { soldOut.append(record) }
        }
    }
}
