import Testing

@testable import Support

/// The lines that a host's page says to paste, for somebody who has never configured that host.
@Suite(.bounded, .slow, .needs("polybar", "Xvfb", "import", "i3blocks"))
struct RecipeTests {
    @Test func polybarStillHasItsBar() throws {
        let sandbox = try Sandbox()
        try sandbox.shell(setupLine(for: "polybar"))
        let shot = try sandbox.shell(
            "\(repository)/Tests/HostTests/Scripts/shot-polybar .config/polybar/config.ini example bar.png 1")
        #expect(shot.status == 0, "\(shot.errors)")
        #expect(sandbox[".config/polybar/config.ini"].contains("[module/tickline]"))
    }

    @Test func i3blocksStillHasItsBlocks() throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.shell(setupLine(for: "i3blocks"))
        let bar = try sandbox.start(["i3blocks"])
        #expect(eventually { bar.output.contains(/"name":"memory".*AAPL \$100.00/) }, "\(bar.output)")
        bar.stop()
        #expect(sandbox.hasNoTickline)
    }

    @Test(arguments: [("polybar", ".config/polybar/config"), ("i3blocks", ".i3blocks.conf")])
    func aConfigurationInTheOlderPlaceIsTheOneAddedTo(host: String, file: String) throws {
        let sandbox = try Sandbox()
        try sandbox.write("mine\n", to: file)
        try sandbox.shell(setupLine(for: host))
        #expect(sandbox.files == [file])
        #expect(sandbox[file].contains(/^mine\n\[.*tickline\]/))
    }
}
