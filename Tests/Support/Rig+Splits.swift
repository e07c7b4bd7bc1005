extension Rig {
    typealias ListedSplits = [(time: Double, new: String, old: String)]

    /// Makes Yahoo report these splits for one symbol or for all. Nil makes it fail to answer.
    func report(splits: ListedSplits?, of symbol: String? = nil) { report { $0 == symbol ?? $0 ? splits : [] } }

    /// Makes Yahoo report each symbol's splits, beside the listings' prices.
    func report(_ splitsOf: @escaping @Sendable (String) -> ListedSplits?) {
        intercept { request in
            guard request["events"] == "split", let name = request.path.split(separator: "/").last else { return nil }
            guard let splits = splitsOf(String(name)) else { return .reply(500, "") }
            let start = request["period1"].flatMap(Double.init) ?? 0
            let events = splits.filter { $0.time >= start }.map {
                #""\#(Int($0.time))":{"date":\#(Int($0.time)),"numerator":\#($0.new),"denominator":\#($0.old)}"#
            }
            let splitsByTime = events.joined(separator: ",")
            return .ok(#"{"chart":{"result":[{"meta":{"symbol":"\#(name)"},"events":{"splits":{\#(splitsByTime)}}}]}}"#)
        }
    }

    var splitRequestCount: Int { requests().count { $0.request["events"] == "split" } }
}
