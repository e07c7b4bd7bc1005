/// A file from this folder, built into the executable so that `tickline init` prints the very one that is shipped.
package struct Snippet: Sendable {
    package let name: String
    package let bytes: [UInt8]

    package static var hosts: [Snippet] {
        [
            Snippet(name: "tmux", bytes: PackageResources.tickline_tmux),
            Snippet(name: "waybar", bytes: PackageResources.module_jsonc),
            Snippet(name: "waybar-css", bytes: PackageResources.style_css),
            Snippet(name: "polybar", bytes: PackageResources.module_ini),
            Snippet(name: "zsh", bytes: PackageResources.tickline_zsh),
            Snippet(name: "bash", bytes: PackageResources.tickline_bash),
            Snippet(name: "fish", bytes: PackageResources.tickline_fish),
            Snippet(name: "starship", bytes: PackageResources.starship_toml),
            Snippet(name: "powerlevel10k", bytes: PackageResources.segment_zsh),
            Snippet(name: "i3blocks", bytes: PackageResources.block_conf),
        ]
    }

    package static var completions: [Snippet] {
        [
            Snippet(name: "zsh", bytes: PackageResources.completions_zsh),
            Snippet(name: "bash", bytes: PackageResources.completions_bash),
            Snippet(name: "fish", bytes: PackageResources.completions_fish),
        ]
    }
}
