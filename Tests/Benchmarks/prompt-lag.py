"""Times how long a shell on a terminal takes from Enter to its next prompt, with and without the snippet."""

import os
import pty
import statistics
import time

SHELLS = {"bash": ["bash", "--norc", "-i"], "zsh": ["zsh", "-f", "-i"]}


def median_lag(shell, setup):
    child, terminal = pty.fork()
    if child == 0:
        os.execvpe(shell, SHELLS[shell], {**os.environ, "TERM": "xterm", "HISTFILE": "/dev/null"})

    def enter(line, number):
        """The prompt shows the number, so an earlier prompt being repainted is not taken for it."""
        start, seen = time.perf_counter(), b""
        os.write(terminal, f"{line}N={number}\n".encode())
        while f"<{number}>".encode() not in seen:
            seen += os.read(terminal, 65536)
        lag = time.perf_counter() - start
        time.sleep(0.02)
        return lag

    enter(f"stty cols 120 rows 24; setopt prompt_subst 2>/dev/null; PS1='<$N> '; {setup}; ", 0)
    lags = [enter("", number) for number in range(1, 201)]
    os.write(terminal, b"exit\n")
    os.waitpid(child, 0)
    os.close(terminal)
    return statistics.median(lags) * 1000


for name in SHELLS:
    bare, ours = median_lag(name, "true"), median_lag(name, f'eval "$(tickline init {name})"')
    print(f"{name} prompt: {bare:.2f} ms bare, {ours:.2f} ms with tickline, {ours - bare:.2f} ms added")
