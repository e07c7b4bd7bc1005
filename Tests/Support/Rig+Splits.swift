extension Rig {
    /// Makes Yahoo report these splits for one symbol or for all, beside the listings' prices. Nil makes it fail to answer.
    func report(splits: [(time: Double, new: String, old: String)]?, of symbol: String? = nil) {
        intercept { request in
            guard request["events"] == "split", request.path.hasSuffix(symbol ?? "") else { return nil }
            guard let splits else { return .reply(500, "") }
            let start = request["period1"].flatMap(Double.init) ?? 0
            let events = splits.filter { $0.time >= start }.map {
                #""\#(Int($0.time))":{"date":\#(Int($0.time)),"numerator":\#($0.new),"denominator":\#($0.old)}"#
            }
            let name = request.path.split(separator: "/").last ?? ""
            let splitsByTime = events.joined(separator: ",")
            return .ok(#"{"chart":{"result":[{"meta":{"symbol":"\#(name)"},"events":{"splits":{\#(splitsByTime)}}}]}}"#)
        }
    }

    var splitRequestCount: Int { requests().count { $0.request["events"] == "split" } }
}
