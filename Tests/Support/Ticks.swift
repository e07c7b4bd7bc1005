import Formats
import Foundation

/// A message as Yahoo's streamer sends it. `hours` is 0 before the bell, 1 in the session, 2 after it and 4 at night.
func tickMessage(_ name: String, _ price: Float, at time: Double, hours: UInt8 = 1, currency: String? = nil) -> String {
    #"{"type":"pricing","message":"\#(Data(tickBytes(name, price, at: time, hours: hours, currency: currency)).base64EncodedString())"}"#
}

func tickBytes(_ name: String, _ price: Float, at time: Double, hours: UInt8 = 1, currency: String? = nil) -> [UInt8] {
    func varint(_ number: UInt64) -> [UInt8] {
        number < 128 ? [UInt8(number)] : [UInt8(number & 127 | 128)] + varint(number >> 7)
    }
    var bytes = [0x0A, UInt8(name.utf8.count)] + name.utf8
    bytes += [0x15] + withUnsafeBytes(of: price.bitPattern.littleEndian, Array.init)
    bytes += [0x18] + varint(UInt64(time) * 2_000)
    if let currency { bytes += [0x22, UInt8(currency.utf8.count)] + currency.utf8 }
    return bytes + [0x30, 8, 0x38, hours]
}

/// A frame as a server sends it. Its first byte is 0x81 for a whole text.
func serverFrame(_ first: UInt8, _ payload: some Collection<UInt8>) -> [UInt8] {
    let size = withUnsafeBytes(of: UInt64(payload.count).bigEndian, Array.init)
    let length: [UInt8] =
        payload.count < 126 ? [size[7]] : payload.count < 65_536 ? [126] + size.suffix(2) : [127] + size
    return [first] + length + payload
}
