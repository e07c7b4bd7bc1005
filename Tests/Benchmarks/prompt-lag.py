"""Times how long a shell on a terminal takes from Enter to its next prompt, with and without the snippet."""

import os
import pty
import statistics
import time

COMMANDS = {"bash": ["bash", "--norc", "-i"], "zsh": ["zsh", "-f", "-i"]}


class Shell:
    def __init__(self, name, setup):
        self.child, self.terminal = pty.fork()
        if self.child == 0:
            os.execvpe(name, COMMANDS[name], {**os.environ, "TERM": "xterm", "HISTFILE": "/dev/null"})
        self.lag(0, f"stty cols 120 rows 24; setopt prompt_subst 2>/dev/null; PS1='<$N> '; {setup}; ")

    def lag(self, number, line=""):
        """The prompt shows the number, so an earlier prompt being repainted is not taken for it."""
        os.write(self.terminal, f"{line}N={number}".encode())
        time.sleep(0.01)
        start, seen = time.perf_counter(), b""
        os.write(self.terminal, b"\n")
        while f"<{number}>".encode() not in seen:
            seen += os.read(self.terminal, 65536)
        return (time.perf_counter() - start) * 1000

    def end(self):
        os.kill(self.child, 9)
        os.waitpid(self.child, 0)


shells = {name: [Shell(name, "true"), Shell(name, f'eval "$(tickline init {name})"')] for name in COMMANDS}
lags = {shell: [] for pair in shells.values() for shell in pair}
# In turn, so that a busy moment falls on every shell alike.
for number in range(1, 301):
    for shell in lags:
        lags[shell].append(shell.lag(number))
for name, pair in shells.items():
    bare, ours = (statistics.median(lags[shell]) for shell in pair)
    print(f"{name} prompt: {bare:.2f} ms bare, {ours:.2f} ms with tickline, {ours - bare:.2f} ms added")
    for shell in pair:
        shell.end()
