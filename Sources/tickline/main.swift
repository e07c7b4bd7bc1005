import Commands
import Engine
import Posix

ThisProcess.prepareSignals()
ThisProcess.end(status: runTickline(Array(CommandLine.arguments.dropFirst()), in: .real))
