import CLibrary

/// A lock between this process's threads.
package final class Lock: @unchecked Sendable {
    fileprivate let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)

    package init() { pthread_mutex_init(mutex, nil) }

    deinit {
        pthread_mutex_destroy(mutex)
        mutex.deallocate()
    }

    package func lock() { pthread_mutex_lock(mutex) }
    package func unlock() { pthread_mutex_unlock(mutex) }

    func holding<Result>(_ body: () throws -> Result) rethrows -> Result {
        lock()
        defer { unlock() }
        return try body()
    }
}

/// A value that threads share.
package final class Guarded<Value: Sendable>: @unchecked Sendable {
    private let lock = Lock()
    private var stored: Value

    package init(_ value: Value) { stored = value }

    package var value: Value { update { $0 } }

    @discardableResult
    package func update<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
        try lock.holding { try body(&stored) }
    }
}

/// Lets a thread sleep for as long as another keeps the gate shut.
package final class Gate: @unchecked Sendable {
    private let lock = Lock()
    private let opening = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
    private var isOpen = false

    package init() { pthread_cond_init(opening, nil) }

    deinit {
        pthread_cond_destroy(opening)
        opening.deallocate()
    }

    package func set(isOpen: Bool) {
        lock.holding { self.isOpen = isOpen }
        if isOpen { pthread_cond_broadcast(opening) }
    }

    package func waitUntilOpen() {
        lock.holding { while !isOpen { pthread_cond_wait(opening, lock.mutex) } }
    }
}

/// Runs `work` on a thread of its own, or on this one if the system has none to give.
package func runInBackground(_ work: @escaping @Sendable () -> Void) {
    if !startThread(work) { work() }
}

/// False if the system has no thread to give.
package func startThread(_ work: @escaping @Sendable () -> Void) -> Bool {
    final class Job {
        let work: () -> Void
        init(_ work: @escaping () -> Void) { self.work = work }
    }
    let job = Unmanaged.passRetained(Job(work))
    #if canImport(Glibc)
    var thread = pthread_t()
    #else
    var thread: pthread_t?
    #endif
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
    pthread_attr_setstacksize(&attributes, 1 << 20)
    let status = pthread_create(
        &thread, &attributes,
        { argument in
            let pointer: UnsafeMutableRawPointer? = argument
            if let pointer { Unmanaged<Job>.fromOpaque(pointer).takeRetainedValue().work() }
            return nil
        }, job.toOpaque())
    if status != 0 { job.release() }
    return status == 0
}
