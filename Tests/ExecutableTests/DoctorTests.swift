import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct DoctorTests {
    @Test func theShippedSnippetsAreHealthy() throws {
        let sandbox = try Sandbox(Server(Market(["AAPL": "101"]).handler))
        try sandbox.shell(
            #"""
            tickline add AAPL; mkdir .config/waybar .config/polybar; tickline init polybar >.config/polybar/config.ini
            echo "{ \"modules-left\": [\"custom/tickline\"], $(tickline init waybar) }" >.config/waybar/config
            """#)
        try sandbox.write("set -g status-right '#{tickline}'\n" + setupLine(for: "tmux"), to: ".tmux.conf")
        for shell in ["zsh", "bash"] { try sandbox.write(setupLine(for: shell), to: ".\(shell)rc") }
        for (bar, folder) in [("i3bar", "i3"), ("swaybar", "sway")] {
            try sandbox.write(try sandbox.run("init", bar).output, to: ".config/\(folder)/config")
        }
        let result = try sandbox.run("doctor")
        #expect(result.status == 0, "\(result.output)")
        #expect(result.output.hasSuffix("No problems found.\n"), "\(result.output)")
        for word in [
            "AAPL", "live, from yahoo", "tmux.conf", "waybar/config", "config.ini", ".zshrc", ".bashrc", "i3/config",
            "sway/config",
        ] {
            #expect(result.output.contains(word))
        }
    }

    @Test func tickersInARowLeaveStatusRightFree() throws {
        let sandbox = try Sandbox()
        let conf = "set -g status-format[1] '#{tickline}'" + setupLine(for: "tmux") + "set -g status-right '%H'"
        try sandbox.write(conf, to: ".tmux.conf")
        let result = try sandbox.run("doctor")
        #expect(result.status == 0, "\(result.output)")
    }

    @Test(arguments: ["--for waybar", "--for=waybar", "--for=plain"])
    func waybarsOwnDefaultFormatIsAccepted(host: String) throws {
        let sandbox = try Sandbox()
        let module = #"{"exec":"exec tickline --follow \#(host)","return-type":"json","format":"{text}"}"#
        try sandbox.write(#"{"modules-left":["custom/t"],"custom/t":\#(module)}"#, to: ".config/waybar/config")
        #expect(try sandbox.run("doctor").status == 0)
    }

    @Test(.slow) func itNamesTheErrorAndTheNextTry() throws {
        let server = try Server { $0.path.contains("yahoo") ? .reply(429, "") : .hang }
        let sandbox = try Sandbox(server, favorites: "AAPL", settings: #"{"providers":["yahoo","cnbc","tiingo"]}"#)
        #expect(try sandbox.run("refresh").status == 1)
        let result = try sandbox.run("doctor")
        #expect(result.status == 1)
        #expect(result.output.contains(/too many requests.*next try in \d minutes/))
        #expect(result.output.contains(/timed out.*next try/))
        #expect(result.output.contains("Remedy: add TIINGO_API_KEY="))
    }

    @Test(arguments: [
        (".tmux.conf", "set -g status-right '#(tickline --follow)'", ["--for tmux", "exec", "status-right-length"]),
        (".tmux.conf", "set -g status-left '#{tickline}'", ["init tmux"]),
        (".tmux.conf", "run 'tickline init tmux | tmux source -'\nset -g status-right '%H'", ["line last"]),
        (
            ".config/waybar/config",
            #"{"custom/t":{"exec":"exec tickline --follow --for waybar","interval":5,"escape":true}}"#,
            ["return-type", "escape", "interval", "modules-right"]
        ),
        (
            ".config/polybar/config.ini", "[module/t]\nexec = tickline --for polybar\ntail = true\nlabel-maxlen = 9",
            ["interval", "--width"]
        ),
        (
            ".tmux.conf",
            "run 'tickline init tmux | tmux source -'\nbind r source ~/.tmux.conf\nrun '~/.tmux/plugins/tpm/tpm'",
            ["line last"]
        ),
        (".zshrc", "eval $(tickline init zsh)\neval \"$(tickline init bash)\"", ["init zsh", "init zsh"]),
        (".zshrc", "RPROMPT=\"${TICKLINE}\"\nPROMPT='$(tickline) > '", ["single quotes", "--for zsh"]),
        (
            ".bashrc", "eval \"$(tickline init bash)\"\nPROMPT_COMMAND=\"a;$PROMPT_COMMAND\"\nexport PROMPT_COMMAND=b",
            ["line last"]
        ),
        (
            ".config/i3/config", "font -misc-fixed\nbar {\nstatus_command tickline\n}",
            ["pango:", "--for i3bar", "--follow"]
        ),
        (".config/tickline/config.jsonc", #"{"formt":1}"#, ["remove that key"]),
        (".config/tickline/keys", "TIINGO_API_KEY=x", ["chmod 600"]),
        (".local/share/tickline/ledger.jsonl", "nonsense\n", ["portfolio reset"]),
    ])
    func eachKnownMistakeHasItsRemedy(file: String, text: String, remedies: [String]) throws {
        let sandbox = try Sandbox()
        try sandbox.write(text, to: file)
        try sandbox.shell("chmod 644 " + file)
        let result = try sandbox.run("doctor", "--json")
        let given = result.json["checks"].elements.compactMap { $0["remedy"].string }
        #expect(
            result.status == 1,
            "\(given)")
        #expect(
            given.count == remedies.count,
            "\(given)")
        #expect(
            zip(given, remedies).allSatisfy { $0.contains($1) },
            "\(given)")
    }
}
