"""Uses each guide's example as its guide says to."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from datetime import UTC, datetime
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

BOT = [sys.executable, "docs/guides/chat_bot.py"]
BACK_END = [sys.executable, "docs/guides/mobile_back_end.py"]
POSTAL = ["docs/guides/correspondence.sh"]
PATIENCE = 60


def run(command, stdin="", **variables):
    options = {"input": stdin, "env": os.environ | variables, "text": True, "timeout": PATIENCE}
    return subprocess.run(command, capture_output=True, check=True, **options).stdout.strip()


@contextlib.contextmanager
def running(command, **variables):
    """The lines that a program prints. It is killed at the end, or if it takes too long."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | variables, text=True, **pipes) as process:
        deadline = threading.Timer(PATIENCE, process.kill)
        deadline.start()
        try:
            yield process.stdout
        finally:
            deadline.cancel()
            process.kill()


def call(path, body=None, token=os.environ["SKAK_KEY"]):
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(os.environ["SKAK_URL"] + path, data, {"Authorization": f"Bearer {token}"})) as reply:
        return json.load(reply)


class ChatBot(unittest.TestCase):
    def setUp(self):
        self.channel, self.sent = self.id(), []

    def deliver(self, *messages):
        """To a fresh process, so the bot is restarted between any two deliveries."""
        posts = run([*BOT, "listen"], "".join(json.dumps(message) + "\n" for message in messages))
        return [json.loads(post)["text"] for post in posts.splitlines()]

    def write(self, user, text):
        now = datetime.now(UTC).isoformat()
        self.sent.append(
            {"id": str(len(self.sent)), "channel": self.channel, "user": user, "sent_at": now, "text": text}
        )
        return self.sent[-1]

    def say(self, user, text):
        return self.deliver(self.write(user, text))

    def games(self):
        games = call(f"/v1/games?ref={self.channel}&include=moves")["games"]
        return [[move["san"] for move in game["moves"]] for game in games]

    def test_duplicates_and_late_messages_never_reach_the_rematch(self):
        self.assertEqual(self.say("U1", "play U2") + self.say("U1", "move e4"), [])
        self.assertEqual(len(self.say("U1", "move d4")), 1)
        self.assertEqual(self.say("U2", "move e5"), [])
        # It is now White's turn, and d4 is legal.
        self.assertEqual(self.deliver(*self.sent), [])
        self.assertEqual(self.games(), [["e4", "e5"]])

        self.write("U1", "move Nf3")
        self.assertEqual(self.say("U2", "resign") + self.say("U1", "play U2"), [])
        self.assertEqual(self.deliver(*self.sent), [])
        self.assertEqual(self.say("U1", "play U3"), ["Finish this game first."])
        self.say("U1", "move c4")
        self.assertEqual(self.games(), [["c4"], ["e4", "e5"]])

    def test_what_happens_while_the_bot_is_down_is_posted_with_the_board(self):
        bookmark = Path(self.enterContext(tempfile.TemporaryDirectory())) / "bookmark"
        with running([*BOT, "announce", bookmark]):
            deadline = time.monotonic() + PATIENCE
            while not bookmark.exists():
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.01)
        self.say("U1", "play U2")
        self.say("U1", "move e4")
        with running([*BOT, "announce", bookmark]) as lines:
            self.say("U2", "resign")
            posts = [json.loads(next(lines)) for _ in range(3)]
        self.assertEqual({post["channel"] for post in posts}, {self.channel})
        self.assertIn("e4", posts[1]["text"])
        self.assertIn("resign", posts[2]["text"])
        boards = [urlopen(post["image"]).read() for post in posts[:2]]
        self.assertTrue(all(board.startswith(b"\x89PNG") for board in boards))
        self.assertNotEqual(*boards)


class MobileBackEnd(unittest.TestCase):
    def test_a_move_from_one_phone_is_pushed_to_the_other(self):
        port = os.environ["WEBHOOK_PORT"]
        with running([*BACK_END, "serve", port]) as lines:
            game, again = (run([*BACK_END, "start", "challenge-1", "M1", "M2"]) for _ in range(2))
            self.assertEqual(game, again)
            white, black = (call(f"/v1/games/{game}")[color]["id"] for color in ("white", "black"))
            self.assertEqual([json.loads(run([*BACK_END, "inbox", user])) for user in (white, black)], [[game], []])

            call(f"/v1/games/{game}/moves", {"move": "Nf3"}, run([*BACK_END, "token", game, white]))
            push = next(
                push for push in map(json.loads, lines) if push["collapse_id"] == game and "Nf3" in push["text"]
            )
            self.assertEqual((push["to"], push["badge"]), (black, 1))

            forged = {"webhook-id": "1", "webhook-timestamp": str(int(time.time())), "webhook-signature": "v1,AAAA"}
            with self.assertRaisesRegex(HTTPError, "401"):
                urlopen(Request(f"http://127.0.0.1:{port}/", b"{}", forged))


class Correspondence(unittest.TestCase):
    def test_a_game_is_played_with_a_conditional_move_and_a_holiday(self):
        seats = re.findall(r"(\w+): export GAME=(\S+) TOKEN=(\S+)", run([*POSTAL, "new"]))
        white, black, _ = ({"GAME": game, "TOKEN": token} for _, game, token in seats)
        with running([*POSTAL, "wait", "black"], **black) as lines:
            self.assertIn("f3", run([*POSTAL, "move", "f3"], **white))
            self.assertEqual(next(lines), "Your move, after f3.\n")
        with self.assertRaises(subprocess.CalledProcessError) as refused:
            run([*POSTAL, "move", "e4"], **white)
        self.assertIn("Black", refused.exception.stderr)

        run([*POSTAL, "move", "e5"], **black)
        self.assertIn("g4 Qh4#", run([*POSTAL, "if", "g4 Qh4", "e4 Bc5"], **black))
        run([*POSTAL, "leave/start"], **black)
        self.assertTrue(call(f"/v1/games/{black['GAME']}")["clock"]["black"]["on_leave"])
        self.assertIn("Black wins by checkmate.", run([*POSTAL, "move", "g4"], **white))
        self.assertEqual(run([*POSTAL, "wait", "white"], **white), "Black wins by checkmate.")
        self.assertIn('[Result "0-1"]', run([*POSTAL, "pgn"], **white))
        self.assertGreaterEqual(len(run([*POSTAL, "board"], **white).splitlines()), 8)


unittest.main()
