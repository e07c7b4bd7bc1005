"""A stand-in for Yahoo's polls and its streamer, and a waybar stream that is fed by it."""

import asyncio
import base64
import contextlib
import gzip
import json
import os
import random
import re
import ssl
import struct
import subprocess
import tempfile
import time
import urllib.parse
from pathlib import Path

from websockets.asyncio.server import serve

from gateway import full_row


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


class Market:
    def __init__(self):
        self.prices, self.client, self.subscribed = {}, None, []
        self.polls = self.connections = self.poll_bytes = self.stream_bytes = 0
        self.is_open = True

    def reply(self, target):
        address = urllib.parse.urlparse(target)
        if "/chart/" in address.path:
            return {"chart": {"result": self.row(address.path.split("/")[-1])["response"]}}
        self.polls += 1
        symbols = urllib.parse.parse_qs(address.query)["symbols"][0].split(",")
        return {"spark": {"result": [self.row(symbol) for symbol in symbols], "error": None}}

    def row(self, symbol):
        row = full_row(symbol)
        meta = row["response"][0]["meta"]
        meta["regularMarketPrice"] = self.prices.get(symbol, meta["regularMarketPrice"])
        meta["regularMarketTime"] -= 2 if self.is_open else 4 * 3600
        if not self.is_open:
            close = meta["regularMarketTime"]
            meta["currentTradingPeriod"] = {"regular": {"start": close - 6 * 3600, "end": close}}
        return row

    async def hold(self, client):
        self.client, self.subscribed = client, []
        try:
            async for message in client:
                self.subscribed += json.loads(message).get("subscribe", [])
        except Exception:
            self.subscribed = []

    async def tick(self, symbol):
        price = self.prices[symbol] = round(self.prices.get(symbol, 336.64) + random.choice([-7, -3, -1, 1, 3, 7]) / 100, 2)
        name = bytes([0x0A, len(symbol)]) + symbol.encode()
        data = name + b"\x15" + struct.pack("<f", price) + b"\x18" + varint(int(time.time()) * 2000) + b"\x30\x08\x38\x01"
        await self.client.send(json.dumps({"type": "pricing", "message": base64.b64encode(data).decode()}))
        return price

    async def run(self, rate, count, among=None):
        """Ticks the first `among` symbols, or all, in turn and evenly spaced."""
        start = time.monotonic()
        for number in range(count):
            await asyncio.sleep(max(0, start + number / rate - time.monotonic()))
            await self.tick(self.subscribed[number % (among or len(self.subscribed))])


