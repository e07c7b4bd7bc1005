import Commands
import Posix
import World

ThisProcess.prepareSignals()
ThisProcess.end(status: runTickline(Array(CommandLine.arguments.dropFirst()), in: .real))
