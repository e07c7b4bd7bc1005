import Line
import Store

extension Display {
    package var turner: PageTurner { PageTurner(page: page, since: since) }

    package mutating func turn(by step: Int, at now: Double, every seconds: Double?) {
        let turned = turner.turned(by: step, at: now, every: seconds)
        page = turned.page
        since = turned.since
    }
}
