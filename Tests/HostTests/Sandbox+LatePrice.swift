import Formats

@testable import Support

extension Sandbox {
    /// A home whose prompts show `AAPL pending`, and get a price only after `releaseLatePrice()`.
    static func withLatePrice() throws -> Sandbox {
        let sandbox = try Sandbox()
        try sandbox.shell("rm .local/bin/tickline")
        _ = try sandbox.script(
            ".local/bin/tickline",
            #"""
            [ "$1" = __prompt ] || exec '\#(executable)' "$@"
            echo 'AAPL pending'
            [ "$2" != once ] || exit
            while [ -d runs ] && [ ! -e released ]; do sleep 0.1; done
            printf 'AAPL $7.00\004\n'
            """#)
        return sandbox
    }

    func releaseLatePrice() throws { try write("", to: "released") }

    var hasNoWaitingDrawing: Bool { eventually { !processes.contains { $0.contains("__prompt") } } }
}
