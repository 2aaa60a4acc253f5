// One person at the page, in a browser context of their own.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { eventually, PATIENCE_MS, withResolvers } from "./patience.js";

export const DEVICES = {
  phone: { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

const browser = await chromium.launch({
  executablePath: process.env.SKAK_TEST_CHROMIUM,
  args: ["--disable-quic", "--no-proxy-server"],
});
after(() => browser.close());

/**
 * Opens a link. When the test ends, the console must hold no error but those that it said to expect.
 * The settings are those of a Playwright context, and `prepare`, which runs before the link is opened.
 */
export async function visit(test, device, link, { prepare = async () => {}, ...settings } = {}) {
  const context = await browser.newContext({ ...DEVICES[device], locale: "en-GB", timezoneId: "UTC", ...settings });
  context.setDefaultTimeout(PATIENCE_MS);
  const visitor = new Visitor(await context.newPage(), device);
  test.after(async () => {
    const errors = visitor.errors.filter((error) => !visitor.expected.some((pattern) => pattern.test(error)));
    await context.close();
    assert.deepEqual(errors, []);
  });
  await prepare(visitor);
  await visitor.page.goto(link);
  return visitor;
}

class Visitor {
  errors = [];
  expected = [];

  constructor(page, device) {
    this.page = page;
    this.device = device;
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) {
        this.errors.push(`${message.text()} at ${message.location().url}`);
      }
    });
  }

  /** Chromium itself logs each request that fails, which no page can prevent. */
  expectFailedRequests(cause) {
    this.expected.push(new RegExp(`^Failed to load resource: .*(${cause})`));
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  /** Taps on a phone, and clicks on a desktop. */
  point(locator) {
    return this.device === "phone" ? locator.tap() : locator.click();
  }

  press(name) {
    return this.point(this.page.getByRole("button", { name, exact: true }));
  }

  answer(name) {
    return this.point(this.page.getByRole("dialog").getByRole("button", { name, exact: true }));
  }

  async select(square) {
    await this.point(this.page.locator(`.movable[data-square="${square}"]`));
  }

  /** Points at one square and then at the other. */
  async pointAt(move) {
    await this.select(move.slice(0, 2));
    await this.point(this.square(move.slice(2)));
  }

  /** With a finger on a phone, and the mouse on a desktop. */
  async drag(move) {
    await this.page.locator(`.movable[data-square="${move.slice(0, 2)}"]`).waitFor();
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    const [from, to] = [
      await this.centre(this.square(move.slice(0, 2))),
      await this.centre(this.square(move.slice(2))),
    ];
    if (this.device === "desktop") {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y, { steps: 4 });
      await this.page.mouse.up();
      return;
    }
    await this.touch(from, { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, to);
  }

  /** A finger goes down at the first point, through the others, and up. Nothing is waited for. */
  async touch(first, ...rest) {
    this.touchscreen ??= await this.page.context().newCDPSession(this.page);
    const send = (type, ...touchPoints) => this.touchscreen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", first);
    for (const point of rest) {
      await send("touchMove", point);
    }
    await send("touchEnd");
  }

  async centre(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async type(text) {
    await this.page.locator("#typed").fill(text);
    await this.page.keyboard.press("Enter");
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  sees(selector, expected) {
    return eventually(() => this.text(selector), expected);
  }

  awaitTurn() {
    return this.sees("#headline", /^Your move/);
  }

  seesMoves(sans) {
    return eventually(async () => (await this.page.locator("#moves button").allInnerTexts()).join(" "), sans);
  }

  seesChoices(...labels) {
    return eventually(() => this.page.locator(":is(#offers, #choices) button").allInnerTexts(), labels);
  }

  seesDialog(heading) {
    return eventually(() => this.page.locator("dialog[open] h2").allInnerTexts(), heading ? [heading] : []);
  }

  seesTitle(title) {
    return eventually(() => this.page.title(), title);
  }

  value(selector) {
    return this.page.locator(selector).inputValue();
  }

  async goOffline() {
    this.expectFailedRequests("net::ERR_");
    await this.page.context().setOffline(true);
    await this.sees("#connection", /^You are offline/);
  }

  async goOnline() {
    await this.page.context().setOffline(false);
    await this.sees("#connection", "");
  }

  /** Keeps the page from hearing of changes, as a slow link would, until the function that this gives is called. */
  async holdNews() {
    const { promise, resolve } = withResolvers();
    await this.page.route(/wait=/, (route) => promise.then(() => route.continue()).catch(() => {}));
    const held = this.page.waitForRequest(/wait=/);
    await this.page.reload();
    await held;
    return resolve;
  }

  seesMarked(mark, ...squares) {
    const marked = this.page.locator(`.square.${mark}`);
    return eventually(() => marked.evaluateAll((all) => all.map((one) => one.dataset.square).sort()), squares.sort());
  }

  seesPiece(square, piece) {
    return eventually(() => this.square(square).locator(".piece").getAttribute("data-piece"), piece);
  }

  /**
   * In light and in dark: the page fits its window and has no serious fault of accessibility.
   * Screenshots go into the folder that SKAK_TEST_SCREENSHOTS names.
   */
  async inspect(state) {
    const { page, device } = this;
    await page.evaluate(axe.source);
    await page.evaluate(() => Promise.all(document.getAnimations().map((animation) => animation.finished)));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);

    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      if (process.env.SKAK_TEST_SCREENSHOTS) {
        const path = join(process.env.SKAK_TEST_SCREENSHOTS, `${state}-${device}-${colorScheme}.png`);
        await page.screenshot({ path, fullPage: true });
      }
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      const findings = serious.flatMap(({ nodes }) => nodes.map((node) => `${node.html}: ${node.failureSummary}`));
      assert.deepEqual(findings, [], `${state}, ${colorScheme}`);
    }
  }
}
