// The C library under one name, so that the files of `Posix` need not each choose a system's modules.
#if canImport(Glibc)
@_exported import Glibc
@_exported import LinuxCalls
#else
@_exported import Darwin
@_exported import MachO
#endif
