// What must stay in sight and in place, on small windows and in the longest translation.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "./patience.js";
import { startService } from "./service.js";
import { visit } from "./visitor.js";

const service = await startService();

const WINDOWS = {
  short: { width: 375, height: 553 },
  narrow: { width: 320, height: 568 },
  sideways: { width: 667, height: 331 },
  wide: { width: 1280, height: 720 },
};

const SETTINGS = {
  white: { name: "Skakklubben Tårnets førstehold" },
  black: { name: "Cercle d'échecs du vieux port" },
  time_control: "3d/move",
  leave: "14d",
  rules: { takebacks: true, rematch: true },
};

/** Each gives the steps that bring a game to that state. Black looks at it. */
const STATES = {
  playing: ["e4 e5 Nf3"],
  premoving: ["e4 e5", (_, page) => page.tap("[data-square=b8]").then(() => page.tap("[data-square=c6]"))],
  draw: ["e4 e5 Nf3", ["black", "leave/start"], ["white", "draw/offer"]],
  takeback: ["e4 e5 Ke2", ["white", "takeback/offer"]],
  adjournment: ["e4 e5", ["white", "adjournment/offer"]],
  claim: ["Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"],
  sealing: ["e4", ["arbiter", "rulings", { type: "adjourn" }]],
  adjourned: ["e4 e5", ["arbiter", "rulings", { type: "adjourn" }], ["white", "adjournment/seal", { move: "d4" }]],
  "looking-back": ["e4 e5 Nf3", (_, page) => page.tap("#previous")],
  leave: ["e4 e5", (_, page) => page.tap("[value=go_on_leave]")],
  saving: ["e4 e5", (_, page) => page.tap("[value=save_link]")],
  finished: ["f3 e5 g4 Qh4"],
  rematch: ["f3 e5 g4 Qh4", ["white", "rematch/offer"]],
  "rematch-declined": ["f3 e5 g4 Qh4", ["black", "rematch/offer"], ["white", "rematch/decline"]],
  revoked: ["e4", (game) => game.call("DELETE", "/tokens/black", "arbiter").then(() => "reload")],
  invited: [{ invite: "black", colors: "random" }],
  withdrawn: [{ invite: "black" }, ["white", "abort"]],
};
const TO_ANSWER = ["draw", "takeback", "adjournment", "claim", "rematch"];

/** Run in the page. */
function findFaults() {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const overlap = (a, b) =>
    a?.width && b?.width && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isInSight = (a) => a.top >= 0 && a.left >= 0 && a.bottom <= innerHeight && a.right <= innerWidth;
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) {
    faults.push("the page is too wide");
  }
  for (const bar of ["#top", "#bottom"]) {
    if ([".name", ".tag"].some((part) => overlap(box(`${bar} ${part}`), box(`${bar} .clock`)))) {
      faults.push(`${bar}'s clock covers the name`);
    }
  }
  if (["#board", "#top .clock", "#bottom .clock"].some((part) => overlap(box("#offers"), box(part)))) {
    faults.push("an offer covers the game");
  }
  for (const element of document.querySelectorAll("#offers .prompt, dialog[open]")) {
    if (!isInSight(element.getBoundingClientRect()) && element.scrollHeight <= element.clientHeight) {
      faults.push(`out of sight: ${element.textContent}`);
    }
  }
  for (const button of document.querySelectorAll("button")) {
    if (button.scrollWidth > button.clientWidth + 1) {
      faults.push(`cut off: ${button.textContent}`);
    }
  }
  return faults;
}

async function checkEveryWindow({ page }, name) {
  for (const [window, size] of Object.entries(WINDOWS)) {
    await page.setViewportSize(size);
    await page.evaluate(() => scrollTo(0, 0));
    if (process.env.SKAK_TEST_SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.SKAK_TEST_SCREENSHOTS, `${name}-${window}.png`) });
    }
    assert.deepEqual(await page.evaluate(findFaults), [], `${name}, ${window}`);
  }
}

