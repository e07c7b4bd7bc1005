import CLibrary

#if !canImport(Glibc)
/// Darwin's kqueue. Each change is reported once, and the queue reads as ready while it has one to report.
struct KernelQueue {
    let descriptor: Descriptor

    /// Whoever makes one releases its descriptor. No child inherits it.
    init() throws(SystemError) { descriptor = Descriptor(try attempt("kqueue") { kqueue() }, name: "kqueue") }

    /// The watch lasts until `watched` is closed.
    func watch(_ watched: Descriptor, filter: Int32, notes: Int32 = 0) throws(SystemError) {
        var change = kevent(
            ident: UInt(watched.raw), filter: Int16(filter), flags: UInt16(EV_ADD | EV_CLEAR), fflags: UInt32(notes),
            data: 0, udata: nil)
        try attempt(watched.name) { kevent(descriptor.raw, &change, 1, nil, 0, nil) }
    }

    /// Takes the next change, without waiting, and says whether it was the closing of a descriptor's other end.
    func takeHangUp() -> Bool {
        var event = kevent()
        var noTime = timespec()
        return kevent(descriptor.raw, nil, 0, &event, 1, &noTime) == 1 && Int32(event.flags) & EV_EOF != 0
    }
}
#endif
