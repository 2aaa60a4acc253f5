// No move, action or result that the player didn't mean.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, withResolvers } from "./patience.js";
import { startService } from "./service.js";
import { visit } from "./visitor.js";

const service = await startService();

async function seat(t, color, settings, moves) {
  const game = await service.create({ time_control: "10+0", ...settings });
  if (moves) {
    await game.play(moves);
  }
  const visitor = await visit(t, "phone", game.link(color));
  await visitor.sees("#bottom .tag", /^you/);
  return [visitor, game];
}

const outcome = async (game) => (await game.call("GET", "")).outcome;
const lines = async (game, color) => (await game.call("GET", "/conditional-moves", color)).lines;

test("one who starts a game as Black and leaves doesn't lose it on time", async (t) => {
  const host = await visit(t, "phone", `${service.url}/play`);
  await host.page.getByRole("radio", { name: "Other" }).check();
  await host.page.getByLabel("Time control").fill("2s");
  await host.page.getByRole("radio", { name: "Black" }).check();
  await host.press("Start the game");
  const invitation = await host.value("#friend-link");
  await host.page.close();

  const friend = await visit(t, "phone", invitation);
  await friend.press("Join the game");
  await friend.pointAt("e2e4");
  await friend.sees("#headline", "The game is aborted: a first move was not made in time.");
  assert.equal((await outcome(service.gameAt(invitation))).result, "*");
});

test("one who offers a rematch and leaves doesn't lose it on time, and finds it in their list", async (t) => {
  const [white, game] = await seat(t, "white", { time_control: "2s", rules: { rematch: true } });
  await game.act("white", "resign");
  await white.press("Offer rematch");
  await white.seesChoices("Go to rematch");
  await white.page.goto(`${service.url}/play`);
  await white.sees("#game-list", /Waiting for your opponent/);

  const black = await visit(t, "phone", game.link("black"));
  await black.sees("#offers", /rematch/);
  await black.page.goto(`${service.url}/play`);
  await black.point(black.page.getByRole("link", { name: "You are offered a rematch." }));
  await black.press("Accept rematch");
  await black.awaitTurn();
  await black.pointAt("e2e4");
  await black.sees("#headline", "The game is aborted: a first move was not made in time.");
});

test("a move that is taken back while the reader looks behind it leaves the live board", async (t) => {
  const [white, game] = await seat(t, "white", { rules: { takebacks: true } }, "e4 e5 Ke2");
  const spectator = await visit(t, "phone", game.link());
  for (const visitor of [white, spectator]) {
    await visitor.press("Previous move");
    await visitor.sees("#headline", "After 1… e5");
  }
  await game.act("white", "takeback/offer");
  await game.act("black", "takeback/accept");
  await spectator.sees("#headline", "White to move");
  await white.awaitTurn();
  await white.pointAt("g1f3");
  for (const visitor of [white, spectator]) {
    await visitor.seesPiece("f3", "white-knight");
    await visitor.sees("#headline", "Black to move");
  }
});

test("a premove that is made offline shows, and is played unless it was cancelled", async (t) => {
  const [white, game] = await seat(t, "white", {}, "e4");
  await white.goOffline();
  await white.pointAt("g1f3");
  await white.seesMarked("premove", "g1", "f3");
  await white.sees("#choices", /Sending your premove/);
  await white.point(white.square("a5"));
  await white.seesMarked("premove");
  await white.goOnline();
  assert.deepEqual(await lines(game, "white"), []);

  await white.goOffline();
  await white.pointAt("g1f3");
  await white.point(white.square("a5"));
  await game.play("e5");
  await white.goOnline();
  await white.pointAt("d2d4");
  await white.seesMoves("e4 e5 d4");

  await white.goOffline();
  await white.pointAt("c2c3");
  await game.play("exd4");
  white.expectFailedRequests("409");
  await white.goOnline();
  await white.seesMoves("e4 e5 d4 exd4 c3");
});

test("a premove that skak holds isn't called cancelled before skak has heard", async (t) => {
  const [white, game] = await seat(t, "white", {}, "e4");
  await white.pointAt("g1f3");
  await white.sees("#choices", /Your premove is g1 to f3/);
  await white.goOffline();
  await white.press("Cancel premove");
  await white.sees("#choices", /it may still be played/);
  await white.goOnline();
  await eventually(() => lines(game, "white"), []);
});

