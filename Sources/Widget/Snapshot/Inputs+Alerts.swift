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
    /// The alerts to check prices against. Nil if their file cannot be read.
    package var watchedAlerts: [Alert]? { alertList.value.map { world.home.alertsFile.alerts(of: $0, at: world.now) } }

    /// Every favorite and holding. A file that cannot be read adds no symbols.
    private var everything: [Symbol] {
        ((favorites.value?.symbols() ?? []) + (holdings.value?.holdings?.symbols ?? [])).withoutRepeats
    }

    /// The symbols whose prices the alerts need.
    package func symbols(watchedBy alerts: [Alert]) -> [Symbol] {
        (alerts.symbols + (alerts.contains(where: \.isOnEverything) ? everything : [])).withoutRepeats
    }

    /// What checks published prices against the alerts. Nil if they cannot be read, or `hide` has paused them.
    package var alertWatch: AlertWatch? {
        guard let alerts = watchedAlerts, !display.isHidden else { return nil }
        return AlertWatch(
            alerts, in: world.home, everything: alerts.contains(where: \.isOnEverything) ? everything : [],
            pauses: alerts.isEmpty ? nil : splitPauses, hidesAmounts: display.hidesAmounts)
    }

    /// A turn at the outbox, with the settings as they are now.
    package func delivery(by routes: any Routes) -> Delivery {
        Delivery(in: world.home, on: world.clock, by: routes, onAlert: onAlert)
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
