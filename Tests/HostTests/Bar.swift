import Formats
import Foundation
import Posix
import Testing

@testable import Support

/// A real bar without a screen, white on black, with one module.
final class Bar {
    enum Kind: String, CaseIterable {
        case waybar, polybar, i3bar, swaybar

        var isWayland: Bool { self == .waybar || self == .swaybar }
        /// These two have one status command, which they draw at the right edge.
        var isStock: Bool { self == .i3bar || self == .swaybar }
    }

    /// The lit pixels of a screenshot.
    struct Picture: Equatable {
        struct Pixel: Hashable {
            let x: Int
            let y: Int
        }

        static let (width, height, barHeight) = (900, 200, 30)
        var white: Set<Pixel> = []
        var green: Set<Pixel> = []
        var red: Set<Pixel> = []
        var below: Set<Pixel> = []

        var lit: Set<Pixel> { white.union(green).union(red) }

        /// The same wherever on the bar it was drawn.
        var shape: Set<Pixel> {
            let (left, top) = (lit.map(\.x).min() ?? 0, lit.map(\.y).min() ?? 0)
            return Set(lit.map { Pixel(x: $0.x - left, y: $0.y - top) })
        }
    }

    private let kind: Kind
    private let sandbox: Sandbox
    private let harness: Sandbox.Running
    private var isStopped = false

    /// With the shipped snippet unchanged; or with a module in which the host draws `plainText` by itself.
    init(_ kind: Kind, in sandbox: Sandbox, plainText: String? = nil, keepsNeighbour: Bool = false) throws {
        self.kind = kind
        self.sandbox = sandbox
        try sandbox.write((plainText ?? "") + "\n", to: "plain")
        let shipped = read("\(repository)/integrations/\(kind)/module.\(kind == .waybar ? "jsonc" : "ini")")
        if kind.isStock {
            try Self.writeStockConfig(kind, in: sandbox, plainText: plainText, keepsNeighbour: keepsNeighbour)
        } else if kind == .waybar {
            let module =
                plainText == nil
                ? shipped
                : #""custom/tickline": {"exec": "cat plain", "interval": 99, "escape": true, "format": "<tt> {} </tt>"},"#
            try sandbox.write(#"{\#(module) "height": 30, "modules-left": ["custom/tickline"]}"#, to: "bar.conf")
            let style = "* { font-size: 16px; } window#waybar { background: black; color: white; }\n"
            try sandbox.write(
                style + read(repository + "/integrations/waybar/style.css") + sandbox["own.css"], to: "bar.css")
        } else {
            let bar =
                "[bar/main]\nheight = 30\nbackground = #000\nforeground = #fff\nfont-0 = monospace:size=12\nmodules-left = tickline\n"
            try sandbox.write(
                bar + (plainText == nil ? shipped : "[module/tickline]\ntype = custom/script\nexec = cat plain\n"),
                to: "bar.conf")
        }
        try sandbox.shell("rm -f display done")
        let hook = "export -p | grep DISPLAY >new && mv new display; until [ -e done ]; do sleep 0.1; done"
        harness = try sandbox.start([
            "env", "SIZE=\(Picture.width)x\(Picture.height)", "HOOK=" + hook, kind == .i3bar ? "I3=1" : "I3=",
            kind == .swaybar ? "SWAYBAR=1" : "SWAYBAR=",
            "\(repository)/Tests/HostTests/Scripts/shot-\(kind.isWayland ? "waybar" : "polybar")",
            "bar.conf",
            [.polybar: "main", .waybar: "bar.css"][kind] ?? "bar.conf", "last.png", "0",
        ])
        try #require(eventually { !sandbox["display"].isEmpty }, "\(harness.errors)")
    }

    private static func writeStockConfig(_ kind: Kind, in sandbox: Sandbox, plainText: String?, keepsNeighbour: Bool)
        throws
    {
        var command = read("\(repository)/integrations/i3bar/\(kind).conf")
        if !keepsNeighbour { command = command.replacing(/--with.+/, with: "; exec sleep 600") }
        if let plainText {
            try sandbox.write(#"{"version":1}\#n[\#n[{"full_text":\#(JSON.string(plainText).text)}],\#n"#, to: "plain")
            command = "status_command exec tail -f plain\n"
        }
        let bar =
            "position top\nworkspace_buttons no\ntray_output none\nfont pango:monospace 12\ncolors {\nbackground #000000\nstatusline #ffffff\n}\n"
            + command
        let header = "# i3 config file (v4)\nfont pango:monospace 8\n"
        try sandbox.write(kind == .i3bar ? header + "bar {\n\(bar)}\n" : bar, to: "bar.conf")
    }

    deinit { stop() }

    /// Both bars keep running after bad markup, and only complain.
    func stop() {
        guard !isStopped else { return }
        isStopped = true
        try? sandbox.write("", to: "done")
        let errors = harness.wait().errors
        #expect(!errors.contains(/Failed to set text|\[error\]|Parser error|Dropping unmatched|markup/), "\(errors)")
    }

    func picture() throws -> Picture {
        let grab = kind.isWayland ? "grim -t ppm shot.ppm" : "import -silent -window root -depth 8 ppm:shot.ppm"
        try sandbox.shell(". ./display; " + grab)
        let bytes = Array(
            (try Disk().contents(of: sandbox.path + "/shot.ppm", limit: 1 << 24) ?? []).suffix(
                Picture.width * Picture.height * 3))
        var picture = Picture()
        for index in stride(from: 0, to: bytes.count, by: 3) where bytes[index] > 110 || bytes[index + 1] > 110 {
            let (red, green) = (Int(bytes[index]), Int(bytes[index + 1]))
            let pixel = Picture.Pixel(x: index / 3 % Picture.width, y: index / 3 / Picture.width)
            if pixel.y >= Picture.barHeight {
                picture.below.insert(pixel)
            } else if green > red + 60 {
                picture.green.insert(pixel)
            } else if red > green + 60 {
                picture.red.insert(pixel)
            } else {
                picture.white.insert(pixel)
            }
        }
        return picture
    }

    /// The first picture that satisfies `condition`.
    @discardableResult
    func picture(sourceLocation: SourceLocation = #_sourceLocation, where condition: (Picture) -> Bool) throws
        -> Picture
    {
        var last = Picture()
        let isFound = try eventually {
            last = try picture()
            return condition(last)
        }
        try #require(isFound, "the bar never showed that; \(harness.errors)", sourceLocation: sourceLocation)
        return last
    }

    /// `action` is `left`, `down` or, in waybar, `hover`.
    func point(_ action: String, x offset: Int = 30) throws -> Sandbox.Running {
        let x = kind.isStock ? Picture.width - 200 : offset
        let command =
            kind.isWayland
            ? "SIZE=\(Picture.width)x\(Picture.height) \(repository)/Tests/HostTests/Scripts/point-waybar \(x) 12 \(action)"
            : "xdotool mousemove \(x) 12 click \(action == "left" ? 1 : 5)"
        return try sandbox.start(["sh", "-c", ". ./display; " + command])
    }
}