test("a premove that outlasts a pause shows again", async (t) => {
  const [white, game] = await seat(t, "white", {}, "e4");
  await white.pointAt("g1f3");
  await white.sees("#choices", /Your premove is g1 to f3/);
  await game.act("arbiter", "rulings", { type: "pause" });
  await white.seesMarked("premove");
  await game.act("arbiter", "rulings", { type: "resume" });
  await white.seesMarked("premove", "g1", "f3");
});

test("while waiting, a tap on another own piece selects it, and no piece premoves where it can never go", async (t) => {
  const [white, game] = await seat(t, "white", {}, "e4");
  await white.pointAt("g1e2");
  await white.sees("#choices", /Your premove is g1 to e2/);
  await white.pointAt("d1d2");
  await white.seesMarked("selected", "d2");
  await white.seesMarked("target", "c3", "d3", "d4", "e3");
  await white.point(white.square("d5"));
  await white.seesMarked("selected");
  await white.drag("b1b3");
  await white.type("f1f3");
  await white.sees("#refusal", "You have no piece that could go from f1 to f3.");
  await white.seesMarked("premove");
  await eventually(() => lines(game, "white"), []);

  // A recapture is dragged onto the piece that is to be taken.
  await white.drag("d1d2");
  await eventually(() => lines(game, "white"), [["*", "d1d2"]]);
});

test("a promotion that is chosen just after the opponent's move is played, if it can be", async (t) => {
  const fen = "2r4k/1P6/8/8/8/8/P7/4K3 b - - 0 40";
  const [white, game] = await seat(t, "white", { fen });
  await white.pointAt("b7c8");
  await white.seesDialog("Promote to");
  await game.play("Kg7");
  await white.awaitTurn();
  await white.answer("Rook");
  await white.seesMoves("Kg7 bxc8=R");

  const [other, otherGame] = await seat(t, "white", { fen });
  await other.pointAt("b7c8");
  await other.seesDialog("Promote to");
  await otherGame.play("Rc2");
  await other.seesDialog();
});

