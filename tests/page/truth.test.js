// The page says what is so, and nothing that isn't.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./patience.js";
import { startService } from "./service.js";
import { visit } from "./visitor.js";

const service = await startService();

for (const part of ["process", "redis"]) {
  test(`with the service's ${part} hung, the page says so, gives no result, and then goes on`, async (t) => {
    const game = await service.create({ time_control: "1h", black_time_control: "4s" });
    const black = await visit(t, "phone", game.link("black"));
    black.expectFailedRequests("503|net::ERR_");
    await black.sees("#headline", "White to move");
    await game.play("e4");
    await black.awaitTurn();

    await service.whileFrozen(service[part], async () => {
      await black.sees("#headline", "No result yet");
      await black.sees("#connection", /^No answer from the service/);
      await black.inspect(`hung-${part}`);
    });
    await black.sees("#connection", "");
    await black.sees("#announcements", /to make up for an outage/);
  });
}

test("with the store hung, a game's page still comes and says so", async (t) => {
  const game = await service.create();
  let white;
  await service.whileFrozen(service.redis, async () => {
    white = await visit(t, "phone", game.link("white"));
    white.expectFailedRequests("503|net::ERR_");
    await white.sees("#loading", "Loading…");
    await white.sees("#connection", /^No answer from the service/);
  });
  await white.awaitTurn();
});

test("moves come by long poll, and no stream is fetched", async (t) => {
  const game = await service.create();
  const types = new Set();
  const prepare = ({ page }) => page.on("response", (response) => types.add(response.headers()["content-type"]));
  const black = await visit(t, "phone", game.link("black"), { prepare });
  await black.sees("#headline", "White to move");
  const poll = black.page.waitForResponse((response) => /wait=/.test(response.url()) && response.ok());
  await game.play("e4");
  assert.equal((await (await poll).json()).ply, 1);
  await black.seesMoves("e4");
  assert.ok(!types.has("text/event-stream"));
});

test("a browser that is too old, or has no JavaScript, is told so and keeps its link", async (t) => {
  const game = await service.create();
  const lackFeature = ({ page }) => page.addInitScript(() => delete Array.prototype.toReversed);
  const lackSyntax = ({ page }) =>
    page.route(/state\.js|seats\.js/, (route) => route.fulfill({ contentType: "text/javascript", body: "let let" }));
  for (const prepare of [lackFeature, lackSyntax]) {
    for (const link of [game.link("white"), `${service.url}/play`]) {
      const visitor = await visit(t, "phone", link, { prepare });
      visitor.expected.push(/too old|SyntaxError|^undefined$|^$/);
      await visitor.sees("body", /^skak\s+(API\s+)?The page could not start.*too old: use Safari 16[^\n]*$/);
      assert.equal(visitor.page.url(), link);
    }
  }
  const visitor = await visit(t, "phone", game.link(), { javaScriptEnabled: false });
  assert.match(await visitor.page.locator("noscript p").innerText(), /needs JavaScript/);
});

test("a finished game is seen to be amended, reopened and deleted", async (t) => {
  const game = await service.create({ time_control: "1h" });
  await game.play("f3 e5 g4 Qh4");
  const white = await visit(t, "phone", game.link("white"));
  white.expectFailedRequests("404");
  await white.sees("#score", "0–1");

  await game.act("arbiter", "rulings", { type: "declare_result", result: "1/2-1/2" });
  await white.sees("#score", "½–½");
  await white.seesTitle("½–½ · Hvid – Sort · skak");

  await game.act("arbiter", "rulings", { type: "reopen", plies: 2 });
  await white.sees("#headline", "The game is paused");
  await white.sees("#score", "");
  await white.seesMoves("f3 e5");

  await game.act("black", "resign");
  await white.sees("#score", "1–0");
  await game.call("DELETE", "", "arbiter");
  await white.sees("#missing h1", "This game has been deleted");
});

