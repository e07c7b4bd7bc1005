// The standard library's searches for a run of elements are in its regular expression module, which would add
// 1 MB to the executable and time to every start.

extension Array where Element: Equatable {
    /// What lies before, between and after each occurrence of `run`, so always at least one part.
    package func parts(around run: [Element]) -> [ArraySlice<Element>] {
        var parts: [ArraySlice<Element>] = []
        var start = 0
        var index = 0
        while !run.isEmpty, index + run.count <= count {
            if self[index] == run[0], self[index...].starts(with: run) {
                parts.append(self[start..<index])
                start = index + run.count
            }
            index = Swift.max(index + 1, start)
        }
        return parts + [self[start...]]
    }

    package func includes(run: [Element]) -> Bool { parts(around: run).count > 1 }
}

extension String {
    package func parts(around text: String) -> [String] {
        Array(utf8).parts(around: Array(text.utf8)).map { String(decoding: $0, as: UTF8.self) }
    }

    package func includes(_ text: String) -> Bool { Array(utf8).includes(run: Array(text.utf8)) }
}
