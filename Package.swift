// swift-tools-version: 6.0
import PackageDescription

// One static executable starts as fast as `cat`; with shared Swift libraries it takes several times as long.
// These flags name private libraries of the toolchain, and are known to work with Swift 6.3.
let staticExecutable: LinkerSetting = .unsafeFlags(
    ["-static-executable", "-l_FoundationCollections", "-l_FoundationCShims", "-lswiftSynchronization"],
    .when(platforms: [.linux], configuration: .release))

let snippets = [
    "tmux/tickline.tmux", "waybar/module.jsonc", "waybar/style.css", "polybar/module.ini", "zsh/tickline.zsh",
    "zsh/completions.zsh", "bash/tickline.bash", "bash/completions.bash", "fish/tickline.fish", "fish/completions.fish",
    "starship/starship.toml", "powerlevel10k/segment.zsh", "i3blocks/block.conf",
]
let hostPages = ["tmux", "waybar", "polybar", "zsh", "bash", "fish", "starship", "powerlevel10k", "i3blocks"].map {
    $0 + "/README.md"
}

let package = Package(
    name: "tickline",
    platforms: [.macOS(.v15)],
    products: [.executable(name: "tickline", targets: ["tickline"])],
    targets: [
        .target(name: "Formats"),
        .target(name: "Prices", dependencies: ["Formats"]),
        .target(name: "Spans", dependencies: ["Prices"]),
        .target(name: "Line", dependencies: ["Spans"]),
        .target(name: "Charts", dependencies: ["Spans"]),
        .target(name: "Portfolio", dependencies: ["Prices"]),
        .target(name: "Posix", dependencies: ["Formats"]),
        .target(name: "Store", dependencies: ["Line", "Portfolio", "Posix"]),
        .target(name: "Providers", dependencies: ["Store"]),
        .target(name: "Views", dependencies: ["Charts", "Providers"]),
        .target(
            name: "Integrations", path: "integrations", exclude: hostPages + ["install", "archive"],
            resources: snippets.map { .embedInCode($0) }),
        .target(name: "Commands", dependencies: ["Views", "Integrations"]),
        .executableTarget(
            name: "tickline", dependencies: ["Commands"], exclude: ["Documentation.docc"],
            linkerSettings: [staticExecutable]),
    ]
)
