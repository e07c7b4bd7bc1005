// swift-tools-version: 6.0
import PackageDescription

// A drawing has half as many page faults, and takes 22% less time, when the functions that it calls lie together in the
// executable. A list that is out of date only loses some of that gain; Tests/Tools/order-functions writes it anew.
let orderFlags = [
    "--symbol-ordering-file=\(Context.packageDirectory)/Sources/tickline/link-order.txt", "--no-warn-symbol-ordering",
    "--icf=all",
]

let scriptFlag = "--script=\(Context.packageDirectory)/Sources/tickline/sections.ld"

// One static executable starts as fast as `cat`; with shared Swift libraries it takes several times as long.
let releaseLinking: LinkerSetting = .unsafeFlags(
    ["-static-executable", "-use-ld=lld"] + (orderFlags + [scriptFlag]).flatMap { ["-Xlinker", $0] },
    .when(platforms: [.linux], configuration: .release))

let snippets = [
    "tmux/tickline.tmux", "waybar/module.jsonc", "waybar/style.css", "polybar/module.ini", "zsh/tickline.zsh",
    "zsh/completions.zsh", "bash/tickline.bash", "bash/completions.bash", "fish/tickline.fish", "fish/completions.fish",
    "starship/starship.toml", "powerlevel10k/segment.zsh", "i3blocks/block.conf", "i3bar/i3bar.conf",
    "i3bar/swaybar.conf", "swiftbar/tickline.sh", "vim/tickline.vim",
]
let hostPages = [
    "tmux", "waybar", "polybar", "zsh", "bash", "fish", "starship", "powerlevel10k", "i3blocks", "i3bar", "swiftbar",
    "vim",
].map { $0 + "/README.md" }
let scripts = ["install", "archive", "package", "packaging"]
let pictures = [
    "tmux/tmux.png", "tmux/catppuccin.png", "tmux/dracula.png", "waybar/waybar.png", "waybar/roll.gif",
    "polybar/polybar.png", "zsh/zsh.png", "bash/bash.png",
    "i3bar/i3bar.png",
]

/// A target is on one of three floors: Base, Widget or Extras. It imports only what is listed before it, as
/// Tests/Tools/check-imports checks.
extension Target {
    /// Knows nothing of prices.
    static func base(_ name: String, imports: [Dependency] = []) -> Target {
        .target(name: name, dependencies: imports, path: "Sources/Base/" + name)
    }

    /// Gets prices and draws the line.
    static func widget(_ name: String, imports: [Dependency]) -> Target {
        .target(name: name, dependencies: imports, path: "Sources/Widget/" + name)
    }

    /// Sits behind a click or a command.
    static func extra(_ name: String, imports: [Dependency]) -> Target {
        .target(name: name, dependencies: imports, path: "Sources/Extras/" + name)
    }
}

