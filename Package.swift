// swift-tools-version: 6.0
import PackageDescription

// Laying the functions that drawing calls side by side halves its page faults. A list that is out of date only
// loses some of that gain; Tests/Tools/order-functions writes it anew.
let orderFlags = [
    "--symbol-ordering-file=\(Context.packageDirectory)/Sources/tickline/link-order.txt", "--no-warn-symbol-ordering",
    "--icf=all",
]

let discardFlag = "--script=\(Context.packageDirectory)/Sources/tickline/discard.ld"

// One static executable starts as fast as `cat`; with shared Swift libraries it takes several times as long.
let releaseLinking: LinkerSetting = .unsafeFlags(
    ["-static-executable", "-use-ld=lld"] + (orderFlags + [discardFlag]).flatMap { ["-Xlinker", $0] },
    .when(platforms: [.linux], configuration: .release))

let snippets = [
    "tmux/tickline.tmux", "waybar/module.jsonc", "waybar/style.css", "polybar/module.ini", "zsh/tickline.zsh",
    "zsh/completions.zsh", "bash/tickline.bash", "bash/completions.bash", "fish/tickline.fish", "fish/completions.fish",
    "starship/starship.toml", "powerlevel10k/segment.zsh", "i3blocks/block.conf", "i3bar/i3bar.conf",
    "i3bar/swaybar.conf", "swiftbar/tickline.sh",
]
let hostPages = [
    "tmux", "waybar", "polybar", "zsh", "bash", "fish", "starship", "powerlevel10k", "i3blocks", "i3bar", "swiftbar",
].map { $0 + "/README.md" }
let scripts = ["install", "archive", "package"]
let pictures = [
    "tmux/tmux.png", "tmux/catppuccin.png", "tmux/dracula.png", "waybar/waybar.png", "waybar/roll.gif",
    "polybar/polybar.png", "zsh/zsh.png", "bash/bash.png",
    "i3bar/i3bar.png",
]

let drawing: [Target.Dependency] = ["Formats", "Posix", "Prices", "Portfolio", "Spans", "Line", "Hosts"]

let package = Package(
    name: "tickline",
    platforms: [.macOS(.v15)],
    products: [.executable(name: "tickline", targets: ["tickline"])],
    targets: [
        .target(name: "Formats"),
        .target(name: "Posix", dependencies: ["Formats"]),
        .target(name: "Prices", dependencies: ["Formats"]),
        .target(name: "Portfolio", dependencies: ["Formats", "Prices"]),
        .target(name: "Spans", dependencies: ["Formats", "Prices"]),
        .target(name: "Line", dependencies: ["Formats", "Prices", "Spans"]),
        .target(
            name: "Integrations", path: "integrations", exclude: hostPages + pictures + scripts,
            resources: snippets.map { .embedInCode($0) }),
        .target(name: "Hosts", dependencies: ["Formats", "Posix", "Prices", "Spans", "Line", "Integrations"]),
        .target(name: "Store", dependencies: ["Formats", "Posix", "Prices", "Portfolio"]),
        .target(name: "Providers", dependencies: ["Formats", "Posix", "Prices", "Store"]),
        .target(name: "Views", dependencies: drawing),
        .target(name: "Engine", dependencies: drawing + ["Store", "Providers", "Views"]),
        .target(name: "Browse", dependencies: drawing + ["Store", "Providers", "Views", "Engine"]),
        .target(
            name: "Commands",
            dependencies: drawing + ["Integrations", "Store", "Providers", "Views", "Engine", "Browse"]),
        .executableTarget(
            name: "tickline", dependencies: ["Posix", "Engine", "Commands"],
            exclude: ["Documentation.docc", "link-order.txt", "discard.ld"],
            linkerSettings: [releaseLinking]),
        .testTarget(name: "Support", dependencies: ["Commands"]),
        .testTarget(name: "UnitTests", dependencies: ["Support"]),
        .testTarget(name: "ExecutableTests", dependencies: ["Support", "tickline"], exclude: ["Scripts"]),
        .testTarget(name: "HostTests", dependencies: ["Support", "tickline"], exclude: ["Scripts"]),
    ]
)

// The linker can order, and drop, only what has a section of its own.
for target in package.targets where target.type != .test {
    target.swiftSettings = [
        .unsafeFlags(["-Xfrontend", "-function-sections"], .when(platforms: [.linux], configuration: .release))
    ]
}
