import Alerts
import Formats
import Refresher
import Snapshot
import Store
import World

extension Command {
    static var feed: Command {
        Command(
            name: "feed", summary: "publish prices from JSON lines on standard input",
            example: #"echo '{"symbol":"@btc","price":83074.89}' | tickline feed"#
        ) { invocation, world in
            var feed = Feed(world: world)
            try feed.run()
            try Output(invocation, world).printIfWatermarked("Read \(counted(feed.lineNumber, "line")).")
            if feed.hasFailed { throw AlreadyReported() }
        }
    }
}

private struct Feed {
    let world: World
    private(set) var lineNumber = 0
    private(set) var hasFailed = false
    private var warned: Set<String> = []

    init(world: World) { self.world = world }

    /// Lines that arrive together are published in one write.
    mutating func run() throws {
        let inputs = Inputs(following: world)
        var settings = inputs.settingsOrDefaults().settings
        var splitter = LineSplitter()
        var bytes: [UInt8]
        repeat {
            bytes = try world.streams.input.readSome()
            if inputs.hasChanged([.settings]) { settings = inputs.settingsOrDefaults().settings }
            try publish(splitter.lines(adding: bytes), with: Publisher(inputs, settings: settings))
        } while !bytes.isEmpty
    }

    private mutating func publish(_ lines: [String?], with publisher: Publisher) throws {
        let rows = lines.flatMap { line in self.rows(in: line).map { (row: $0, line: lineNumber) } }
        let verdicts = try publisher.publish(rows.map { .fed($0.row) })
        for case ((let row, let line), .refused(let reason)) in zip(rows, verdicts) {
            hasFailed = true
            warn("the price of \(row.symbol.text) \(reason)", line: line)
        }
        guard !rows.isEmpty, let fault = AlertStates.fault(in: world.home), warned.insert(fault.cause).inserted else {
            return
        }
        hasFailed = true
        world.warn([fault])
    }

    private mutating func rows(in line: String?) -> [FeedRow] {
        lineNumber += 1
        guard let line else { return skip("longer than \(Limits.feedLineBytes >> 20) MB") }
        guard !line.trimmed.isEmpty else { return [] }
        let json: JSON
        do { json = try JSON(parsing: line) } catch { return skip(error.cause) }
        return (json.array ?? [json]).flatMap { item -> [FeedRow] in
            do throws(Problem) {
                guard let row = try FeedRow(item, now: world.now) else { return [] }
                for warning in FeedRow.warnings(about: item)
                where warned.count < 20 && warned.insert(warning).inserted { warn(warning) }
                return [row]
            } catch {
                return skip(error.cause)
            }
        }
    }

    private mutating func skip(_ cause: String) -> [FeedRow] {
        hasFailed = true
        warn(cause)
        return []
    }

    private func warn(_ cause: String, line: Int? = nil) {
        world.warn("standard input, line \(line ?? lineNumber): \(cause)")
    }
}
