// Two players and a spectator, from the form to the end of a game.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { OPERA, playOpera } from "./opera.js";
import { eventually } from "./patience.js";
import { startService } from "./service.js";
import { DEVICES, visit } from "./visitor.js";

const service = await startService();

async function download(visitor, name) {
  const downloading = visitor.page.waitForEvent("download");
  await visitor.point(visitor.page.getByRole("link", { name }));
  return readFile(await (await downloading).path());
}

for (const device of Object.keys(DEVICES)) {
  test(`friends start a game, play it to mate and have a rematch, on a ${device}`, async (t) => {
    const white = await visit(t, device, `${service.url}/play`);
    await white.inspect("start");
    await white.page.getByLabel("Your name").fill("Hvid");
    await white.page.getByRole("radio", { name: "White" }).check();
    await white.press("Start the game");
    await white.sees("#headline", "Waiting for your opponent");
    await white.seesChoices("Save my link", "Withdraw");
    await white.inspect("waiting");

    const black = await visit(t, device, await white.page.locator("#friend-link").inputValue());
    const spectator = await visit(t, device, await white.page.locator("#watch-link").inputValue());
    await spectator.sees("#headline", "Waiting for a player to join");
    await black.seesChoices("Join the game", "Decline");
    await black.inspect("invited");
    await black.page.getByLabel("Your name").fill("Sort");
    await black.press("Join the game");
    await white.awaitTurn();
    await white.sees("#top .name", "Sort");
    await white.page.locator("#friend").waitFor({ state: "hidden" });
    await white.inspect("first-move");

    await playOpera([white, black], 0, 20);
    await white.awaitTurn();
    await white.select("c4");
    await white.seesMarked("target", "b5", "d3", "d5", "e2", "e6", "f1", "f7");
    await white.seesMarked("last", "c6", "b5");
    await white.inspect("playing");
    await white.point(white.square("b5"));
    await black.sees("#headline", "Your move, in check");
    await black.seesMarked("check", "e8");
    await black.inspect("check");
    await spectator.sees("#opening", /^C41 Philidor Defense/);
    await spectator.seesChoices();
    await spectator.seesMarked("movable");
    await spectator.inspect("watching");

    await playOpera([white, black], 21, OPERA.sans.length);
    for (const visitor of [white, black, spectator]) {
      await visitor.sees("#headline", "White wins by checkmate.");
      await visitor.seesMoves(OPERA.sans.join(" "));
    }
    const captures = await spectator.page.locator("#bottom .captures").getAttribute("aria-label");
    assert.equal(captures, "Has captured: Rook, Bishop, Knight, Pawn, Pawn, Pawn");
    await spectator.sees("#announcements", /White plays Rd8#\.\s+White wins by checkmate\.$/);
    assert.match(String(await download(spectator, "PGN")), /\[ECO "C41"\].*17\. Rd8#/s);
    assert.match(String(await download(spectator, "GIF")), /^GIF89a/);
    await white.inspect("finished");

    const oldLink = white.page.url();
    await black.press("Offer rematch");
    await white.seesChoices("Accept rematch", "Decline rematch");
    await white.inspect("rematch-offered");
    await white.press("Accept rematch");
    await black.awaitTurn();
    await white.sees("#headline", "White to move");
    await black.pointAt("d2d4");
    await white.seesMoves("d4");

    await white.page.goto(oldLink);
    await white.seesChoices("Go to rematch");
  });

  test(`a game goes on through a restart of the service, on a ${device}`, async (t) => {
    const game = await service.create({ time_control: "30+0", lag_allowance: "1s" });
    const visitors = [];
    for (const seat of ["white", "black", undefined]) {
      visitors.push(await visit(t, device, game.link(seat)));
    }
    const [white, black, spectator] = visitors;
    await playOpera([white, black], 0, 10);
    await white.seesMoves(OPERA.sans.slice(0, 10).join(" "));

    const attempts = [];
    white.page.on("request", (request) => request.method() === "POST" && attempts.push(request));
    await service.kill();
    for (const visitor of visitors) {
      visitor.expectFailedRequests("net::ERR_");
      await visitor.sees("#connection", /^No answer from the service/);
    }
    await white.pointAt("f1c4");
    await white.seesPiece("c4", "white-bishop");
    await white.sees("#connection", /^Not sent yet/);
    await white.inspect("connection-lost");
    await eventually(() => attempts.length > 1, true);
    await service.start();

    for (const visitor of visitors) {
      await visitor.seesMoves(OPERA.sans.slice(0, 11).join(" "));
      await visitor.sees("#connection", "");
    }
    const sent = new Set(attempts.map((attempt) => attempt.headers()["idempotency-key"] + attempt.postData()));
    assert.equal(sent.size, 1);
    assert.match([...sent][0], /^[0-9a-f]{32}.*"think_time":"\d+ms"/);

    await playOpera([white, black], 11, OPERA.sans.length);
    await spectator.sees("#headline", "White wins by checkmate.");
    assert.equal(await game.sans(), OPERA.sans.join(" "));
  });
}