let libraries: [Target] = [
    .base("Formats"),
    .base("CLibrary", imports: [.target(name: "LinuxCalls", condition: .when(platforms: [.linux]))]),
    .base("Posix", imports: ["Formats", "CLibrary"]),

    .widget("Prices", imports: ["Formats"]),
    .widget("Spans", imports: ["Formats", "Prices"]),
    .widget("Line", imports: ["Formats", "Prices", "Spans"]),
    .target(
        name: "Integrations", path: "integrations", exclude: hostPages + pictures + scripts,
        resources: snippets.map { .embedInCode($0) }),
    .widget("Hosts", imports: ["Formats", "Posix", "Prices", "Spans", "Line", "Integrations"]),
    .widget("Store", imports: ["Formats", "Posix", "Prices"]),
    .widget("Providers", imports: ["Formats", "Posix", "Prices", "Store"]),
    .widget("Money", imports: ["Formats", "Posix", "Prices", "Store"]),
    .widget("Alerts", imports: ["Formats", "Posix", "Prices", "Line", "Store"]),
    .widget("Settings", imports: ["Formats", "Posix", "Prices", "Spans", "Line", "Store", "Providers"]),
    .widget("World", imports: ["Formats", "Posix", "Prices", "Store", "Providers", "Settings"]),
    .widget(
        "Snapshot", imports: ["Formats", "Posix", "Prices", "Line", "Store", "Money", "Alerts", "Settings", "World"]),
    .widget(
        "Refresher",
        imports: [
            "Formats", "Posix", "Prices", "Line", "Store", "Providers", "Money", "Alerts", "Settings", "World",
            "Snapshot",
        ]),
    .widget(
        "Bar",
        imports: [
            "Formats", "Posix", "Prices", "Line", "Hosts", "Store", "Alerts", "Settings", "World", "Snapshot",
            "Refresher",
        ]),

    .extra(
        "Views",
        imports: [
            "Formats", "Posix", "Prices", "Spans", "Line", "Hosts", "Store", "Providers", "Money", "Alerts", "Settings",
            "World", "Snapshot", "Refresher",
        ]),
    .extra(
        "Research",
        imports: [
            "Formats", "Posix", "Prices", "Spans", "Line", "Store", "Providers", "Snapshot", "Refresher", "Views",
        ]),
    .extra(
        "Import", imports: ["Formats", "Posix", "Prices", "Spans", "Store", "Providers", "Money", "Refresher", "Views"]),
    .extra(
        "Paper",
        imports: [
            "Formats", "Posix", "Prices", "Spans", "Line", "Store", "Providers", "Money", "World", "Snapshot",
            "Refresher", "Views",
        ]),
    .extra(
        "Demo",
        imports: [
            "Formats", "Posix", "Prices", "Store", "Providers", "Money", "Settings", "World", "Snapshot", "Refresher",
        ]),
    .extra(
        "Browse",
        imports: [
            "Formats", "Posix", "Prices", "Spans", "Line", "Store", "Providers", "Money", "Alerts", "Settings", "World",
            "Snapshot", "Refresher", "Views", "Research", "Paper",
        ]),
    .extra(
        "Commands",
        imports: [
            "Formats", "Posix", "Prices", "Spans", "Line", "Integrations", "Hosts", "Store", "Providers", "Money",
            "Alerts", "Settings", "World", "Snapshot", "Refresher", "Bar", "Views", "Research", "Import", "Paper",
            "Demo", "Browse",
        ]),
]
let everyLibrary: [Target.Dependency] = libraries.map { .byName(name: $0.name) }

let package = Package(
    name: "tickline",
    platforms: [.macOS(.v15)],
    products: [.executable(name: "tickline", targets: ["tickline"])],
    targets: libraries + [
        .systemLibrary(name: "LinuxCalls", path: "Sources/Base/LinuxCalls"),
        .executableTarget(
            name: "tickline", dependencies: ["Posix", "World", "Commands"],
            exclude: ["Documentation.docc", "link-order.txt", "sections.ld"],
            linkerSettings: [releaseLinking]),
        .testTarget(name: "Support", dependencies: everyLibrary),
        .testTarget(name: "UnitTests", dependencies: everyLibrary + ["Support"]),
        .testTarget(
            name: "ExecutableTests", dependencies: everyLibrary + ["Support", "tickline"], exclude: ["Scripts"]),
        .testTarget(name: "HostTests", dependencies: everyLibrary + ["Support", "tickline"], exclude: ["Scripts"]),
    ]
)

let releaseCompiling = [
    // The linker can order, and drop, only what has a section of its own.
    "-function-sections",
    // Reaches generic types by a direct call. Finding one by its name searches every conformance in the executable,
    // which cost 7% of a drawing with 50 holdings.
    "-disable-concrete-type-metadata-mangled-name-accessors",
    // Overlapping access to a property is a mistake in the code, which the debug build and so the tests still catch.
    // Leaving the check out saves 2% of a drawing.
    "-enforce-exclusivity=unchecked",
].flatMap { ["-Xfrontend", $0] }
for target in package.targets where target.type != .test && target.type != .system {
    // What is behind a click waits for the user or the network, and is a third of the executable.
    let size = target.path?.hasPrefix("Sources/Extras") == true ? ["-Osize"] : []
    target.swiftSettings = [.unsafeFlags(releaseCompiling + size, .when(platforms: [.linux], configuration: .release))]
}
