import Formats
import Posix
import Prices
import Store

/// The text of `ledger.jsonl`, and what it adds up to.
package struct Ledger: Sendable {
    package static let version: Int = 1

    package private(set) var account: PaperAccount
    package private(set) var trades: [Trade] = []
    /// The number of a last line that was cut short. Its trade was never confirmed.
    package private(set) var tornLine: Int?
    private var file: TextFile

    package init(cash: Amount = PaperAccount.startingCash, at now: Double) {
        account = PaperAccount(cash: cash)
        file = TextFile()
        append(JSON(["tickline": .string("ledger"), "version": JSON(Self.version), "cash": JSON(cash)]), at: now)
    }

    package init(_ bytes: [UInt8], at now: Double) throws(Problem) {
        self.init(at: now)
        let saved = TextFile(bytes)
        guard let headerIndex = saved.lines.firstIndex(where: { !$0.trimmed.isEmpty }) else { return }
        file = saved
        // Zero bytes are passed over, since in UTF-16 one may follow the line ending.
        let hasLineEnd = [10, 13].contains(bytes.last { $0 != 0 })
        if !hasLineEnd, file.lines.count > headerIndex + 1, file.lines.last.map(Self.isCutShort) == true {
            tornLine = file.lines.count
            file.lines.removeLast()
        }
        for (index, line) in file.lines.enumerated() where !line.trimmed.isEmpty {
            do throws(Problem) {
                let entry = try JSON(parsing: line)
                if index == headerIndex { try start(from: entry) } else { try replay(entry) }
            } catch {
                throw error.at(line: index + 1)
            }
        }
    }

    package var bytes: [UInt8] { file.bytes }

    package mutating func record(_ trade: Trade) throws(TradeRefusal) {
        try account.apply(trade)
        trades.append(trade)
        append(trade.json, at: trade.time)
    }

    package mutating func move(_ symbol: Symbol, to place: Int, at now: Double) throws(TradeRefusal) {
        try account.move(symbol, to: place)
        append(JSON(["action": .string("move"), "symbol": .string(symbol.text), "position": JSON(place)]), at: now)
    }

    /// Gives each position the shares that its splits have brought. A line records each, so that later sales follow
    /// from the ledger alone.
    mutating func takeSplits(from book: SplitBook) {
        guard book.hasSplits else { return }
        for symbol in account.held.map(\.symbol) {
            for split in book.splits(of: symbol) {
                guard let record = account[symbol], record.lacks(split),
                    let gained = shares(gainedBy: split, in: record),
                    (try? account.apply(split, of: symbol, gaining: gained)) != nil
                else { continue }
                let entry = JSON([
                    "action": .string("split"), "symbol": .string(symbol.text), "new": JSON(split.newShares),
                    "old": JSON(split.oldShares), "shares": JSON(gained),
                ])
                append(entry, at: split.time)
            }
        }
    }

    /// Only the shares that were held at the time split, and we may hear of it after further trades.
    private func shares(gainedBy split: Split, in record: TradeRecord) -> Amount? {
        let later = trades.reversed().prefix { $0.time >= split.time }.filter { $0.symbol == record.symbol }
        let held = later.reduce(record.shares) { $0 - ($1.side == .buy ? $1.shares : -$1.shares) }
        let after = try? held.scaled(by: split.newShares, over: split.oldShares).rounded(to: 8)
        return after.map { max($0 - held, -record.shares) }
    }

    private mutating func append(_ entry: JSON, at time: Double) {
        file.lines.append(JSON(["time": .string(CivilTime.isoText(time))]).merging(entry).text)
    }

    /// Whether the line is the start of one that we wrote, as a crash would leave it. Any other damage is an error.
    private static func isCutShort(_ line: String) -> Bool {
        let opening = #"{"time":""#
        let text = line.trimmed
        return !text.isEmpty && !text.includes("}") && (text.hasPrefix(opening) || opening.hasPrefix(text))
    }

    private mutating func start(from header: JSON) throws(Problem) {
        if let found = header["version"].integer, found > Self.version {
            throw Problem("the ledger is of version \(found), which needs a newer tickline")
        }
        guard header["version"].integer == Self.version, let cash = header["cash"].amount, cash >= .zero else {
            throw Problem("expected the ledger's version and starting cash")
        }
        account = PaperAccount(cash: cash)
    }

    private mutating func replay(_ entry: JSON) throws(Problem) {
        do throws(TradeRefusal) {
            let time = entry["time"].string.flatMap(CivilTime.parse(iso:))
            if let trade = Trade(entry, time: time) {
                try account.apply(trade)
                return trades.append(trade)
            }
            if entry["action"].string == "move", let symbol = entry["symbol"].symbol,
                let place = entry["position"].integer
            {
                return try account.move(symbol, to: place)
            }
            if entry["action"].string == "split", let symbol = entry["symbol"].symbol,
                let gained = entry["shares"].amount,
                let split = Split(time: time, newShares: entry["new"].amount, oldShares: entry["old"].amount)
            {
                return try account.apply(split, of: symbol, gaining: gained)
            }
        } catch {
            throw Problem("this does not follow from the lines above: \(error.description)")
        }
        throw Problem("expected a whole buy, sell, split or move")
    }
}
