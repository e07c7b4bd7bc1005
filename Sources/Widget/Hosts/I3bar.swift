import Formats
import Spans

extension Host {
    /// i3bar and swaybar, which speak the same protocol: a header, and then an endless list of lines of blocks.
    package static var i3bar: Host {
        Host(
            name: "i3bar", abilities: Abilities(roll: true, clicks: true, paging: .always),
            encode: { frame, theme in JSON.array(I3barBlocks.blocks(of: frame.spans, theme: theme)).text }, blank: "[]",
            framing: Framing(opening: #"{"version":1,"click_events":true}"# + "\n[\n", terminator: ",\n"),
            session: { I3barSession() }, snippets: { [.i3bar, .swaybar] },
            configCheck: {
                let places: [ConfigCheck.Place] = [
                    .inConfigFolder("i3/config"), .inHome(".i3/config"), .inConfigFolder("sway/config"),
                ]
                return ConfigCheck(places: places, mistakes: I3barConfig.mistakes(in:))
            })
    }
}

private enum I3barBlocks {
    static let name = "tickline"

    /// A block for each ticker, with the space after it, since a click tells only which block it fell on.
    static func blocks(of spans: [Span], theme: Theme) -> [JSON] {
        var groups: [(token: String?, spans: [Span])] = []
        for span in spans {
            if groups.isEmpty || (span.clickToken != nil && span.clickToken != groups.last?.token) {
                groups.append((span.clickToken, []))
            }
            groups[groups.count - 1].spans.append(span)
        }
        return groups.enumerated().map { index, group in
            let isLast = index == groups.count - 1
            return JSON([
                "name": .string(name), "instance": group.token.map(JSON.string), "markup": .string("pango"),
                "full_text": .string(PangoMarkup.encode(group.spans, theme: theme)),
                "separator": isLast ? nil : .bool(false), "separator_block_width": isLast ? nil : JSON(0),
            ])
        }
    }
}

private struct I3barSession: HostSession {
    /// Nil while the neighbour prints plain lines.
    private var header: JSON?
    /// The start of a list of blocks that is spread over several lines.
    private var unfinished = ""
    private var blocks: [JSON] = []
    private var hasPassedOnAClick = false

    func script(running command: String) -> String {
        // i3status chooses its output by its parent's name, and would leave out its colours for any but a bar's. So the
        // shell renames itself, and the final `exit` keeps it from replacing itself with the command.
        "printf i3bar >/proc/self/comm\n" + command + "\nexit"
    }

    mutating func hear(fromHost line: String, passOn: (String) -> Void) -> Gesture? {
        guard let event = try? JSON(parsing: Self.item(in: line.hasPrefix("[") ? String(line.dropFirst()) : line))
        else { return nil }
        guard event["name"].string == I3barBlocks.name else {
            guard header?["click_events"].bool == true else { return nil }
            passOn((hasPassedOnAClick ? "," : "[\n") + event.text + "\n")
            hasPassedOnAClick = true
            return nil
        }
        // X11's numbers: 1 is the left button, and 4 and 5 are the wheel turned up and down.
        switch event["button"].integer {
        case 1: return event["instance"].string.map { .click(token: $0) }
        case 4: return .turn(pages: -1)
        case 5: return .turn(pages: 1)
        default: return nil
        }
    }

    mutating func hear(fromNeighbour line: String?) {
        // A dead neighbour's last line is not kept, since a stopped clock in it would look right.
        guard var text = line?.trimmed else { return show("the --with command has ended") }
        if header == nil {
            guard let json = try? JSON(parsing: text), !json["version"].isNull else { return show(text) }
            header = json
            return
        }
        // The endless list may open on the same line as its first item.
        if text.hasPrefix("["), case let rest = String(text.dropFirst()).trimmed, rest.hasPrefix("[") { text = rest }
        // Whatever has not made a list by the time the next one starts was junk.
        if Self.item(in: text).hasPrefix("[") || unfinished.utf8.count > Limits.feedLineBytes { unfinished = "" }
        unfinished += text
        guard let list = (try? JSON(parsing: Self.item(in: unfinished)))?.array else { return }
        unfinished = ""
        // i3bar gives up on the whole line if anything in it is not a block.
        let real = list.filter { $0["full_text"].string != nil }
        if list.isEmpty || !real.isEmpty { blocks = real }
    }

    func joining(_ frame: String) -> String {
        guard !blocks.isEmpty, let ours = try? JSON(parsing: frame) else { return frame }
        return JSON.array(ours.elements + blocks).text
    }

    private mutating func show(_ text: String) { blocks = [JSON(["full_text": .string(text)])] }

    /// Some programs put the comma before an item of the endless list, and some after.
    private static func item(in line: String) -> String {
        var text = line.trimmed[...]
        if text.hasPrefix(",") { text.removeFirst() }
        if text.hasSuffix(",") { text.removeLast() }
        return String(text).trimmed
    }
}

private enum I3barConfig {
    static func mistakes(in lines: [String]) -> [Problem] {
        var found: [Problem] = []
        for (number, line) in ConfigCheck.statements(in: lines) {
            if line.words.first == "font", line.includes(" -"), !line.includes("pango:") {
                let cause = "an X core font shows the colours' markup as text"
                found.append(Problem(line: number, cause, remedy: "use a pango: font"))
            }
            guard line.words.first == "status_command", line.includes("tickline") else { continue }
            found += ConfigCheck.mistakes(inCommand: line, for: .i3bar, line: number)
            if !line.includes("--follow") {
                found.append(Problem(line: number, "the bar runs its command only once", remedy: "add --follow"))
            }
        }
        return found
    }
}
