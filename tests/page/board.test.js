// Making moves, and looking back at them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./patience.js";
import { startService } from "./service.js";
import { DEVICES, visit } from "./visitor.js";

const service = await startService();

for (const device of Object.keys(DEVICES)) {
  test(`a promotion is chosen or called off, on a ${device}`, async (t) => {
    const game = await service.create({ fen: "8/1P5k/8/8/8/8/P7/4K3 w - - 0 40" });
    const white = await visit(t, device, game.link("white"));
    await white.drag("b7b8");
    await white.page.getByRole("dialog").waitFor();
    await white.inspect("promotion");
    await white.answer("Cancel");
    await white.seesPiece("b7", "white-pawn");

    await white.pointAt("b7b8");
    await white.answer("Knight");
    await white.seesMoves("b8=N");
    await white.sees("#moves .number", "40.");
  });

  test(`a premove is shown, cancelled, kept over a reload and played, on a ${device}`, async (t) => {
    const game = await service.create({ time_control: "10+0" });
    await game.play("e4");
    const white = await visit(t, device, game.link("white"));
    await white.pointAt("g1f3");
    await white.seesMarked("premove", "g1", "f3");
    await white.inspect("premove");
    await white.press("Cancel premove");
    await white.seesMarked("premove");

    await white.drag("e4d5");
    await white.sees("#choices", /Your premove is e4 to d5/);
    await white.page.reload();
    await white.seesMarked("premove", "e4", "d5");
    await game.play("d5");
    await white.seesMoves("e4 d5 exd5");
    await white.seesMarked("premove");
  });

  test(`a refusal shows its detail and keeps what was typed, on a ${device}`, async (t) => {
    const game = await service.create();
    const white = await visit(t, device, game.link("white"));
    white.expectFailedRequests("422");
    const refused = white.page.waitForResponse(/\/moves\?/);
    await white.type("Nf4");
    await white.sees("#refusal", (await (await refused).json()).detail);
    assert.equal(await white.page.locator("#typed").inputValue(), "Nf4");
    await white.inspect("refusal");

    await white.type("nf3");
    await white.seesMoves("Nf3");
    await white.sees("#refusal", "");
  });

  test(`the moves are stepped through while the game goes on, on a ${device}`, async (t) => {
    const game = await service.create();
    await game.play("e4 a6 e5 d5");
    await game.act("white", "moves", { move: "exd6", note: "En passant. It is a real move, look it up!" });
    const spectator = await visit(t, device, game.link());
    await spectator.seesPiece("d5", "");
    await spectator.press("Previous move");
    await spectator.seesPiece("d5", "black-pawn");
    await game.play("Qxd6");
    await spectator.seesMoves("e4 a6 e5 d5 exd6 Qxd6");
    await spectator.seesMarked("last", "d7", "d5");
    await spectator.inspect("looking-back");

    await spectator.press("Move 1, White: e4");
    await spectator.seesMarked("last", "e2", "e4");
    await spectator.page.keyboard.press("ArrowLeft");
    await spectator.seesPiece("e2", "white-pawn");
    await spectator.press("Back to the game");
    await spectator.seesPiece("d6", "black-queen");

    await spectator.press("Flip the board");
    assert.equal(await spectator.page.locator(".square").first().getAttribute("data-square"), "h1");
    await spectator.sees("#bottom .name", "Sort");
  });
}

test("in Chess960 the king castles by going to its rook, and steps where it could do either", async (t) => {
  const fen = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w AHah - 0 1";
  const game = await service.create({ variant: "chess960", fen });
  const white = await visit(t, "desktop", game.link("white"));
  const black = await visit(t, "phone", game.link("black"));
  await white.select("b1");
  await white.seesMarked("target", "a1", "c1", "g1", "h1");
  await white.point(white.square("a1"));
  await black.seesMoves("O-O-O");
  await black.seesPiece("c1", "white-king");
  await black.seesPiece("d1", "white-rook");
  await black.drag("b8c8");
  await white.seesMoves("O-O-O Kc8");
});

test("a move is made with the keyboard alone, and its squares are described", async (t) => {
  const game = await service.create();
  const white = await visit(t, "desktop", game.link("white"));
  await white.awaitTurn();
  for (const key of ["Tab", "Tab", "ArrowLeft", "Enter", "ArrowUp", "ArrowUp"]) {
    await white.page.keyboard.press(key);
  }
  assert.equal(await white.page.locator(":focus").getAttribute("aria-label"), "d4, empty, can move here");
  assert.equal(await white.square("d2").getAttribute("aria-label"), "d2, white pawn, selected");
  await white.page.keyboard.press("Space");
  await white.sees("#announcements", "White plays d4.");
});

test("a piece that is dropped where it can't go returns", async (t) => {
  const game = await service.create();
  const white = await visit(t, "desktop", game.link("white"));
  await white.drag("e2e5");
  await white.seesMarked("selected");
  await white.drag("e2e4");
  await white.seesMoves("e4");
});

test("a premove asks for its promotion, and leaves lines that were set elsewhere", async (t) => {
  const game = await service.create({ fen: "8/1P5k/8/8/8/8/P7/4K3 b - - 0 40" });
  await game.call("PUT", "/conditional-moves", "white", { lines: [["Kh8", "a4"]] });
  const white = await visit(t, "desktop", game.link("white"));
  await white.pointAt("b7b8");
  await white.answer("Rook");
  await white.sees("#choices", /Your premove is b7 to b8/);
  const { lines } = await game.call("GET", "/conditional-moves", "white");
  assert.deepEqual(lines, [
    ["Kh8", "a4"],
    ["*", "b7b8r"],
  ]);
});

test("a premove that the opponent's move overtakes is played as a move", async (t) => {
  const game = await service.create();
  const black = await visit(t, "desktop", game.link("black"));
  black.expectFailedRequests("409");
  await black.holdNews();
  await game.play("e4");
  await black.pointAt("c7c5");
  await eventually(() => game.sans(), "e4 c5");
  await black.sees("#refusal", "");
});

test("a move whose reply is lost is made once", async (t) => {
  const game = await service.create();
  const white = await visit(t, "desktop", game.link("white"));
  white.expectFailedRequests("net::ERR_");
  const loseReply = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await white.page.route(/moves\?/, loseReply, { times: 1 });
  const replay = white.page.waitForResponse(/moves\?/);
  await white.pointAt("e2e4");
  assert.equal((await replay).headers()["idempotent-replayed"], "true");
  await white.seesMoves("e4");
  await white.sees("#refusal", "");
});

test("clocks tick from the service's time on a device whose own is wrong, and stand during a delay", async (t) => {
  const game = await service.create({ time_control: "50m", black_time_control: "5m delay 5m", clock_start: "now" });
  const prepare = ({ page }) =>
    page.addInitScript(() => {
      const now = Date.now;
      Date.now = () => now() + 3_600_000;
    });
  const spectator = await visit(t, "desktop", game.link(), { prepare });
  await spectator.sees("#bottom .clock", /^49:/);
  const reading = await spectator.text("#bottom .clock");
  await eventually(async () => (await spectator.text("#bottom .clock")) < reading, true);
  await game.play("e4");
  await spectator.sees("#top .clock.running", "5:00");
});
