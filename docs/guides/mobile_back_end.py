"""The server behind a chess app. Standard output stands in for the push service: see mobile-back-end.md."""

import base64
import hmac
import json
import os
import sys
import time
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import skak
from skak import Json

TOLERANCE_SECONDS = 300
LARGEST_BODY = 1 << 20


def start(challenge: str, challenger: str, opponent: str) -> str:
    """However often a challenge is accepted, it makes one game."""
    body = {"white": {"id": challenger}, "black": {"id": opponent}, "colors": "random", "time_control": "3d/move"}
    return str(skak.post("/v1/games", body, key=challenge)["game"]["id"])


def token(game_id: str, user: str) -> str:
    """What a signed-in user's phone needs to play this game, and no other."""
    game = skak.get(f"/v1/games/{game_id}")
    color = {game[color]["id"]: color for color in ("white", "black")}[user]
    return str(skak.get(f"/v1/games/{game_id}/tokens")[color])


def inbox(user: str) -> list[str]:
    return [game["id"] for game in skak.games(player=user, to_move="true")]


def is_genuine(headers: Message, body: bytes) -> bool:
    secret = base64.b64decode(os.environ["WEBHOOK_SECRET"].removeprefix("whsec_"))
    timestamp = headers.get("webhook-timestamp", "")
    if not timestamp.isdecimal() or abs(int(time.time()) - int(timestamp)) > TOLERANCE_SECONDS:
        return False
    signed = f"{headers['webhook-id']}.{timestamp}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(secret, signed, "sha256"))
    return any(hmac.compare_digest(expected, sent) for sent in headers.get("webhook-signature", "").encode().split())


def notify(update: Json) -> None:
    """Tells each player what someone else did. A repeat has the same collapse id, so a phone shows it once."""
    game = update["game"]
    for color in ("white", "black"):
        news = " ".join(event["text"] for event in update["events"] if event["by"] != color)
        if news and (user := game[color]["id"]):
            push = {"to": user, "text": news, "badge": len(inbox(user)), "collapse_id": game["id"]}
            sys.stdout.write(json.dumps(push) + "\n")
            sys.stdout.flush()


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(min(int(self.headers.get("content-length", 0)), LARGEST_BODY))
        if not is_genuine(self.headers, body):
            self.send_error(401)
            return
        delivery = json.loads(body)
        if delivery["type"] == "game.updated":
            notify(delivery["data"])
        # Only now, so that skak tries again if anything above fails.
        self.send_response(204)
        self.end_headers()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["serve", port]:
            ThreadingHTTPServer(("127.0.0.1", int(port)), Webhook).serve_forever()
        case ["start", challenge, challenger, opponent]:
            print(start(challenge, challenger, opponent))
        case ["token", game_id, user]:
            print(token(game_id, user))
        case ["inbox", user]:
            print(json.dumps(inbox(user)))
        case _:
            sys.exit("usage: mobile_back_end.py serve PORT | start CHALLENGE USER USER | token GAME USER | inbox USER")
