// The whole games again, in Firefox and WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OPERA, playOpera } from "./opera.js";
import { startService } from "./service.js";
import { BROWSERS, visitWith } from "./webdriver.js";

const service = await startService();

for (const browser of Object.keys(BROWSERS)) {
  test(`friends play to mate through a restart, have a rematch and find it again, in ${browser}`, async (t) => {
    const white = await visitWith(t, browser, service.url);
    await white.fill("[name=name]", "Hvid");
    await white.click("[name=time][value='3d/move']");
    await white.click("[name=color][value=white]");
    await white.click("#create");

    const invitation = await white.value("#friend-link");
    const black = await visitWith(t, browser, invitation);
    await black.fill("#name", "Sort");
    await black.click("[value=join]");
    await black.click("dialog .primary");
    await white.sees("#top .name", "Sort");
    assert.doesNotMatch(await black.call("GET", "/url"), /#/);

    await playOpera([white, black], 0, 12);
    await white.seesMoves(OPERA.sans.slice(0, 12).join(" "));
    await service.kill();
    await white.sees("#connection", /Trying again/);
    await playOpera([white, black], 12, 13);
    await service.start();
    await playOpera([white, black], 13, OPERA.sans.length);
    await black.sees("#headline", "White wins by checkmate.");
    assert.equal(await service.gameAt(invitation).sans(), OPERA.sans.join(" "));

    await black.click("[value=offer_rematch]");
    await white.click("[value=accept_rematch]");
    await white.sees("#headline", "White to move");
    await white.pointAt("d7d5");
    await white.sees("#choices", /Your premove is d7 to d5/);
    await black.sees("#headline", "Your move");

    await black.open(`${service.url}/play`);
    await black.sees("#game-list .status", "Your move White wins by checkmate.");
    await black.click("#game-list .due a");
    await black.pointAt("d2d4");
    await black.seesMoves("d4 d5");
  });
}
