import Formats
import Posix
import Prices
import Testing

@testable import Support

/// Prices from before the opening and after the close.
@Suite(.bounded)
struct ExtendedHoursTests {
    /// Has Yahoo give NVDA a close of 187.63 on Monday, after 176.68, and this `latest` price. The hours that it names
    /// are those of the day that starts at `midnight`.
    private func list(_ latest: String?, in rig: Rig, hoursOf midnight: Double = monday) {
        let hours = Market.hours(
            open: midnight + 13.5 * hour, close: midnight + 20 * hour, early: midnight + 8 * hour, late: midnight + day)
        let meta = hours + (latest.map { #","fulldayPrice":\#($0)"# } ?? "")
        rig.list("NVDA", Market.Listing(price: "187.63", close: "176.68", time: monday + 20 * hour, meta: meta))
    }

    @Test func aTickBeforeTheOpeningHasItsOwnTime() throws {
        let rig = try Rig(favorites: "NVDA", at: monday + day + 12 * hour)
        list("188", in: rig, hoursOf: monday + day)
        rig.startStreaming()
        rig.run(for: 70)
        let traded = rig.now - 2
        rig.tick("NVDA", 189, ago: 2, hours: 0)
        list("189", in: rig, hoursOf: monday + day)
        rig.run(for: 130)
        #expect(rig.command("--for", "json").json[0]["time"].double == traded)
        #expect(rig.command("doctor").output.contains("last trade 2 minutes ago"))
        let tooltip = try #require(rig.command("--for", "waybar").json["tooltip"].string)
        #expect(tooltip.contains(CivilTime.brief(traded, now: rig.now)))
    }
}
