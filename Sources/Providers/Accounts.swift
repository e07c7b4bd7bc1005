import Posix
import Store

/// The accounts, in the state folder, where every process shares them.
package final class Accounts: Sendable {
    private let home: Home
    /// What could not be written, so that a read-only or full disk does not undo a back-off.
    private let unsaved = Guarded<[String: Account]>([:])

    package init(home: Home) { self.home = home }

    private func file(_ name: String) -> StoredFile { home.file("providers/\(name).json", in: .state) }

    package subscript(name: String) -> Account { unsaved.value[name] ?? Account(file(name).json) }

    /// False if the change lasts only as long as this process.
    @discardableResult
    func update(_ name: String, _ change: (inout Account) -> Void) -> Bool {
        var changed: Account?
        let isSaved =
            (try? file(name).update { json in
                var account = unsaved.value[name] ?? Account(json)
                change(&account)
                changed = account
                return account.json
            }) != nil
        if changed == nil {
            var account = self[name]
            change(&account)
            changed = account
        }
        unsaved.update { $0[name] = isSaved ? nil : changed }
        return isSaved
    }
}
