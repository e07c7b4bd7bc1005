import Formats
import Testing

@testable import Support

/// A level that the day's high or low has passed since our last price was crossed.
@Suite(.bounded)
struct AlertRangeTests {
    /// Polls each step five minutes after the last: a price, with the day's low and high. `+` starts the next day.
    private func poll(_ steps: String, in rig: Rig) throws {
        for step in steps.parts(around: ", ") {
            rig.now += step.hasPrefix("+") ? day : 5 * minute
            let figures = step.replacing("+", with: "").words
            let range =
                figures.count < 3 ? "" : #""regularMarketDayLow":\#(figures[1]),"regularMarketDayHigh":\#(figures[2])"#
            rig.list("AAPL", Market.Listing(price: figures[0], close: "340", meta: range))
            try rig.force("AAPL")
        }
    }

    @Test(arguments: [
        ("above 350", "340 339 341, 348 339 356, 349 339 357", 1), ("above 350", "340 339 341, 340 339 350", 1),
        ("above 350", "340 339 341, 348 339 349.99", 0), ("below 330", "340 339 341, 338 329 341", 1),
        ("above 350", "340 339 341, 351 339 356, 340 339 356, 341 339 356", 1),
        ("above 350", "340 339 341, 340 339 356, 341 339 356, 341 339 357", 2),
        // Reached before the alert was set, or before its provider gave a range.
        ("above 350", "340 339 356, 348 339 356", 0), ("above 350", "340, 348 339 356", 0),
        ("above 350", "355 339 356, 340 339 358, 341 339 358", 0),
        ("above 350", "340 339 356, 341 339 355, 341 339 356", 0),
        ("above 350", "340 339 356, 348 339 358", 1), ("above 350", "340 339 356, +348 339 352", 1),
        // Yesterday's range, and ranges that cannot be right.
        ("above 350", "340 339 356, +348 339 356", 0), ("above 350", "340 339 341, 348 339 999", 0),
        ("above 350", "340 339 341, 340 500 600", 0),
        ("below 330", "340 339 341, 340 0 341, 340 3.39 341, 340 -1 341", 0),
        ("move 2%", "340 339 341, 340 300 380", 0),
    ])
    func itIsToldOnce(terms: String, steps: String, count: Int) throws {
        let rig = try Rig(alerts: "AAPL " + terms)
        try poll(steps, in: rig)
        #expect(rig.fired.count == count)
    }

    @Test func theNoticeSaysSo() throws {
        let rig = try Rig(alerts: "")
        try poll("340 339 341", in: rig)
        rig.command("alert", "AAPL", "above", "350")
        rig.now += 3 * hour
        try poll("348 339 356", in: rig)
        #expect(
            rig.notices.value.map { [$0.title, $0.body] } == [
                ["AAPL was above $350.00", "The day's high is $356.00. Now $348.00, up 2.35% on the day"]
            ])
        #expect(rig.line().hasPrefix("⚑ AAPL $348.00"))
    }

    @Test func oneWrittenByHandTakesNoHighFromBeforeIt() throws {
        let rig = try Rig(alerts: "", settings: #"{"interval":600}"#)
        try poll("340 339 341", in: rig)
        try rig.write("AAPL above 350", to: Rig.alerts)
        try poll("348 339 356", in: rig)
        #expect(rig.fired == [] && rig.alertStates == ["armed"])
    }

    @Test func aStreamedSpikeIsNotToldAgainWhenThePollsHearOfIt() throws {
        let rig = try Rig(alerts: "AAPL above 350")
        try poll("340 339 341", in: rig)
        rig.startStreaming()
        for price: Float in [351, 351, 351, 340, 340, 340, 340] { rig.tick("AAPL", price) }
        try rig.force("AAPL")
        try poll("340 339 351.2, 340 339 351.2", in: rig)
        #expect(rig.fired == ["351"])
    }

    @Test(arguments: [("352", 1), ("360", 2)])
    func afterAQuickReturnOnlyAClearlyHigherHighIsAnotherCrossing(high: String, count: Int) throws {
        let rig = try Rig(alerts: "AAPL above 350")
        try poll("340 339 341, 351 339 351", in: rig)
        rig.now -= 5 * minute - 3
        try poll("340 339 351, 348 339 " + high, in: rig)
        #expect(rig.fired.count == count)
    }

    @Test func anArmedAlertOfAnEarlierReleaseTakesNoHighThatItHasTold() throws {
        let rig = try Rig(alerts: "AAPL above 350")
        let state = #"{"phase":"armed","unit":"USD","since":\#(rig.now - day),"firedAt":\#(rig.now - hour)}"#
        try rig.write(
            #"{"AAPL above 350":\#(state),"alerts":["AAPL above 350"]}"#, to: ".local/state/tickline/alerts.json")
        try poll("340 339 356, 341 339 356", in: rig)
        #expect(rig.fired == [] && rig.alertStates == ["armed"])
    }
}
