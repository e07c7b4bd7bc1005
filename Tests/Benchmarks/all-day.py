"""The measurements of `all-day`."""

import asyncio
import os
import sys
from pathlib import Path

from stand import Bar, market, serving

# Whole minutes, since that is the pace of the polls.
SECONDS = int(os.environ.get("CASE_SECONDS", 180))
# Linux writes a change to the device after half a minute, so only then is the rate that of a whole day.
SETTLING_SECONDS = min(35, SECONDS / 1.7)
CASES = {
    "ten": {},
    "50-holdings": {"holdings": 50},
    "200-holdings": {"holdings": 200},
    "2000-cached": {"cached": 2000},
    "2000-holdings": {"holdings": 2000},
    "closed": {},
}


def field(path, key):
    return int(next(line for line in path.read_text().splitlines() if line.startswith(key)).split()[1])


def counters(bar):
    """Running totals."""
    device = os.stat(Path.home()).st_dev
    sectors = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}/stat").read_text().split()[6]
    totals = {"device": int(sectors) * 512, "written": 0, "wakes": 0, "curl": 0}
    totals |= {key: getattr(market, key) for key in ("polls", "connections", "poll_bytes", "stream_bytes")}
    for name, pid in bar.pids.items():
        process = Path(f"/proc/{pid}")
        tasks = list((process / "task").iterdir())
        totals[name] = sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9
        totals["curl"] += sum(map(int, (process / "stat").read_text().split()[15:17])) / os.sysconf("SC_CLK_TCK")
        totals["wakes"] += sum(field(task / "status", "voluntary_ctxt_switches") for task in tasks)
        totals["written"] += field(process / "io", "write_bytes")
    return totals


async def measure(case, version, program):
    market.is_open = case != "closed"

    async def pass_time(seconds):
        await (market.run(10, int(10 * seconds), among=10) if market.is_open else asyncio.sleep(seconds))

    async with Bar(10, program=program, **CASES[case]) as bar:
        os.sync()
        await pass_time(SETTLING_SECONDS)
        before = counters(bar)
        await pass_time(SECONDS)
        rates = {key: (total - before[key]) / SECONDS for key, total in counters(bar).items()}
    shares = {name: round(rates[name] * 100, 3) for name in [*bar.pids, "curl"]}
    print(
        f"{case}, {version}: CPU {sum(shares.values()):.2f}% {shares}; an hour: {rates['polls'] * 3600:.0f} requests, "
        f"{rates['connections'] * 3600:.0f} connections, {rates['poll_bytes'] * 3600e-6:.1f} MB polled and "
        f"{rates['stream_bytes'] * 3600e-6:.1f} streamed; GB a day {rates['device'] * 86_400e-9:.2f} at the device, "
        f"{rates['written'] * 86_400e-9:.2f} by the processes; "
        f"{rates['wakes']:.2f} wake-ups a second", flush=True)


async def main(certificate, key, *cases):
    async with serving(certificate, key):
        for case in cases or CASES:
            await measure(case, "now", "tickline")
            if os.environ["BASELINE"] != "none":
                await measure(case, "0.3.0", os.environ["BASELINE"])


asyncio.run(main(*sys.argv[1:]))
