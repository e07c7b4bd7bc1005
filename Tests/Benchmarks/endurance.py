"""The measurements of `endurance`, which sets up the home and the gateway."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

CONFIG = Path.home() / ".config/tickline"


def tickline(*arguments, **options):
    return subprocess.Popen(["tickline", *arguments], text=True, bufsize=1, **options)


def usage(pid):
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return f"{status['RssAnon'].strip()} of heap, {len(os.listdir(f'/proc/{pid}/fd'))} descriptors"


def cpu_seconds(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def idle_stream():
    with tickline("--follow", "--for", "waybar", stdout=subprocess.PIPE) as stream:
        time.sleep(2)
        before = cpu_seconds(stream.pid)
        time.sleep(30)
        print(f"idle stream: {(cpu_seconds(stream.pid) - before) / 30:.3%} of a core")


def busy_stream():
    with tickline("feed", stdin=subprocess.PIPE) as feed:
        with tickline("--follow", "--for", "waybar", "--symbols", "@x,S1,S2", "--format", "{name} {price}",
                      stdout=subprocess.PIPE) as stream:
            delays = []
            for update in range(1, 10_001):
                start = time.perf_counter()
                print(json.dumps({"symbol": "@x", "price": update, "name": f"n{update}n"}), file=feed.stdin)
                while f"n{update}n" not in stream.stdout.readline():
                    pass
                delays.append(time.perf_counter() - start)
                if update in (100, 5_000, 10_000):
                    print(f"stream after {update} updates: {usage(stream.pid)}")
            print(f"feed to frame: median {statistics.median(delays) * 1000:.0f} ms, most {max(delays) * 1000:.0f} ms")


def busy_refresher():
    """200 symbols a second, in ten requests: 10,000 updated prices in each 50 rounds."""
    (CONFIG / "config.jsonc").write_text('{"interval": 1}')
    (CONFIG / "favorites").write_text("".join(f"S{number}\n" for number in range(200)))
    tickline(stdout=subprocess.DEVNULL).wait()
    time.sleep(1)
    checks = json.loads(tickline("doctor", "--json", stdout=subprocess.PIPE).communicate()[0])["checks"]
    pid = next(check["result"] for check in checks if check["subject"] == "refresher").split()[-1]
    rounds = set()
    while len(rounds) < 105:
        lines = (Path.home() / ".cache/tickline/quotes.jsonl").read_text().splitlines()
        checked = next(json.loads(line)["checked"] for line in lines if line.startswith('{"symbol":"S199"'))
        if checked not in rounds:
            rounds.add(checked)
            if len(rounds) in (5, 55, 105):
                print(f"refresher after {len(rounds) * 200} updates: {usage(pid)}")
        time.sleep(0.1)


idle_stream()
busy_stream()
busy_refresher()
