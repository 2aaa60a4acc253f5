"""Plays a game with nothing but the generated client."""

import importlib
import os
import pkgutil

import skak_client
from skak_client import AuthenticatedClient, Client
from skak_client.api.games import create_game, get_game, import_games, list_games
from skak_client.api.playing import make_move, resign
from skak_client.api.reading import get_board_png, get_pgn, list_legal_moves
from skak_client.models import GameRequest, MoveRequest, Outcome, PlayerRequest, Problem

for module in pkgutil.walk_packages(skak_client.__path__, "skak_client."):
    importlib.import_module(module.name)

url = os.environ["SKAK_URL"]
anyone, tenant = Client(url), AuthenticatedClient(url, token=os.environ["SKAK_KEY"])

created = create_game.sync(client=tenant, body=GameRequest(white=PlayerRequest(id="U1"), time_control="10m+5s"))
game = created.game
white, black = (AuthenticatedClient(url, token=token) for token in (created.tokens.white, created.tokens.black))
assert len(list_legal_moves.sync(game.id, client=anyone).moves) == 20
assert [waiting.id for waiting in list_games.sync(client=tenant, player="U1", to_move=True).games] == [game.id]

refusal = make_move.sync(game.id, client=black, body=MoveRequest(move="e5"))
assert isinstance(refusal, Problem) and refusal.code == "not_your_turn" and refusal.game.ply == 0

for ply, (player, move) in enumerate([(white, "f3"), (black, "e5"), (white, "g4"), (black, "Qh4")]):
    body = MoveRequest(move=move, expected_ply=ply)
    update = make_move.sync(game.id, client=player, body=body, idempotency_key=move)
assert [event.type_ for event in update.events] == ["moved", "finished"]

outcome = get_game.sync(game.id, client=anyone).outcome
assert (outcome.result, outcome.reason) == ("0-1", "checkmate")
# An open enumeration takes a value that a later release adds.
assert Outcome.from_dict(outcome.to_dict() | {"reason": "meteor"}).reason == "meteor"
assert resign.sync(game.id, client=white).code == "game_finished"

assert get_board_png.sync(game.id, client=anyone).payload.read(4) == b"\x89PNG"
pgn = get_pgn.sync(game.id, client=anyone)
assert import_games.sync(client=tenant, body=pgn).games[0].game.fen == update.game.fen
