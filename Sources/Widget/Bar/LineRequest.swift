import Hosts
import Line
import Prices
import Refresher
import Snapshot
import World

/// What the line's flags ask for.
package struct LineRequest {
    package let host: Host
    /// Nil for the favorites.
    package var symbols: [Symbol]?
    package var group: String?
    package var template: Template?
    package var width: Int?
    package var locale: String?
    package var isASCII: Bool = false
    package var rotates: Bool = false
    package var follows: Bool = false
    /// The shell command of a status program whose line is shown after ours.
    package var neighbour: String?

    package init(for host: Host) { self.host = host }

    /// Prints the line once. It cannot fail, since bars hide or respawn a command that does.
    package func draw(in world: World) {
        var scene = LineScene(self, Inputs(world))
        world.warn(scene.faults)
        try? world.streams.output.send(host.framing.opening + scene.line(at: world.now) + host.framing.terminator)
        var launcher = Launcher(world)
        scene.keepFresh(with: &launcher)
        // Freeing the scene would take a twentieth of the drawing.
        withExtendedLifetime(scene, world.finish)
    }
}
