import Testing

@testable import Support

@Suite(
    .bounded, .slow, .serialized,
    .needs(
        "waybar", "sway", "grim", "dbus-daemon", "polybar", "Xvfb", "xdotool", "import", "python3", "i3", "i3status",
        "i3blocks"))
struct BarTests {
    /// How the host itself draws the text.
    private func shape(of text: String, _ kind: Bar.Kind) throws -> Set<Bar.Picture.Pixel> {
        try Bar(kind, in: Sandbox(), plainText: text).picture { !$0.lit.isEmpty }.shape
    }

    @Test(arguments: Bar.Kind.allCases)
    func aLabelStaysText(kind: Bar.Kind) throws {
        let label = #"S&P <b> #1 5% $(id) `id` \ ! %{F#f00}"#
        let sandbox = try Sandbox.withTicker(label: label, settings: #""priceTag":false,"#)
        let expected = try shape(
            of: (kind == .polybar ? label.replacing("%{", with: "%%{O0}{") : label) + " $100.00", kind)
        let bar = try Bar(kind, in: sandbox)
        #expect(try bar.picture { $0.shape == expected }.red.isEmpty)
        try sandbox.run("hide")
        try bar.picture { $0.lit.isEmpty }
        bar.stop()
        #expect(sandbox.hasNoTickline)
    }

    @Test(arguments: Bar.Kind.allCases)
    func theSuffixRollsInColourThenFadesAndTheRestStaysStill(kind: Bar.Kind) throws {
        let sandbox = try Sandbox.withTicker(settings: #""rollSeconds":10,"highlightSeconds":13,"#)
        let bar = try Bar(kind, in: sandbox)
        let before = try bar.picture { !$0.lit.isEmpty }
        try sandbox.feed("AAPL", "100.09")
        // Where the last digit starts; in waybar's price tag it is narrower.
        let edge = (before.lit.map(\.x).max() ?? 0) - (kind == .waybar ? 7 : 9)
        var seen: [Bar.Picture] = []
        try bar.picture { !$0.green.isEmpty }
        let after = try bar.picture { picture in
            seen.append(picture)
            return picture.green.isEmpty && picture.white.count { $0.x >= edge } > 10
        }
        let stillParts = Set((seen + [before]).map { picture in picture.lit.filter { $0.x < edge } })
        let digits = Set(seen.map(\.green))
        #expect(stillParts.count == 1)
        #expect(after.lit != before.lit)
        #expect(digits.count > 3)
        #expect(digits.joined().allSatisfy { $0.x >= edge })
        #expect(seen.allSatisfy { $0.red.isEmpty })
    }

    @Test(arguments: Bar.Kind.allCases)
    func aScrollTurnsThePageAndAClickOpensATerminal(kind: Bar.Kind) throws {
        let format =
            #"{"rotateSeconds":0,"priceTag":false,"format":"{label} \#(String(repeating: "-", count: 30)) {price}"}"#
        let sandbox = try Sandbox(favorites: "AAA M&M.NS", settings: format)
        for name in ["AAA", "M&M.NS"] { try sandbox.feed(name, "5") }
        sandbox.variables["TERMINAL"] = try sandbox.script("terminal", #"echo "$@" >"$HOME/opened""#)
        let second = try shape(of: "M&M \(String(repeating: "-", count: 30)) $5.00", kind)
        let bar = try Bar(kind, in: sandbox)
        // The count of the other ticker stands to the right of this edge.
        let edge = try #require(second.map(\.x).max())
        try bar.picture { !$0.lit.isEmpty && $0.shape.filter { $0.x <= edge } != second }
        try bar.point("down").wait()
        try bar.picture { $0.shape.filter { $0.x <= edge } == second }
        try bar.point("left").wait()
        #expect(
            eventually {
                sandbox["opened"].hasSuffix(kind != .waybar ? "tickline __window M&M.NS\n" : "tickline __window\n")
            })
    }

    /// i3status colours a missing network red only if it finds that it speaks to a bar.
    @Test(arguments: [Bar.Kind.i3bar, .swaybar], [true, false])
    func theUsersOwnStatusStays(kind: Bar.Kind, hasTickline: Bool) throws {
        let sandbox = try Sandbox.withTicker(settings: #""highlightSeconds":600,"#)
        try sandbox.write("order += \"ethernet none\"\nethernet none {\n}\n", to: ".i3status.conf")
        try sandbox.feed("AAPL", "101")
        if !hasTickline { try sandbox.shell("rm .local/bin/tickline") }
        let bar = try Bar(kind, in: sandbox, keepsNeighbour: true)
        try bar.picture { picture in
            let theirs = (kind == .i3bar ? picture.red : picture.white).map(\.x).max() ?? 0
            return picture.green.isEmpty != hasTickline && theirs > (picture.green.map(\.x).max() ?? 0) + 40
        }
        bar.stop()
        #expect(eventually { sandbox.processes.isEmpty }, "\(sandbox.processes)")
    }

    @Test func waybarsClassForAFlatDayMatchesOnlyThen() throws {
        let sandbox = try Sandbox.withTicker(settings: #""format":"{label}","#)
        try sandbox.write("#custom-tickline.unchanged { color: red; }", to: "own.css")
        let bar = try Bar(.waybar, in: sandbox)
        try bar.picture { !$0.red.isEmpty }
        try sandbox.feed("AAPL", "101", #""previousClose":100"#)
        try bar.picture { $0.red.isEmpty && !$0.white.isEmpty }
    }

    @Test func waybarShowsATooltipThatDoesNotWrap() throws {
        let sandbox = try Sandbox.withTicker(label: "S&P <500>" + String(repeating: " wide", count: 13))
        // That label is too wide for the module, which needs another ticker to have something to point at.
        try sandbox.write("AAPL MSFT", to: Sandbox.favorites)
        let bar = try Bar(.waybar, in: sandbox)
        try bar.picture { !$0.lit.isEmpty && $0.below.isEmpty }
        let hover = try bar.point("hover", x: 40)
        try bar.picture { $0.below.contains { $0.x > 800 } }
        hover.wait()
    }

    @Test(arguments: Bar.Kind.allCases)
    func withoutTicklineTheBarShowsNothing(kind: Bar.Kind) throws {
        let sandbox = try Sandbox()
        try sandbox.shell("rm .local/bin/tickline")
        let bar = try Bar(kind, in: sandbox)
        #expect(try steadily(for: 2) { try bar.picture().lit.isEmpty })
    }

    @Test func anAlertReachesWaybarAndItsClass() throws {
        let sandbox = try Sandbox.withAlert()
        try sandbox.write("#custom-tickline.alert { color: red; }", to: "own.css")
        let bar = try Bar(.waybar, in: sandbox)
        let before = try bar.picture { !$0.lit.isEmpty && $0.red.isEmpty }
        try sandbox.feed("MSFT", "51")
        try bar.picture { $0.red.count > before.lit.count }
        try sandbox.run("alert", "seen")
        try bar.picture { $0.lit == before.lit }
    }
}
