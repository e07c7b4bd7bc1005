import Formats
import Prices

/// What `hide`, `next` and `previous` have set, for every host at once.
package struct Display: Equatable, Sendable {
    package var isHidden: Bool
    package var hidesAmounts: Bool
    /// The page that was last turned to by hand, and when.
    package var page: Int
    package var since: Double

    package static func file(in home: Home) -> StoredFile { home.file("display.json", in: .state) }

    package init(home: Home) { self.init(Self.file(in: home).json) }

    package init(_ json: JSON) {
        isHidden = json["hidden"].bool ?? false
        hidesAmounts = json["amountsHidden"].bool ?? false
        page = json["page"].integer ?? 0
        since = json["since"].time ?? 0
    }

    package static func update(in home: Home, _ change: (inout Display) -> Void) throws {
        try file(in: home).update { json in
            var display = Display(json)
            change(&display)
            return JSON([
                "hidden": .bool(display.isHidden), "page": JSON(display.page), "since": JSON(seconds: display.since),
                "amountsHidden": .bool(display.hidesAmounts),
            ])
        }
    }
}