test("no colour is shown before it is drawn", async (t) => {
  const game = await service.create({ invite: "black", colors: "random", white: {}, black: {} });
  const colors = (visitor) =>
    visitor.page.locator(".player").evaluateAll((bars) => bars.map((bar) => bar.dataset.color));
  const visitors = [await visit(t, "phone", game.link("white")), await visit(t, "phone", game.link("black"))];
  for (const visitor of visitors) {
    await visitor.sees("#remarks", /Colours are drawn when the game begins/);
    assert.deepEqual(await colors(visitor), ["undrawn", "undrawn"]);
    assert.doesNotMatch((await visitor.text("#game")) + (await visitor.page.title()), /White|Black/);
    assert.equal(await visitor.page.locator(".square").first().getAttribute("data-square"), "a8");
  }

  await game.act("black", "join");
  const { seat } = await game.call("GET", "/seat", "white");
  await eventually(async () => (await colors(visitors[0]))[1], seat);
});

test("an imported game shows its event, and isn't called untimed", async (t) => {
  const game = await service.import(`[Event "A \\"friendly\\" game"]\n[Site "?"]\n[Date "1858.??.??"]\n\n1. e4 e5 1-0`);
  const spectator = await visit(t, "desktop", game.link());
  await spectator.sees("#terms", 'A "friendly" game · 1858');
});

test("while stepped back, the words and clocks are those of that position", async (t) => {
  const game = await service.create({ time_control: "10m+1m" });
  await game.play("e4 e5 Qh5 Nc6 Bc4 Nf6");
  const white = await visit(t, "phone", game.link("white"));
  await white.sees("#bottom .clock", /^12:/);
  await white.press("Move 1, Black: e5");
  await white.sees("#headline", "After 1… e5");
  await white.sees("#back-to-game", "Back: your clock runs");
  await white.sees("#bottom .clock", "11:00");
  assert.equal(await white.page.locator(".clock.running").count(), 0);

  await game.play("Qxf7");
  await white.sees("#score", "1–0");
  await white.press("Starting position");
  await white.sees("#headline", "Starting position");
  await white.sees("#score", "");
});

test("a withdrawn invitation says so, and what to do next", async (t) => {
  const game = await service.create({ invite: "black" });
  await game.act("white", "abort");
  const black = await visit(t, "phone", game.link("black"));
  await black.sees("#headline", "The invitation was withdrawn.");
  await black.sees("#remarks", /you need a new invitation/);
  await black.seesChoices("New game");
});

test("a date that skak would refuse can't be sent", async (t) => {
  const game = await service.create({ time_control: "3d/move", leave: "7d" });
  const white = await visit(t, "desktop", game.link("white"));
  const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 16);
  for (const [label, verb, refused, allowed] of [
    ["Go on leave", "Go on leave", [-1, 0, 8], 6],
    ["Adjourn", "Offer", [-1, 0, 367], 364],
  ]) {
    await white.press(label);
    const field = white.page.locator("dialog input");
    for (const days of refused) {
      await field.fill(inDays(days));
      await white.answer(verb);
      assert.equal(await white.page.locator("dialog[open] input:invalid").count(), 1, `${label}, ${days}`);
    }
    await field.fill(inDays(allowed));
    await white.answer(verb);
    await white.seesDialog();
  }
  await white.sees("#remarks", /White is on leave until.*You have offered to adjourn/s);
});

test("the page, the game that it starts and the moves are in each player's language", async (t) => {
  const host = await visit(t, "phone", `${service.url}/play`, { locale: "fr-FR" });
  await host.page.getByRole("radio", { name: "Blancs" }).check();
  await host.press("Lancer la partie");
  const invitation = await host.value("#friend-link");
  const game = service.gameAt(invitation);
  assert.equal((await game.call("GET", "")).language, "fr");

  const friend = await visit(t, "phone", invitation);
  await friend.press("Join the game");
  await host.sees("#headline", "À vous de jouer");
  await host.type("Cf3");
  await friend.seesMoves("Nf3");
  await friend.type("Nf6");
  await host.seesMoves("Cf3 Cf6");
  await host.type("Tg1");

  // In the game's French, R would be the king.
  await friend.seesMoves("Nf3 Nf6 Rg1");
  await friend.type("Rg8");
  await host.seesMoves("Cf3 Cf6 Tg1 Tg8");
  await host.sees("#announcements", /Les Noirs jouent Tg8/);

  const swede = await visit(t, "phone", game.link(), { locale: "sv-SE" });
  await swede.sees("#headline", "Trait aux Blancs");
});
