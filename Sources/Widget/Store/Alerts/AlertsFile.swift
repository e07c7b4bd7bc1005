import Formats

/// Loads and saves the alerts.
package struct AlertsFile: Sendable {
    package let file: StoredFile

    package init(home: Home) { file = home.file("alerts", in: .config) }

    package func load() throws(Problem) -> AlertList { AlertList(try file.contents() ?? []) }

    package func warnings(for list: AlertList) -> [Problem] { list.faults.map(file.discreetFault) }

    package func edit(_ change: (inout AlertList) throws -> Void) throws {
        try file.locking { path in
            var list = try load()
            let before = list.bytes
            try change(&list)
            if list.bytes != before { try file.home.files.replace(path, with: list.bytes, durably: true) }
        }
    }
}
