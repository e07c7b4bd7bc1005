/// Cuts a stream into lines as its bytes arrive, in bounded memory.
package struct LineSplitter {
    private var pending: [UInt8] = []
    private var encoding: TextFile.Encoding?
    private var isSkipping = false
    private var followsReturn = false

    package init() {}

    /// The lines that `bytes` complete, with nil for a line over the limit. Empty `bytes` end the stream.
    package mutating func lines(adding bytes: [UInt8]) -> [String?] {
        let isEnd = bytes.isEmpty
        let scanned = encoding == nil ? 0 : pending.count
        pending += bytes
        guard encoding != nil || pending.count >= 2 || isEnd else { return [] }
        let encoding = encoding ?? TextFile.Encoding(detectingIn: pending)
        self.encoding = encoding
        let newline = encoding.bytes(ofASCII: 10)
        let carriageReturn = encoding.bytes(ofASCII: 13)
        let step = newline.count

        var lines: [String?] = []
        var start = 0
        for index in stride(from: scanned - scanned % step, to: pending.count - step + 1, by: step) {
            let unit = pending[index..<index + step]
            let isNewline = unit.elementsEqual(newline)
            let isReturn = unit.elementsEqual(carriageReturn)
            if isReturn || (isNewline && !followsReturn) { finish(pending[start..<index], encoding, into: &lines) }
            if isReturn || isNewline { start = index + step }
            followsReturn = isReturn
        }
        pending.removeFirst(start)
        if isEnd, !pending.isEmpty { finish(pending[...], encoding, into: &lines) }
        if pending.count > Limits.feedLineBytes {
            // Refuse the line now rather than at its end, which may never come.
            if !isSkipping { lines.append(nil) }
            isSkipping = true
            pending.removeFirst(pending.count - pending.count % step)
        }
        return lines
    }

    private mutating func finish(_ line: ArraySlice<UInt8>, _ encoding: TextFile.Encoding, into lines: inout [String?])
    {
        defer { isSkipping = false }
        guard !isSkipping else { return }
        guard line.count <= Limits.feedLineBytes else { return lines.append(nil) }
        // Files joined with `cat` have a byte-order mark at the start of each.
        lines.append(String(encoding.decode(line).unicodeScalars.drop { $0 == "\u{FEFF}" }))
    }
}
