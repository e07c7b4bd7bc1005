import Formats
import Prices

extension AlertState {
    init(_ json: JSON) {
        self.init()
        phase = json["phase"].string.flatMap(Phase.init(rawValue:)) ?? phase
        meaning = json["means"].string.flatMap { try? Alert(words: $0.words) }
        unit = json["unit"].currency
        since = json["since"].time
        day = json["day"][0].double.map {
            Day(tradingDay: TradingDay(open: $0), close: json["day"][1].amount, date: json["day"][2].double)
        }
        ignoresBefore = json["ignoresBefore"].time
        makeup = json["makeup"].string
        earlierWorth = json["earlierWorth"][0].amount.map { Sighting.Worth($0, at: json["earlierWorth"][1].time ?? 0) }
        rebasedWorth = json["rebasedWorth"].amount
        if let open = json["extreme"][0].double {
            extreme = DayExtreme(
                day: TradingDay(open: open), price: json["extreme"][1].amount, source: json["extreme"][2].string)
        }
        firedAt = json["firedAt"].time
        markedUntil = json["markedUntil"].time
        isSeen = json["seen"].bool ?? false
    }

    var json: JSON {
        JSON([
            "phase": .string(phase.rawValue), "unit": unit.map { .string($0.code) },
            "means": meaning.map { .string($0.text) }, "since": since.map(JSON.init(seconds:)),
            "day": day.map {
                .array(
                    [JSON(seconds: $0.tradingDay.open), JSON(orNull: $0.close)]
                        + ($0.date.map { [JSON(seconds: $0)] } ?? []))
            },
            "ignoresBefore": ignoresBefore.map(JSON.init(seconds:)), "makeup": makeup.map(JSON.string),
            "earlierWorth": earlierWorth.map { .array([JSON($0.amount), JSON(seconds: $0.time)]) },
            "rebasedWorth": rebasedWorth.map(JSON.init),
            "extreme": extreme.map {
                .array([JSON(seconds: $0.day.open), JSON(orNull: $0.price), JSON(orNull: $0.source)])
            },
            "firedAt": firedAt.map(JSON.init(seconds:)), "markedUntil": markedUntil.map(JSON.init(seconds:)),
            "seen": isSeen ? .bool(true) : nil,
        ])
    }
}
