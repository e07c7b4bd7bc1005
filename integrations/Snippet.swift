/// A file from this folder, built into the executable so that `tickline init` prints the very one that is shipped.
package struct Snippet: Sendable {
    package let name: String
    package let bytes: [UInt8]

    package static var tmux: Snippet { Snippet(name: "tmux", bytes: PackageResources.tickline_tmux) }
    package static var waybar: Snippet { Snippet(name: "waybar", bytes: PackageResources.module_jsonc) }
    package static var waybarCSS: Snippet { Snippet(name: "waybar-css", bytes: PackageResources.style_css) }
    package static var polybar: Snippet { Snippet(name: "polybar", bytes: PackageResources.module_ini) }
    package static var i3bar: Snippet { Snippet(name: "i3bar", bytes: PackageResources.i3bar_conf) }
    package static var swaybar: Snippet { Snippet(name: "swaybar", bytes: PackageResources.swaybar_conf) }
    package static var zsh: Snippet { Snippet(name: "zsh", bytes: PackageResources.tickline_zsh) }
    package static var bash: Snippet { Snippet(name: "bash", bytes: PackageResources.tickline_bash) }
    package static var fish: Snippet { Snippet(name: "fish", bytes: PackageResources.tickline_fish) }
    package static var starship: Snippet { Snippet(name: "starship", bytes: PackageResources.starship_toml) }
    package static var powerlevel10k: Snippet { Snippet(name: "powerlevel10k", bytes: PackageResources.segment_zsh) }
    package static var i3blocks: Snippet { Snippet(name: "i3blocks", bytes: PackageResources.block_conf) }
    package static var swiftbar: Snippet { Snippet(name: "swiftbar", bytes: PackageResources.tickline_sh) }
    package static var vim: Snippet { Snippet(name: "vim", bytes: PackageResources.tickline_vim) }

    package static var completions: [Snippet] {
        [
            Snippet(name: "zsh", bytes: PackageResources.completions_zsh),
            Snippet(name: "bash", bytes: PackageResources.completions_bash),
            Snippet(name: "fish", bytes: PackageResources.completions_fish),
        ]
    }
}
