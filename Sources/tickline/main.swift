import Commands
import Posix

ThisProcess.end(status: runTickline(Array(CommandLine.arguments.dropFirst()), in: .real))
