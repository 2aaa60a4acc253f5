// What a player may do beside moving, and that nothing else is offered.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./patience.js";
import { startService } from "./service.js";
import { DEVICES, visit } from "./visitor.js";

const service = await startService();

async function seatBoth(t, device, settings, moves) {
  const game = await service.create(settings);
  if (moves) {
    await game.play(moves);
  }
  return [await visit(t, device, game.link("white")), await visit(t, device, game.link("black")), game];
}

for (const device of Object.keys(DEVICES)) {
  test(`draws and takebacks are offered and answered, on a ${device}`, async (t) => {
    const [white, black, game] = await seatBoth(t, device, { rules: { takebacks: true }, time_control: "15+10" });
    await white.seesChoices("Adjourn", "Abort", "Resign");
    await game.play("e4 e5 Ke2");
    await white.seesChoices("Offer draw", "Take back", "Adjourn", "Resign");

    await white.press("Take back");
    await white.sees("#remarks", "You have asked for a takeback.");
    await black.press("Accept takeback");
    await white.seesMoves("e4 e5");
    await white.seesPiece("e1", "white-king");

    await white.press("Offer draw");
    await black.seesChoices("Accept draw", "Decline draw", "Take back", "Adjourn", "Resign");
    await black.inspect("draw-offered");
    await black.press("Decline draw");
    await white.sees("#remarks", "Black declines the draw.");
    await white.seesChoices("Take back", "Adjourn", "Resign");

    await black.press("Offer draw");
    await white.press("Accept draw");
    await black.sees("#score", "½–½");
    await black.seesChoices("New game");
  });

  test(`a move is sealed and the game resumed, on a ${device}`, async (t) => {
    const [white, black] = await seatBoth(t, device, { time_control: "40/90m+30s:30m+30s" }, "d4 d5");
    await black.press("Adjourn");
    await black.page.getByLabel("Resume by").waitFor();
    await black.inspect("adjourning");
    await black.answer("Offer");
    await white.press("Accept adjournment");
    await white.sees("#headline", "Seal your move");
    await white.inspect("sealing");
    await white.pointAt("c2c4");
    await white.seesDialog("Seal c4?");
    await white.answer("Seal");
    await white.sees("#remarks", /You have sealed c4/);
    await white.page.reload();
    await white.sees("#remarks", /You have sealed c4/);

    await black.seesChoices("Save my link", "Resume", "Offer draw", "Resign");
    await black.sees("#choices", /Your clock may then start while you are away/);
    assert.doesNotMatch(await black.text("main"), /c4/);
    await white.seesPiece("c2", "white-pawn");
    await black.inspect("adjourned");
    await black.press("Resume");
    await black.seesChoices("Save my link", "Offer draw", "Resign");
    await white.sees("#choices", /Your opponent is ready/);
    await white.press("Resume");
    await black.seesMoves("d4 d5 c4");
  });

  test(`the winner of the lot chooses a colour, and the seats follow, on a ${device}`, async (t) => {
    const [winner, loser] = await seatBoth(t, device, { colors: "lot", time_control: "5+3" });
    await loser.seesChoices("Abort");
    await winner.seesChoices("Play White", "Play Black", "Abort");
    await winner.inspect("choosing");
    await winner.press("Play Black");
    await loser.awaitTurn();
    await loser.pointAt("e2e4");
    await winner.awaitTurn();
  });

  test(`leave is taken and ended, and the arbiter pauses, on a ${device}`, async (t) => {
    const settings = { time_control: "3d/move", leave: "14d", tags: { Event: "Club correspondence championship" } };
    const [white, black, game] = await seatBoth(t, device, settings, "c4 e5");
    await white.press("Go on leave");
    await white.page.getByLabel("Until").fill(new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 16));
    await white.answer("Go on leave");
    await black.sees("#remarks", /^White is on leave until /);
    await white.inspect("on-leave");
    await white.press("End leave");
    await black.sees("#remarks", "");

    await game.act("arbiter", "rulings", { type: "pause", note: "The hall's lights are out." });
    await white.sees("#headline", "The game is paused");
    await white.sees("#remarks", /The hall's lights are out/);
    await white.seesChoices("Save my link", "Offer draw", "Go on leave", "Resign");
    await white.seesMarked("movable");
    await white.inspect("paused");
  });

  test(`resigning takes a confirmation, on a ${device}`, async (t) => {
    const [white, black, game] = await seatBoth(t, device, { rules: { rematch: true } }, "f3 e5");
    await white.press("Resign");
    await white.inspect("confirming");
    await white.answer("Cancel");
    assert.equal((await game.call("GET", "")).status, "active");
    await white.press("Resign");
    await white.answer("Resign");
    await black.sees("#score", "0–1");

    await white.press("Offer rematch");
    await black.press("Decline rematch");
    await white.sees("#choices", /^Your opponent declined the rematch/);
    await black.sees("#choices", /^There will be no rematch/);
    await white.press("New game");
    await white.page.waitForURL(/play$/);
  });

  test(`a flag falls with nobody moving, on a ${device}`, async (t) => {
    const [white, , game] = await seatBoth(t, device, { time_control: "2s" });
    await game.play("e4");
    await white.sees("#headline", /^White wins on time/);
    await white.sees("#top .clock", "0:00.0");
    await white.inspect("flag");
  });
}

