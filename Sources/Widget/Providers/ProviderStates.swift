import Posix
import Store

/// Every service's state, in the state folder, where every process shares them.
package final class ProviderStates: Sendable {
    private let home: Home
    /// States that could not be written, kept so that a read-only or full disk does not undo a back-off.
    private let unsaved = Guarded<[String: ProviderState]>([:])

    package init(home: Home) { self.home = home }

    package var folder: String? { file("").path?.parentPath }

    private func file(_ name: String) -> StoredFile { home.file("providers/\(name).json", in: .state) }

    package subscript(name: String) -> ProviderState { unsaved.value[name] ?? ProviderState(file(name).json) }

    /// False if the change could not be saved, and so lasts only as long as this process.
    @discardableResult
    func update(_ name: String, _ change: (inout ProviderState) -> Void) -> Bool {
        var changed: ProviderState?
        let saved: Void? = home.log.attempt("saving the state of " + name) {
            try file(name).update { json in
                var state = unsaved.value[name] ?? ProviderState(json)
                change(&state)
                changed = state
                return state.json
            }
        }
        let isSaved = saved != nil
        if changed == nil {
            var state = self[name]
            change(&state)
            changed = state
        }
        unsaved.update { $0[name] = isSaved ? nil : changed }
        return isSaved
    }
}
