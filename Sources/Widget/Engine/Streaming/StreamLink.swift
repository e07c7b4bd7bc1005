import Posix
import Prices

/// What the refresher's two threads share: the one that polls, and the one that streams.
package struct StreamLink: Sendable {
    /// Written by the polling thread, which knows the settings and the wanted symbols.
    let plan: Guarded<StreamPlan> = Guarded(StreamPlan())
    /// Each symbol's unpublished ticks, in order. Written by the streaming thread.
    let waitingTicks: Guarded<[Symbol: [StreamedPrice]]> = Guarded([:])

    package init() {}
}
