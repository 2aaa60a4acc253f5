// Links that go wrong, and what must not leak or run.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { startService } from "./service.js";
import { DEVICES, visit } from "./visitor.js";

const API_KEY = "club-key-0123456789abcdef";
const service = await startService();
const withKeys = await startService({ SKAK_API_KEYS: `club:${API_KEY}` });

for (const device of Object.keys(DEVICES)) {
  test(`a wrong link and a deleted game each say so, on a ${device}`, async (t) => {
    const game = await service.create();
    const lost = await visit(t, device, game.link().slice(0, -3));
    lost.expectFailedRequests("404");
    await lost.sees("#missing h1", "There is no game at this link");
    await lost.inspect("wrong-link");

    const white = await visit(t, device, game.link("white"));
    white.expectFailedRequests("404");
    await white.awaitTurn();
    await game.call("DELETE", "", "arbiter");
    await white.sees("#missing h1", "This game has been deleted");
    await white.inspect("deleted");
  });

  test(`a revoked token says so, and its holder goes on watching, on a ${device}`, async (t) => {
    const game = await service.create();
    const white = await visit(t, device, game.link("white"));
    white.expectFailedRequests("401");
    await white.awaitTurn();
    await game.call("DELETE", "/tokens/white", "arbiter");
    await white.sees("#link-refused", /revoked/);
    await white.seesMarked("movable");

    await white.page.reload();
    await white.sees("#link-refused", /revoked/);
    await white.sees("#headline", "White to move");
    await white.seesChoices();
    await white.inspect("revoked");
  });

  test(`a private game shows to its players and to nobody else, on a ${device}`, async (t) => {
    const game = await service.create({ visibility: "private" });
    await game.act("white", "moves", { move: "e4", note: "Good luck" });
    const spectator = await visit(t, device, game.link());
    spectator.expectFailedRequests("401");
    await spectator.sees("#missing h1", "This game is not open to spectators");
    await spectator.inspect("hidden");

    const white = await visit(t, device, game.link("white"));
    await white.sees("#moves .note", "Good luck");
    await game.act("black", "moves", { move: "e5" });
    await white.seesMoves("e4 e5");
    const download = white.page.waitForEvent("download");
    await white.page.locator("#pgn").dispatchEvent("click");
    assert.match(await readFile(await (await download).path(), "utf8"), /Good luck/);
  });

  test(`names and notes stay text, however long, on a ${device}`, async (t) => {
    const markup = `"><img src=x onerror=alert(1)></title><script>alert(2)</script>`;
    const settings = { white: { name: markup }, black: { name: "W".repeat(200) }, tags: { Event: markup } };
    const game = await service.create({ ...settings, time_control: "5+3" });
    const white = await visit(t, device, game.link("white"));
    await white.point(white.page.getByText("Add a note to your next move"));
    await white.page.getByLabel("A note").fill(markup);
    await white.type("e4");
    await white.seesMoves("e4");
    await game.act("black", "moves", { move: "e5", note: "W".repeat(500) });

    await white.seesMoves("e4 e5");
    await white.sees("#bottom .name", markup);
    await white.sees("#moves .note >> nth=0", markup);
    assert.equal(await white.page.locator("img, body script").count(), 0);
    const title = await white.page.locator("meta[property='og:title']").getAttribute("content");
    assert.equal(title, `${markup} – ${"W".repeat(200)}`);
    await white.inspect("markup");
  });

  test(`where creating takes an API key the form says so, and links still work, on a ${device}`, async (t) => {
    const visitor = await visit(t, device, `${withKeys.url}/play`);
    await visitor.sees("main", /takes an API key/);
    await visitor.inspect("key-needed");

    const game = await withKeys.create({}, API_KEY);
    // As a chat may have it, at the end of a sentence.
    await visitor.page.goto(`${game.link("white")}).`);
    await visitor.pointAt("e2e4");
    await visitor.seesMoves("e4");
  });
}

test("the token travels only as Authorization, no cookie is set, and no request has a referrer", async (t) => {
  const game = await service.create({ time_control: "5+3" });
  const requests = [];
  const white = await visit(t, "desktop", game.link("white"), {
    prepare: ({ page }) => page.on("request", (request) => requests.push(request)),
  });
  await white.pointAt("e2e4");
  await white.seesMoves("e4");

  let authorized = 0;
  for (const request of requests) {
    const { authorization, ...headers } = request.headers();
    authorized += authorization === `Bearer ${game.tokens.white}`;
    assert.ok(request.url().startsWith(service.url));
    assert.ok(!headers.referer, request.url());
    assert.ok(!JSON.stringify([request.url(), headers, request.postData()]).includes(game.tokens.white));
  }
  assert.ok(authorized > 0);
  assert.deepEqual(await white.page.context().cookies(), []);
});

test("a player's page for a game of 80 plies loads under 150 KB in all", async (t) => {
  const game = await service.create({ time_control: "30+0" });
  for (let ply = 0; ply < 80; ply++) {
    const { moves } = await game.call("GET", "/legal-moves");
    await game.play(moves[(ply * 7) % moves.length].uci);
  }
  const white = await visit(t, "desktop", game.link("white"));
  await white.seesMoves(await game.sans());
  await white.inspect("long-game");

  const sizes = await white.page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total > 50_000 && total < 150_000, `${total} bytes`);
});

test("a hidden tab holds no connection, and still follows the game", async (t) => {
  const game = await service.create();
  const waits = [];
  const prepare = async ({ page }) => {
    page.on("request", (request) => request.url().includes("wait=") && waits.push(request.url()));
    await page.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  };
  const black = await visit(t, "desktop", game.link("black"), { prepare });
  await black.sees("#headline", "White to move");
  await game.play("e4");
  await black.seesTitle("Your move · Hvid – Sort · skak");
  assert.deepEqual(waits, []);
});

test("the page works under a proxy's prefix", async (t) => {
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const target = service.url + (url.startsWith("/chess/") ? url.slice("/chess".length) : "/outside-the-prefix");
    const forwarded = request(target, { method, headers }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const prefix = `http://127.0.0.1:${proxy.address().port}/chess`;

  const host = await visit(t, "desktop", `${prefix}/play/`);
  t.after(() => proxy.close().closeAllConnections());
  await host.press("Start the game");
  await host.sees("#headline", "Waiting for your opponent");
  assert.ok((await host.page.locator("#friend-link").inputValue()).startsWith(`${prefix}/play/`));
});
