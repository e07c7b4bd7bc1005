"""The measurements of `streaming`."""

import asyncio
import statistics
import sys

from stand import Bar, market, serving


async def latency():
    async with Bar(10, rolls=False) as bar:
        delays = []
        for _ in range(30):
            await asyncio.sleep(3.2)
            delays.append(await bar.delay_of_a_tick())
        print(f"socket to frame: median {statistics.median(delays):.1f} ms, most {max(delays):.1f} ms")


async def load():
    async with Bar(10) as bar:
        await market.run(10, 30)
        await bar.report_load(10, 60)


async def polls():
    async with Bar(10):
        await asyncio.sleep(5)
        for name, wait in ("silent", lambda: asyncio.sleep(120)), ("ticking", lambda: market.run(10, 1200)):
            before = market.polls
            await wait()
            print(f"polls in two minutes, {name}: {market.polls - before}")


async def flood():
    """An hour of ten symbols is 36,000 ticks."""
    async with Bar(100) as bar:
        for _ in range(3):
            await bar.report_load(1000, 36)
            await asyncio.sleep(6.5)
            print(f"  a tick 6.5 s later showed after {await bar.delay_of_a_tick():.0f} ms; heap in kB {bar.kilobytes('RssAnon')}")


async def main(certificate, key, *parts):
    async with serving(certificate, key):
        for part in latency, load, polls, flood:
            if not parts or part.__name__ in parts:
                await part()


asyncio.run(main(*sys.argv[1:]))
