import Alerts
import Formats
import Line
import Money
import Posix
import Prices
import Settings
import Store

/// What alerts need from the user's other files.
extension Inputs {
    /// The alerts' file. Nil while it is missing, empty or unreadable, as when an editor is saving it.
    package var presentAlertList: AlertList? { alertList.value.flatMap { $0.text.lines.isEmpty ? nil : $0 } }

    /// The alerts to check prices against. While their file is away, those that it last had still follow the prices,
    /// and what they fire is held until it is back with their lines. So a short absence misses nothing, and a file that
    /// was deleted tells nothing.
    package var watchedAlerts: [Alert] { presentAlertList?.alerts ?? alertStates.alerts }

    /// Every favorite and holding. A file that cannot be read adds no symbols.
    private var everything: [Symbol] {
        ((favorites.value?.symbols() ?? []) + (holdings.value?.holdings?.symbols ?? [])).withoutRepeats
    }

    /// The symbols whose prices the alerts need.
    package func symbols(watchedBy alerts: [Alert]) -> [Symbol] {
        (alerts.symbols + (alerts.contains(where: \.isOnEverything) ? everything : [])).withoutRepeats
    }

    /// What checks published prices against the alerts. Nil if `hide` has paused them.
    package var alertWatch: AlertWatch? {
        guard !display.isHidden else { return nil }
        let alerts = watchedAlerts
        return AlertWatch(
            alerts, areHeld: presentAlertList == nil, in: world.home,
            everything: alerts.contains(where: \.isOnEverything) ? everything : [],
            pauses: alerts.isEmpty ? nil : splitPauses)
    }

    /// A turn at the outbox, with the files as they are now.
    package func delivery(by routes: any Routes) -> Delivery {
        Delivery(
            in: world.home, on: world.clock, by: routes, alerts: presentAlertList, onAlert: onAlert,
            hidesAmounts: display.hidesAmounts)
    }

    private var onAlert: OnAlert {
        guard settingsFile.fault == nil else { return .unknown }
        guard let command = settingsFile.settings.onAlert else { return settingsFile.isBlank ? .unsaid : .none }
        return .command(command, savedAt: SettingsFile.file(in: world.home).stamp?.changed ?? 0)
    }

    package var splitPauses: SplitPauses {
        SplitPauses(
            book: splits, unsettled: (holdings.value?.holdings?.positions ?? []).filter(\.hasSplit).map(\.symbol))
    }

    /// The status of each alert. An alert on everything is followed by one status for each symbol that has made its
    /// move. The snapshot must have all the symbols that the alerts watch.
    package func alertStatuses(in snapshot: Snapshot) -> [AlertStatus] {
        let (written, now) = (alerts.alerts, world.now)
        let states = AlertStates(home: world.home)
        let all = written.flatMap { alert in
            let instances = alert.isOnEverything ? states.instances(of: alert) : []
            return [alert] + instances.filter { snapshot.needs($0.symbol) && !written.contains($0) }
        }
        let pauses = splitPauses
        return zip(all, snapshot.tickers(of: all.map(\.symbol), at: now)).map { alert, ticker in
            AlertStatus(alert, state: states[alert], ticker: ticker, pauses: pauses, at: now)
        }
    }
}
