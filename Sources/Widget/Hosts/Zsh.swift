extension Host {
    package static var zsh: Host {
        Host(
            name: "zsh", abilities: Abilities(paging: .never),
            encode: { frame, theme in
                // A `)` would end a `%(x.a.b)` around the tickers.
                let markup = ANSIMarkup(beforeEscape: "%{", afterEscape: "%}") { scalar in
                    scalar == "%" || scalar == ")" ? "%" + String(scalar) : nil
                }
                return markup.encode(frame.spans, theme: theme)
            },
            // A prompt is for typing in, and a repaint at every tick would draw the eye away.
            repeats: Repeats(rest: 5),
            // The snippet sets this for a powerlevel10k segment with a dark background.
            adapt: { theme, environment in environment["TICKLINE_DARK_GROUND"] == "1" ? theme.lightened : theme },
            snippets: { [.zsh, .powerlevel10k] },
            configCheck: {
                ConfigCheck(places: [
                    .inFolder(namedBy: "ZDOTDIR", ".zshrc"), .inHome(".zshrc"), .inConfigFolder("zsh/.zshrc"),
                ]) {
                    ShellStartup($0, of: .zsh, prompts: ["PS1", "PROMPT", "RPS1", "RPROMPT"]).mistakes
                }
            })
    }
}
