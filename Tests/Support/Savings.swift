import Formats
import Foundation

/// The ways in which editors save the same text.
let savings: [@Sendable (String) -> [UInt8]] = [
    { Array($0.utf8) }, { Array(("\u{FEFF}" + $0).utf8) }, { Array($0.replacing("\n", with: "\r\n").utf8) },
    { Array($0.replacing("\n", with: "\r").utf8) }, { Array($0.trimmed.utf8) },
    { Array(("\u{FEFF}" + $0.replacing("\n", with: "\r\n")).data(using: .utf16LittleEndian) ?? Data()) },
    { Array(("\u{FEFF}" + $0).data(using: .utf16BigEndian) ?? Data()) },
    { Array($0.data(using: .utf16LittleEndian) ?? Data()) },
    { Array($0.data(using: .isoLatin1) ?? Data()) }, { Array($0.lowercased().utf8) }, { Array($0.uppercased().utf8) },
]