class Bar:
    """A waybar stream of so many favorites, with the refresher and its TLS child."""

    def __init__(self, count, rolls=True, program="tickline", holdings=0, cached=0):
        """`holdings` are shown as a total. `cached` is how many other symbols were fed long ago."""
        self.count, self.rolls, self.program, self.holdings, self.cached = count, rolls, program, holdings, cached
        self.frame, self.frames, self.changed = "", 0, asyncio.Event()

    async def __aenter__(self):
        await asyncio.to_thread(self.furnish)
        self.process = await asyncio.create_subprocess_exec(
            self.program, "--follow", "--for", "waybar", stdout=subprocess.PIPE, limit=1 << 20)
        self.reader = asyncio.create_task(self.read())
        while not children(self.process.pid) or "pending" in self.frame or not self.frame or (market.is_open and len(market.subscribed) < self.count):
            await asyncio.sleep(0.1)
        refresher = children(self.process.pid)[0]
        self.pids = {"bar": self.process.pid, "refresher": refresher}
        if market.is_open:
            self.pids["openssl"] = max(children(refresher), key=is_tls)
        return self

    def furnish(self):
        os.environ["HOME"] = tempfile.mkdtemp(prefix="home-", dir=os.environ["WORK"])
        folder = Path.home() / ".config/tickline"
        folder.mkdir(parents=True)
        favorites = [f"S{number}" for number in range(self.count)] + ["@holdings"] * bool(self.holdings)
        (folder / "favorites").write_text("\n".join(favorites))
        (folder / "holdings").write_text("".join(f"S{number} 10 @ 150.25 2024-03-01\n" for number in range(self.holdings)))
        (folder / "config.jsonc").write_text("{}" if self.rolls else '{"rollSeconds": 0}')
        rows = [{"symbol": f"OLD{number}", "price": 1.5, "name": "N" * 180} for number in range(self.cached)]
        if self.holdings:
            # This also checks each holding for splits, which is then done for the day.
            subprocess.run([self.program, "refresh"], stdout=subprocess.DEVNULL, check=True)
        subprocess.run([self.program, "feed"], input=json.dumps(rows).encode() if rows else b"", check=True)

    async def __aexit__(self, *_):
        self.process.terminate()
        await self.process.wait()
        subprocess.run([self.program, "refresh", "--stop"], stdout=subprocess.DEVNULL, check=True)
        await asyncio.sleep(1)
        market.subscribed = []

    async def read(self):
        async for line in self.process.stdout:
            self.frame, self.frames = line.decode(), self.frames + 1
            self.changed.set()

    async def delay_of_a_tick(self):
        """To the first frame whose text has the price, which a roll puts off by its length."""
        start = time.perf_counter()
        price = await market.tick("S0")
        while f"${price:.2f}" not in re.sub("<[^>]*>", "", json.loads(self.frame)["text"]):
            self.changed.clear()
            await self.changed.wait()
        return (time.perf_counter() - start) * 1000

    def cpu_seconds(self):
        """With the curl that each has waited for."""
        fields = {name: Path(f"/proc/{pid}/stat").read_text().split()[13:17] for name, pid in self.pids.items()}
        return {name: sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") for name, ticks in fields.items()}

    def kilobytes(self, key):
        lines = {name: Path(f"/proc/{pid}/status").read_text().splitlines() for name, pid in self.pids.items()}
        return {name: int(next(line for line in status if line.startswith(key)).split()[1]) for name, status in lines.items()}

    async def report_load(self, rate, seconds):
        before, frames = self.cpu_seconds(), self.frames
        await market.run(rate, rate * seconds)
        shares = {name: round((used - before[name]) / seconds * 100, 2) for name, used in self.cpu_seconds().items()}
        memory = self.kilobytes("VmRSS")
        print(f"{rate} ticks a second: {sum(shares.values()):.2f}% of a core {shares}; "
              f"{(self.frames - frames) / seconds:.1f} frames a second; {sum(memory.values()) / 1000:.1f} MB {memory}")


def children(pid):
    return [int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]


def is_tls(pid):
    return "s_client" in Path(f"/proc/{pid}/cmdline").read_text()


async def copy(reader, writer, count=lambda size: None):
    with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(writer):
        while data := await reader.read(1 << 16):
            count(len(data))
            writer.write(data)


def port_of(server):
    return server.sockets[0].getsockname()[1]


@contextlib.asynccontextmanager
async def serving(certificate, key):
    """One address for polls and the stream. A relay before it counts the bytes as they are on the wire."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    streaming_ports = set()

    async def answer(reader, writer):
        polls = 0
        with contextlib.suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError), contextlib.closing(writer):
            while b"streamer" not in (head := await reader.readuntil(b"\r\n\r\n")):
                polls += b"/spark" in head
                market.connections += polls == 1
                body = gzip.compress(json.dumps(market.reply(head.split()[1].decode()), separators=",:").encode(), 6)
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: %d\r\n\r\n" % len(body) + body)
            streaming_ports.add(writer.get_extra_info("peername")[1])
            from_streamer, to_streamer = await asyncio.open_connection("127.0.0.1", port_of(streamer))
            to_streamer.write(head)
            await asyncio.gather(copy(reader, to_streamer), copy(from_streamer, writer))

    async def relay(reader, writer):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port_of(server))

        def count(size):
            if to_server.get_extra_info("sockname")[1] in streaming_ports:
                market.stream_bytes += size
            else:
                market.poll_bytes += size

        await asyncio.gather(copy(reader, to_server, count), copy(from_server, writer, count))

    async with serve(market.hold, "127.0.0.1", 0) as streamer:
        server = await asyncio.start_server(answer, "127.0.0.1", 0, ssl=context)
        front = await asyncio.start_server(relay, "127.0.0.1", 0)
        os.environ["TICKLINE_GATEWAY"] = f"https://localhost:{port_of(front)}"
        yield


market = Market()
