"""All the client that the examples need. SKAK_URL and SKAK_KEY say where skak is and who calls."""

import json
import os
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

Json = dict[str, Any]

URL = os.environ.get("SKAK_URL", "http://localhost:8080")
AUTHORIZATION = {"Authorization": f"Bearer {os.environ['SKAK_KEY']}"}
ATTEMPTS = 6


class Refused(Exception):
    """A 4xx: the request was not carried out."""

    def __init__(self, reply: HTTPError) -> None:
        problem = json.load(reply)
        super().__init__(problem["detail"])
        self.code: str = problem["code"]
        self.replayed = "Idempotent-Replayed" in reply.headers


def send(request: Request) -> Json:
    """Repeats the request while its outcome is unknown."""
    for attempt in range(ATTEMPTS):
        try:
            with urlopen(request, timeout=30) as reply:
                return dict(json.load(reply))
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500:
                raise Refused(error) from None
            time.sleep(2**attempt / 4)
    raise ConnectionError("skak is unavailable")


def get(path: str, **query: str) -> Json:
    return send(Request(f"{URL}{path}?{urlencode(query)}", headers=AUTHORIZATION))


def post(path: str, body: Json, key: str, headers: dict[str, str] | None = None) -> Json:
    """The key is what makes repeating safe."""
    headers = AUTHORIZATION | {"Idempotency-Key": key} | (headers or {})
    return send(Request(URL + path, json.dumps(body).encode(), headers))


def games(**filters: str) -> Iterator[Json]:
    """Newest first."""
    while True:
        page = get("/v1/games", **filters)
        yield from page["games"]
        if page["next_cursor"] is None:
            return
        filters["cursor"] = page["next_cursor"]


def feed(cursor: str) -> Iterator[tuple[str, Json | None]]:
    """Each cursor with the Update that it follows, for ever. A connection's first cursor follows none."""
    while True:
        request = Request(f"{URL}/v1/feed", headers=AUTHORIZATION | {"Last-Event-ID": cursor})
        try:
            # Heartbeats come every 15 seconds, so a longer silence is a dead connection.
            with urlopen(request, timeout=45) as stream:
                event: dict[bytes, bytes] = {}
                for line in stream:
                    name, _, value = line.rstrip().partition(b": ")
                    event[name] = value
                    if line == b"\n":
                        if b"id" in event:
                            cursor = event[b"id"].decode()
                            yield cursor, json.loads(event[b"data"]) if event.get(b"event") == b"update" else None
                        event = {}
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code < 500:
                raise Refused(error) from None
        time.sleep(1)
