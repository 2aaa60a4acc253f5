// Seats that the browser remembers, and links that are safe to share.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "./patience.js";
import { startService } from "./service.js";
import { visit } from "./visitor.js";

const service = await startService();
const HOME = `${service.url}/play`;

async function startSlowGame(t) {
  const host = await visit(t, "phone", service.url);
  await host.page.getByLabel("Your name").fill("Hvid");
  await host.page.getByRole("radio", { name: "3 days" }).check();
  await host.page.getByRole("radio", { name: "White" }).check();
  await host.press("Start the game");
  return [host, await host.value("#friend-link")];
}

async function ownLink(visitor) {
  await visitor.press("Your own link");
  const link = await visitor.value("#own-link");
  await visitor.answer("Later");
  return link;
}

const rows = (visitor) => visitor.page.locator("#game-list :is(bdi, .status)").allInnerTexts();

test("the address holds no seat, and the browser that played returns to it", async (t) => {
  const game = await service.create();
  const white = await visit(t, "phone", game.link("white"));
  await white.awaitTurn();
  assert.equal(white.page.url(), game.link());

  const stranger = await visit(t, "phone", white.page.url());
  await stranger.sees("#headline", "White to move");
  await white.page.goto(HOME);
  await white.page.goto(game.link());
  await white.pointAt("e2e4");
  await stranger.seesMoves("e4");
});

test("the list says whose move it is, leads back, and forgets", async (t) => {
  const [finished, waiting, due, deleted] = [
    await service.create({ black: { name: "Slut" } }),
    await service.create({ black: { name: "Venter" } }),
    await service.create({ time_control: "3d/move" }),
    await service.create(),
  ];
  await waiting.play("e4");
  await finished.act("black", "resign");
  const white = await visit(t, "phone", due.link("white"));
  white.expectFailedRequests("404");
  for (const game of [due, deleted, waiting, finished]) {
    await white.page.goto(game.link("white"));
    await white.sees("#bottom .tag", "you");
  }
  await white.page.goto(HOME);
  await deleted.call("DELETE", "", "arbiter");
  await white.page.reload();

  const listed = [
    ["Against Sort", "Your move"],
    ["Against Venter", "Black to move"],
    ["Against Slut", "White wins by resignation."],
    ["A game of chess", "This game has been deleted"],
  ];
  await eventually(() => rows(white), listed.flat());
  await white.seesTitle("(1) Your games · skak");
  assert.doesNotMatch(await white.page.locator("#game-list").innerHTML(), /skak_/);
  await white.inspect("list");

  await white.point(white.page.locator("#game-list button").nth(1));
  assert.equal(await white.value("#own-link"), waiting.link("white"));
  await white.inspect("forgetting");
  await white.answer("Forget");
  await eventually(() => rows(white), listed.toSpliced(1, 1).flat());

  await white.point(white.page.getByRole("link", { name: "Against Sort" }));
  await white.awaitTurn();
  await white.press("Forget");
  await white.answer("Forget");
  await eventually(() => rows(white), listed.slice(2).flat());
  await white.page.goto(due.link());
  await white.sees("#headline", "White to move");
});

test("in a slow game each player saves a link that works on another device, and the invitation works once", async (t) => {
  const [host, invitation] = await startSlowGame(t);
  await host.press("Save my link");
  const hostLink = await host.value("#own-link");
  await host.inspect("saving");
  await host.answer("I have saved it");
  await host.seesChoices("Withdraw");

  const friend = await visit(t, "phone", invitation);
  await friend.seesChoices("Join the game", "Decline");
  assert.doesNotMatch(friend.page.url(), /#/);
  await friend.press("Join the game");
  await friend.seesDialog("Your way back to this game");
  const friendLink = await friend.value("#own-link");
  await friend.answer("Later");
  await friend.sees("#choices", /Save your own link/);

  const thief = await visit(t, "desktop", invitation);
  thief.expectFailedRequests("401");
  await thief.sees("#link-refused", /^This link is a used invitation/);

  const [hostElsewhere, friendElsewhere] = [await visit(t, "desktop", hostLink), await visit(t, "desktop", friendLink)];
  await hostElsewhere.pointAt("e2e4");
  await friendElsewhere.awaitTurn();

  // The chat still shows the invitation, which is where the friend will tap.
  await friend.page.goto(HOME);
  await friend.page.goto(invitation);
  await friend.pointAt("e7e5");
  await host.seesMoves("e4 e5");
});

test("a join whose reply is lost keeps the seat, even if the page is closed meanwhile", async (t) => {
  const game = await service.create({ invite: "black" });
  const friend = await visit(t, "phone", game.link("black"));
  friend.expectFailedRequests("net::ERR_|401");
  await friend.page.route(/\/join/, (route) =>
    route
      .fetch()
      .finally(() => route.abort())
      .catch(() => {}),
  );
  await friend.press("Join the game");
  await eventually(async () => (await game.call("GET", "")).status, "active");
  await friend.page.goto("about:blank");
  await friend.page.unrouteAll({ behavior: "ignoreErrors" });

  await game.play("e4");
  await friend.page.goto(game.link());
  await friend.pointAt("c7c5");
  await eventually(() => game.sans(), "e4 c5");
});

test("one who tries their own invitation is told so, and keeps both seats", async (t) => {
  const [host, invitation] = await startSlowGame(t);
  const hostLink = await ownLink(host);
  await host.page.goto(invitation);
  await host.sees("#remarks", /^This is the invitation that you made/);
  await host.page.goto(HOME);
  await eventually(() => rows(host), ["A game of chess", "Waiting for your opponent"]);

  await host.page.goto(invitation);
  await host.press("Join the game");
  await host.answer("Later");
  await host.page.goto(HOME);
  await eventually(() => rows(host), ["A game of chess", "Your move", "Against Hvid", "White to move"]);
  await host.point(host.page.getByRole("link", { name: "Your move" }));
  assert.equal(await ownLink(host), hostLink);
});

test("a seat that a program gave to one player keeps its token", async (t) => {
  const game = await service.create({ invite: "white", white: { id: "U1" }, time_control: "5+3" });
  const white = await visit(t, "phone", game.link("white"));
  await white.press("Join the game");
  await white.awaitTurn();
  await game.play("e4");
  await white.seesMoves("e4");
});

test("a browser that stores nothing keeps the seat over a reload, and asks for the link to be saved", async (t) => {
  const game = await service.create({ time_control: "5+3" });
  const prepare = ({ page }) =>
    page.addInitScript(() => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      });
    });
  const white = await visit(t, "phone", game.link("white"), { prepare });
  await white.seesChoices("Save my link", "Adjourn", "Abort", "Resign");
  await white.page.reload();
  await white.awaitTurn();
  await white.page.goto(HOME);
  await white.press("Start the game");
  await white.sees("#headline", "Waiting for your opponent");
});

test("a damaged link says so, unless the browser knows the seat", async (t) => {
  const game = await service.create();
  const damaged = game.link("white").slice(0, -4);
  const white = await visit(t, "phone", damaged);
  white.expectFailedRequests("401|404");
  await white.sees("#link-refused", /^This link is damaged or revoked.*Ask whoever sent it/);

  await white.page.goto(game.link("white").replace("#", "%23"));
  await white.awaitTurn();
  await white.page.goto(HOME);
  await white.page.goto(damaged);
  await white.awaitTurn();
  await white.sees("#link-refused", "");
});