for (const locale of ["en", "fr"]) {
  test(`every state fits every window, in ${locale}`, async (t) => {
    const visitor = await visit(t, "phone", `${service.url}/play`, { locale, deviceScaleFactor: 1 });
    const { page } = visitor;
    visitor.expectFailedRequests("401");
    await checkEveryWindow(visitor, `start-${locale}`);
    await page.tap("#create");
    await visitor.value("#friend-link");
    await checkEveryWindow(visitor, `waiting-${locale}`);

    for (const [state, [opening, ...steps]] of Object.entries(STATES)) {
      const game = await service.create({ ...SETTINGS, ...(typeof opening === "object" && opening) });
      if (typeof opening === "string") {
        await game.play(opening);
      }
      for (const step of steps.filter(Array.isArray)) {
        await game.act(...step);
      }
      await page.goto(game.link("black"));
      await page
        .locator(TO_ANSWER.includes(state) ? "#offers button" : "#choices button")
        .first()
        .waitFor();
      for (const step of steps.filter((step) => !Array.isArray(step))) {
        if ((await step(game, page)) === "reload") {
          await page.reload();
          await visitor.sees("#link-refused", /./);
        }
      }
      await checkEveryWindow(visitor, `${state}-${locale}`);
    }

    await page.goto(`${service.url}/play`);
    await page.locator("#game-list .due").first().waitFor();
    await checkEveryWindow(visitor, `list-${locale}`);
  });
}

test("the tab's title tells of an offer", async (t) => {
  const game = await service.create({ rules: { rematch: true } });
  await game.play("e4 e5");
  const black = await visit(t, "phone", game.link("black"));
  await game.act("white", "draw/offer");
  await black.seesTitle("Draw offered · Hvid – Sort · skak");
  await black.press("Accept draw");
  await black.seesTitle("½–½ · Hvid – Sort · skak");
  await game.act("white", "rematch/offer");
  await black.seesTitle("Rematch offered · Hvid – Sort · skak");
});

test("the step buttons and the move list stay where they are", async (t) => {
  for (const viewport of Object.values(WINDOWS)) {
    const game = await service.create({ time_control: "1h" });
    await game.play("e4 e5");
    const white = await visit(t, "phone", game.link("white"), { viewport });
    const place = () => white.page.locator("#previous").boundingBox();
    const list = () => white.page.locator("#scoresheet").boundingBox();
    await white.seesMoves("e4 e5");
    const [before, listBefore] = [await place(), await list()];
    await white.touch(await white.centre(white.page.locator("#previous")));
    await white.sees("#headline", "After 1. e4");
    assert.deepEqual([await place(), await list()], [before, listBefore]);
    await game.act("black", "draw/offer");
    await white.sees("#offers", /offers a draw/);
    assert.deepEqual(await place(), before);
  }
});

test("the move list follows the game from its end, and otherwise stays where it is read", async (t) => {
  const game = await service.create();
  let ply = 0;
  const playOn = async (plies) => {
    for (const end = ply + plies; ply < end; ply++) {
      const { moves } = await game.call("GET", "/legal-moves");
      await game.play(moves[(ply * 7) % moves.length].uci);
    }
  };
  await playOn(40);
  const spectator = await visit(t, "phone", game.link());
  const list = spectator.page.locator("#scoresheet");
  const toEnd = () => list.evaluate((it) => Math.round(it.scrollHeight - it.clientHeight - it.scrollTop));
  const top = () => list.evaluate((it) => it.scrollTop);

  await spectator.seesMoves(await game.sans());
  await playOn(2);
  await spectator.seesMoves(await game.sans());
  await eventually(toEnd, 0);

  await list.evaluate((it) => it.scrollTo(0, 60));
  await playOn(2);
  await spectator.seesMoves(await game.sans());
  assert.equal(await top(), 60);
  await spectator.point(spectator.page.locator("#moves button").nth(14));
  await spectator.sees("#headline", /^After 8\./);
  assert.equal(await top(), 60);
});

test("the arrow keys go on stepping after a click on the board", async (t) => {
  const game = await service.create();
  await game.play("e4 e5");
  const white = await visit(t, "desktop", game.link("white"));
  await white.page.locator("#typed").click();
  await white.pointAt("g1f3");
  await white.seesMoves("e4 e5 Nf3");
  await white.page.keyboard.press("ArrowLeft");
  await white.sees("#headline", "After 1… e5");
});
