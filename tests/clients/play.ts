// Plays with nothing but the generated TypeScript client, and saves each reply as it came for the other clients.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import * as skak from "./typescript-fetch";

const { SKAK_URL, SKAK_KEY = "", REPLIES } = process.env;
let saved = 0;

function save(model: string, json: string) {
  writeFileSync(`${REPLIES}/${saved++}.${model}.json`, json);
}

async function kept<T>(model: string, request: Promise<skak.ApiResponse<T>>): Promise<T> {
  const reply = await request;
  save(model, await reply.raw.clone().text());
  return reply.value();
}

async function refused(request: Promise<unknown>): Promise<skak.Problem> {
  const error = await request.catch((error) => error);
  assert.ok(error instanceof skak.ResponseError);
  const json = await error.response.text();
  save("Problem", json);
  return skak.ProblemFromJSON(JSON.parse(json));
}

const as = (accessToken: string) => new skak.Configuration({ basePath: SKAK_URL, accessToken });
const games = new skak.GamesApi(as(SKAK_KEY));
const reading = new skak.ReadingApi(as(SKAK_KEY));
const include = "moves,legal_moves,opening,details";

async function playToMate() {
  const gameRequest = { white: { id: "U1", name: "Måns" }, timeControl: "10m+5s", tags: { Round: "1" } };
  const { game, tokens } = await kept("CreatedGame", games.createGameRaw({ gameRequest }));
  const { id } = game;
  const [white, black] = [new skak.PlayingApi(as(tokens.white)), new skak.PlayingApi(as(tokens.black))];
  assert.equal(game.status, "active");
  assert.equal((await kept("LegalMoveList", reading.listLegalMovesRaw({ id }))).moves.length, 20);
  assert.equal((await kept("GamePage", games.listGamesRaw({ player: "U1", toMove: true }))).games[0]?.id, id);

  const refusal = await refused(black.makeMove({ id, moveRequest: { move: "e5" } }));
  assert.deepEqual([refusal.code, refusal.game?.ply], ["not_your_turn", 0]);
  const linesRequest = { lines: [["e4", "f5"]] };
  assert.deepEqual(await kept("Lines", black.setConditionalMovesRaw({ id, linesRequest })), linesRequest);

  const play = (player: skak.PlayingApi, move: string, offerDraw = false) =>
    kept("Update", player.makeMoveRaw({ id, include, idempotencyKey: move, moveRequest: { move, offerDraw } }));
  assert.equal((await play(white, "e4")).game.ply, 2);
  assert.equal((await play(white, "exf5", true)).game.offers.draw?.by, "white");
  assert.equal((await kept("ClockReading", reading.getClockRaw({ id })))?.running, "black");
  await play(black, "g5");
  const { game: over } = await play(white, "Qh5");
  assert.deepEqual([over.outcome?.result, over.outcome?.winner, over.outcome?.reason], ["1-0", "white", "checkmate"]);

  assert.equal((await kept("EventList", reading.listEventsRaw({ id }))).events.at(-1)?.type, "finished");
  assert.equal((await kept("MoveList", reading.listMovesRaw({ id }))).moves.length, 5);
  const { game: rematch } = await kept(
    "Rematch",
    new skak.PlayingApi(as(SKAK_KEY)).offerRematchRaw({ id, skakSeat: "arbiter" }),
  );
  assert.deepEqual(rematch.awaiting, ["white", "black"]);

  const body = new Blob([await reading.getPgn({ id })]);
  assert.equal((await kept("Import", games.importGamesRaw({ body }))).games[0]?.game?.fen, over.fen);
}

/** A later release may add any value or field. */
async function meetTheUnknown() {
  const { game } = await games.createGame({ gameRequest: {} });
  const { raw } = await games.getGameRaw({ id: game.id });
  const later = { ...(await raw.json()), status: "under_appeal", claimable: ["sixty_moves"], later_field: 1 };
  save("Game", JSON.stringify(later));
  assert.equal(skak.GameFromJSON(later).status, "under_appeal");
}

playToMate().then(meetTheUnknown);
