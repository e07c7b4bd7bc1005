import Formats
import Testing

@testable import Support

/// The lines of the manual, in the real editors.
@Suite(.bounded, .slow, .needs("tmux", "vim", "nvim"))
struct VimTests {
    private func setUp(_ sandbox: Sandbox) throws {
        let page = read(repository + "/integrations/vim/README.md").parts(around: "\n")
        try sandbox.shell(page.filter { $0.hasPrefix("mkdir") }.joined(by: "\n"))
        try sandbox.write(try #require(page.first { $0.hasPrefix("set laststatus") }), to: ".vimrc")
        try sandbox.write(try #require(page.first { $0.hasPrefix("vim.o.") }), to: ".config/nvim/init.lua")
    }

    @Test(arguments: ["vim", "nvim"])
    func onlyTheChangedDigitsAreColouredAndALabelStaysText(name: String) throws {
        let label = "5% %{1+1} %#Error#x %* |'"
        let sandbox = try Sandbox.withTicker(label: label, settings: #""highlightSeconds":600,"#)
        try setUp(sandbox)
        let terminal = try Terminal(sandbox, columns: 100, running: name)
        try terminal.expect(label + " $100.00")
        try sandbox.feed("AAPL", "100.05")
        try terminal.expect(label + " $100.05")
        // Green is the background's colour where the status line is reversed.
        #expect(
            terminal.styled.contains(/\$100\.0(\^\[\[[\d;]*m)*\^\[\[[\d;]*[34]2m(\^\[\[[\d;]*m)*5/),
            "\(terminal.styled)")
        try terminal.press(":q", "Enter")
        #expect(sandbox.hasNoTickline)
    }

    @Test(arguments: ["vim", "nvim"])
    func withoutTicklineNothingComplains(name: String) throws {
        let sandbox = try Sandbox.withTicker()
        try setUp(sandbox)
        try sandbox.shell("rm .local/bin/tickline")
        let terminal = try Terminal(sandbox, running: name)
        try terminal.expect("[No Name]")
        try terminal.press(":sleep 200m | echo 'errors:' .. v:errmsg .. ':none'", "Enter")
        try terminal.expect("errors::none")
    }
}