test("an invitation is declined or withdrawn, and a game is aborted", async (t) => {
  for (const [settings, seat, label, reason] of [
    [{ invite: "black" }, "black", "Decline", "declined"],
    [{ invite: "black" }, "white", "Withdraw", "aborted"],
    [{}, "black", "Abort", "aborted"],
    [{ rules: { strict: true } }, "arbiter", "Abort", "aborted"],
  ]) {
    const game = await service.create(settings);
    const visitor = await visit(t, "desktop", game.link(seat));
    await visitor.press(label);
    await visitor.answer(label);
    await eventually(async () => (await game.call("GET", "")).outcome?.reason, reason);
    await visitor.seesChoices(...(seat === "arbiter" ? [] : ["New game"]));
  }
});

test("under strict rules nobody aborts, and only the player to move claims", async (t) => {
  const [white, black, game] = await seatBoth(t, "desktop", { rules: { strict: true }, time_control: "5+3" });
  await white.seesChoices("Adjourn", "Resign");
  await game.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
  await black.seesMoves(await game.sans());
  await black.seesChoices("Offer draw", "Adjourn", "Resign");
  await white.press("Claim draw");
  await black.sees("#headline", /threefold repetition/);
});

test("a draw is claimed with the move that repeats the position", async (t) => {
  const [, black] = await seatBoth(t, "desktop", { rules: { strict: true } }, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
  await black.pointAt("f6g8");
  await black.answer("Claim draw");
  await black.sees("#headline", /threefold repetition/);
});

test("with colours drawn at random, each link plays the colour that it was given", async (t) => {
  const host = await visit(t, "desktop", `${service.url}/play`);
  host.expectFailedRequests("422");
  await host.page.getByRole("radio", { name: "Other" }).check();
  await host.page.getByLabel("Time control").fill("soon");
  await host.press("Start the game");
  await host.sees("#refusal", /./);
  await host.page.getByLabel("Time control").fill("G/90;d5");
  await host.page.getByLabel("Chess960").check();
  await host.press("Start the game");

  await host.sees("#terms", "90m delay 5s · Chess960");
  const friend = await visit(t, "phone", await host.page.locator("#friend-link").inputValue());
  await friend.press("Join the game");
  const headlines = async () => [await host.text("#headline"), await friend.text("#headline")].sort();
  await eventually(headlines, ["White to move", "Your move"]);
});

test("a game that is yet to start says when, and a reopened one shows the moves that stand", async (t) => {
  const later = await service.create({ starts_at: new Date(Date.now() + 86_400_000).toISOString() });
  const waiting = await visit(t, "phone", later.link("white"));
  await waiting.sees("#headline", /^The game begins .*\d/);
  await waiting.seesChoices("Save my link", "Abort");

  const game = await service.create();
  await game.play("f3 e5 g4 Qh4");
  await game.act("arbiter", "rulings", { type: "reopen", plies: 2, note: "A slip." });
  const white = await visit(t, "phone", game.link("white"));
  await white.seesMoves("f3 e5");
  await white.sees("#remarks", /reopens.*A slip/s);
});
