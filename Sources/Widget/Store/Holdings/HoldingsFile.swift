import Formats

/// Loads and saves the holdings.
package struct HoldingsFile: Sendable {
    package let file: StoredFile

    package init(home: Home) { file = home.file("holdings", in: .config) }

    package func load() throws(Problem) -> HoldingsDocument {
        let bytes = try file.contents() ?? []
        do { return try HoldingsDocument(bytes) } catch { throw file.discreetFault(error) }
    }

    /// A file with a bad row is never written to. `beforeSaving` is called only if there is a change to save.
    package func edit(
        _ change: (inout HoldingsDocument) throws -> Void, beforeSaving: () throws -> Void = {}
    ) throws {
        try file.locking { path in
            var document = try load()
            let before = document.bytes
            do { try change(&document) } catch let error as Problem where error.line != nil {
                throw file.fault(error.cause)
            }
            guard document.bytes != before else { return }
            guard document.bytes.count <= Limits.userFileBytes else {
                throw file.fault("it would be over \(Limits.userFileBytes >> 20) MB")
            }
            try beforeSaving()
            try file.home.files.replace(path, with: document.bytes, durably: true)
        }
    }
}
