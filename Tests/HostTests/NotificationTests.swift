import Formats
import Testing

@testable import Support

@Suite(.bounded, .slow, .needs("dunst", "notify-send", "dbus-run-session", "Xvfb"))
struct NotificationTests {
    @Test func aRealDaemonThatStartsAfterTheFiringShowsItOnceWithTheLabelAsText() throws {
        let sandbox = try Sandbox.withTicker(label: "-3% $(x) <b> €")
        try sandbox.run("alert", "AAPL", "above", "101")
        // A bus that starts nothing by itself, so that at first there is no daemon.
        try sandbox.write(
            """
            <busconfig><type>session</type><listen>unix:tmpdir=\(sandbox.path)</listen><policy context="default">
            <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>
            """, to: "bus.conf")
        let script = try sandbox.script(
            "desktop",
            """
            tickline alert test >without
            echo '{"symbol":"AAPL","price":102}' | LANG=C tickline feed
            until grep -qs '"new":false' .local/state/tickline/alerts.json; do sleep 0.1; done
            Xvfb -displayfd 3 -nolisten tcp 3>display &
            screen=$!
            until [ -s display ]; do sleep 0.1; done
            DISPLAY=:$(cat display) stdbuf -oL dunst -print >shown &
            daemon=$!
            for _ in $(seq 200); do tickline alert test >with && break; sleep 0.1; done
            for _ in 1 2 3; do LANG=C DISPLAY=:$(cat display) tickline >/dev/null; done
            for _ in $(seq 200); do grep -q 'Now' shown && break; sleep 0.1; done
            kill $daemon $screen
            wait
            """)
        try sandbox.shell("dbus-run-session --config-file bus.conf " + script)
        #expect(sandbox["without"].contains("notify-send ended with status 1"))
        #expect(sandbox["with"].contains("desktop  sent a sample"))
        let title = "summary: '-3% $(x) <b> € is above $101.00'"
        #expect(sandbox["shown"].parts(around: title).count == 2, "\(sandbox["shown"])")
        #expect(sandbox["shown"].contains("&lt;b&gt;"))
        #expect(eventually { sandbox.processes.isEmpty })
    }
}