test("a third repetition can be claimed although a premove would answer it", async (t) => {
  const [black, game] = await seat(t, "black", {}, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
  await game.call("PUT", "/conditional-moves", "white", { lines: [["*", "e2e4"]] });
  await black.pointAt("f6g8");
  await black.seesDialog("Claim a draw with Ng8?");
  await black.inspect("claiming");
  await black.answer("Cancel");
  await black.type("Ng8");
  await black.answer("Claim draw");
  await black.sees("#headline", /threefold repetition/);

  const [white] = await seat(t, "white", { fen: "7k/8/8/8/8/8/R7/4K3 w - - 99 80" });
  await white.drag("a2a3");
  await white.sees("dialog p", /fifty-move rule/);
  await white.answer("Move and play on");
  await white.seesMoves("Ra3");
  await white.sees("#offers", /You can claim a draw by the fifty-move rule/);
});

test("a tap that slips is one tap", async (t) => {
  const [white, game] = await seat(t, "white", {});
  for (const [pixels, move, reply] of [
    [6, "a2a3", "a6"],
    [10, "b2b3", "b6"],
    [14, "c2c3", "c6"],
  ]) {
    await white.awaitTurn();
    for (const square of [move.slice(0, 2), move.slice(2)]) {
      // Near the square's edge, so that the finger ends on its neighbour.
      const { x, y, width } = await white.square(square).boundingBox();
      await white.touch({ x: x + width - 3, y: y + 20 }, { x: x + width - 3 + pixels, y: y + 20 });
    }
    await white.sees("#headline", "Black to move");
    await eventually(async () => (await game.call("GET", "")).turn, "black");
    await game.play(reply);
  }
  assert.equal(await game.sans(), "a3 a6 b3 b6 c3 c6");

  const mouse = await visit(t, "desktop", game.link("white"));
  await mouse.awaitTurn();
  for (const square of ["d2", "d4"]) {
    const { x, y } = await mouse.centre(mouse.square(square));
    await mouse.page.mouse.move(x, y);
    await mouse.page.mouse.down();
    await mouse.page.mouse.move(x + 9, y);
    await mouse.page.mouse.up();
  }
  await mouse.seesMoves("a3 a6 b3 b6 c3 c6 d4");
});

test("the second tap of a double tap presses nothing that has come under the finger", async (t) => {
  const [black, game] = await seat(t, "black", { rules: { takebacks: true } }, "e4 e5 Ke2");
  await game.act("white", "takeback/offer");
  const accept = black.page.getByRole("button", { name: "Accept takeback" });
  await accept.tap({ trial: true });

  // The page's timers stand still, so the second tap is as quick as a person's on any machine.
  await black.page.clock.install();
  await black.page.clock.pauseAt(Date.now() + 1000);
  await black.touch(await black.centre(accept));
  await black.seesMoves("e4 e5");
  const resign = black.page.getByRole("button", { name: "Resign" });
  await black.touch(await black.centre(resign));
  await black.page.clock.runFor(600);
  await black.seesDialog();

  await black.touch(await black.centre(resign));
  await black.seesDialog("Resign the game?");
});

test("Enter twice joins once", async (t) => {
  const [black] = await seat(t, "black", { invite: "black" });
  const joins = [];
  black.page.on("request", (request) => request.method() === "POST" && joins.push(request));
  await black.page.getByLabel("Your name").fill("Gæst");
  for (let press = 0; press < 8; press++) {
    await black.page.keyboard.press("Enter");
  }
  await black.sees("#headline", "White to move");
  await black.sees("#refusal", "");
  assert.equal(joins.length, 1);
});

test("Start makes one game, however slowly the next page loads", async (t) => {
  const host = await visit(t, "phone", `${service.url}/play`);
  const creations = [];
  host.page.on("request", (request) => request.method() === "POST" && creations.push(request));
  const { promise, resolve } = withResolvers();
  await host.page.route(/\/play\/\w+$/, (route) => promise.then(() => route.continue()));
  await host.page.locator("#create").tap({ trial: true });
  const button = await host.centre(host.page.locator("#create"));

  const loading = host.page.waitForRequest(/\/play\/\w+(#.*)?$/);
  await host.touch(button);
  await loading;
  await host.touch(button);
  await sleep(300);
  resolve();
  await host.sees("#headline", "Waiting for your opponent");
  assert.equal(creations.length, 1);

  await host.page.goBack();
  await host.press("Start the game");
  await eventually(() => creations.length, 2);
});

test("Withdraw never aborts a game that the friend has joined", async (t) => {
  const [white, game] = await seat(t, "white", { invite: "black" });
  await white.press("Withdraw");
  await white.seesDialog("Withdraw the invitation?");
  await game.act("black", "join");
  await white.seesDialog();

  const [unaware, other] = await seat(t, "white", { invite: "black" });
  unaware.expectFailedRequests("412");
  await unaware.holdNews();
  await unaware.press("Withdraw");
  await other.act("black", "join");
  await unaware.answer("Withdraw");
  await unaware.sees("#refusal", /^The game changed before that arrived/);
  await unaware.awaitTurn();
  assert.equal(await outcome(other), null);
});

test("no dialog outlives its moment, or comes back after it", async (t) => {
  const [white, game] = await seat(t, "white", { time_control: "3d/move", leave: "7d" }, "e4");
  const rule = (ruling) => game.act("arbiter", "rulings", ruling);
  for (const [label, end, undo] of [
    ["Abort", () => game.play("e5")],
    ["Adjourn", () => rule({ type: "pause" }), () => rule({ type: "resume" })],
    ["Go on leave", () => game.act("white", "leave/start"), () => game.act("white", "leave/end")],
    ["Resign", () => game.act("black", "resign"), () => rule({ type: "reopen" })],
  ]) {
    await white.press(label);
    await white.page.getByRole("dialog").waitFor();
    await end();
    await white.seesDialog();
    if (undo) {
      await undo();
      await white.sees("#choices", new RegExp(label));
      await white.seesDialog();
    }
  }
});

test("a move isn't played in another position that has the same ply", async (t) => {
  const [black, game] = await seat(t, "black", {}, "e4");
  black.expectFailedRequests("409");
  await black.holdNews();
  await game.act("arbiter", "rulings", { type: "take_back", plies: 1 });
  await game.play("d4");
  await black.pointAt("e7e5");
  await black.seesMoves("d4");
  await black.sees("#refusal", /^The game changed/);
  assert.equal(await game.sans(), "d4");
});
