import Engine
import Formats
import Posix
import Store

extension Command {
    static var feed: Command {
        Command(
            name: "feed", summary: "publish prices from JSON lines on standard input",
            example: #"echo '{"symbol":"@btc","price":83074.89}' | tickline feed"#
        ) { invocation, world in
            var feed = Feed(world: world)
            var splitter = LineSplitter()
            var settings = (stamp: SettingsFile.file(in: world.home).stamp, value: world.settingsOrDefaults().settings)
            var bytes: [UInt8]
            repeat {
                bytes = try world.streams.input.readSome()
                let stamp = SettingsFile.file(in: world.home).stamp
                if stamp != settings.stamp { settings = (stamp, world.settingsOrDefaults().settings) }
                try feed.publish(splitter.lines(adding: bytes), settings: settings.value)
            } while !bytes.isEmpty
            try Output(invocation, world, settings: settings.value).printIfWatermarked(
                "Read \(counted(feed.lineNumber, "line")).")
            if feed.hasSkipped { throw AlreadyReported() }
        }
    }
}

private struct Feed {
    let world: World
    private(set) var lineNumber = 0
    private(set) var hasSkipped = false
    private var warned: Set<String> = []

    init(world: World) { self.world = world }

    /// Lines that arrive together are published in one write.
    mutating func publish(_ lines: [String?], settings: Settings) throws {
        let rows = lines.flatMap { self.rows(in: $0) }
        guard !rows.isEmpty else { return }
        try QuoteCache(home: world.home).update { cache in
            let now = world.now
            for row in rows {
                let old = cache[row.symbol]?.quote
                cache.put(
                    .quote(
                        row.quote(after: old).succeeding(
                            old, at: now, extendedHours: settings.extendedHours, decimals: settings[row.symbol].decimals
                        )))
            }
        }
    }

    private mutating func rows(in line: String?) -> [FeedRow] {
        lineNumber += 1
        guard let line else { return skip("longer than \(Limits.feedLineBytes >> 20) MB") }
        guard !line.trimmed.isEmpty else { return [] }
        let json: JSON
        do { json = try JSON(parsing: line) } catch { return skip(error.cause) }
        return (json.array ?? [json]).flatMap { item -> [FeedRow] in
            do throws(FeedRow.Fault) {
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
        hasSkipped = true
        warn(cause)
        return []
    }

    private func warn(_ cause: String) { world.warn("standard input, line \(lineNumber): \(cause)") }
}
