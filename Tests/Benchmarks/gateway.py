"""A stand-in for Yahoo's batch and chart calls on a free loopback port, which it prints. Every price moves at each request."""

import http.server
import itertools
import json
import random
import struct
import time
import urllib.parse

ticks = itertools.count()


def row(symbol, tick):
    now = int(time.time())
    meta = {
        "symbol": symbol,
        "longName": f"{symbol} Holdings Inc.",
        "currency": "USD",
        "instrumentType": "EQUITY",
        "regularMarketPrice": round(336.64 + tick % 50 / 100, 2),
        "regularMarketTime": now,
        "previousClose": 340.42,
        "regularMarketDayLow": 334.85,
        "regularMarketDayHigh": 341.07,
        "priceHint": 2,
        "range": "1d",
        "currentTradingPeriod": {"regular": {"start": now - 7200, "end": now + 7200}},
    }
    bars = range(24)
    closes = {"quote": [{"close": [335 + bar % 7 for bar in bars]}]}
    chart = {"meta": meta, "timestamp": [now - 7200 + 300 * bar for bar in bars], "indicators": closes}
    return {"symbol": symbol, "response": [chart]}


def full_row(symbol):
    """As large as Yahoo's at the end of a session, about 3 kB: 78 bars of single-precision prices, and every key."""
    full = row(symbol, 0)
    chart = full["response"][0]
    now, prices = chart["meta"]["regularMarketTime"], random.Random(symbol)
    period = {"timezone": "EDT", "start": now - 7200, "end": now + 7200, "gmtoffset": -14400}
    chart["meta"] |= {
        "exchangeName": "NMS", "fullExchangeName": "NasdaqGS", "firstTradeDate": 345479400, "gmtoffset": -14400,
        "hasPrePostMarketData": True, "timezone": "EDT", "exchangeTimezoneName": "America/New_York", "scale": 3,
        "fiftyTwoWeekHigh": 360.1, "fiftyTwoWeekLow": 221.5, "regularMarketVolume": prices.randrange(10**8),
        "shortName": f"{symbol} Holdings", "chartPreviousClose": 340.42, "dataGranularity": "5m",
        "currentTradingPeriod": {"pre": period, "regular": period, "post": period}, "tradingPeriods": [[period]],
        "validRanges": ["1d", "5d", "1mo", "3mo", "6mo", "1y", "2y", "5y", "10y", "ytd", "max"],
    }
    chart["timestamp"] = [now // 300 * 300 - 300 * bar for bar in reversed(range(78))]
    closes = [struct.unpack("f", struct.pack("f", round(prices.uniform(335, 341), 2)))[0] for _ in range(78)]
    chart["indicators"] = {"quote": [{"close": closes}]}
    return full


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        address = urllib.parse.urlparse(self.path)
        tick = next(ticks)
        if "/chart/" in address.path:
            reply = {"chart": {"result": row(urllib.parse.unquote(address.path.split("/")[-1]), tick)["response"]}}
        else:
            symbols = urllib.parse.parse_qs(address.query)["symbols"][0].split(",")
            reply = {"spark": {"result": [row(symbol, tick) for symbol in symbols]}}
        body = json.dumps(reply).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
