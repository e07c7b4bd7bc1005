"""A stand-in for Yahoo's batch and chart calls on a free loopback port, which it prints. Every price moves at each request."""

import http.server
import itertools
import json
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
