// A person at the page in Firefox or WebKit, which Playwright drives only in builds of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { eventually } from "./patience.js";
import { freePort } from "./service.js";

/** Where the WebDriver standard keeps an element's id. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

export const BROWSERS = {
  Firefox: {
    command: (port) => ["geckodriver", "--port", port, "--websocket-port", 0],
    capabilities: { "moz:firefoxOptions": { binary: process.env.SKAK_TEST_FIREFOX, args: ["-headless"] } },
  },
  WebKit: {
    command: (port) => [
      "xvfb-run",
      "--auto-servernum",
      "-s",
      "-screen 0 1280x900x24",
      "WebKitWebDriver",
      `--port=${port}`,
    ],
    capabilities: {},
  },
};

export async function visitWith(test, browser, link) {
  const { command, capabilities } = BROWSERS[browser];
  const port = await freePort();
  const [program, ...args] = command(port);
  // A group of its own, so that the browser and any display end with it.
  const driver = spawn(program, args, { stdio: "ignore", detached: true });
  const visitor = new Visitor(`http://127.0.0.1:${port}`);
  test.after(async () => {
    await visitor.call("DELETE", "").catch(() => {});
    process.kill(-driver.pid);
  });

  await eventually(async () => (await visitor.call("GET", "/status")).ready, true);
  const { sessionId } = await visitor.call("POST", "/session", { capabilities: { alwaysMatch: capabilities } });
  visitor.url += `/session/${sessionId}`;
  await visitor.call("POST", "/window/rect", { width: 1200, height: 860 });
  await visitor.open(link);
  return visitor;
}

/** It has those methods of Chromium's visitor that a whole game needs. */
class Visitor {
  constructor(url) {
    this.url = url;
  }

  async call(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.url + path, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  }

  open(url) {
    return this.call("POST", "/url", { url });
  }

  #run(script, ...args) {
    return this.call("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  /** Waits until a click in the middle of the element would reach it. */
  async #centre(selector) {
    const find = (selector) => {
      const element = document.querySelector(selector);
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      const centre = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      const isReady = !element.matches(":disabled, [aria-disabled=true]");
      return isReady && element.contains(document.elementFromPoint(centre.x, centre.y)) ? centre : null;
    };
    let centre;
    await eventually(async () => {
      centre = await this.#run(find, selector);
      return centre ? "in reach" : selector;
    }, "in reach");
    return centre;
  }

  /** The mouse goes down at the first point, and up at the last. */
  #stroke(first, ...rest) {
    const moveTo = (point) => ({ type: "pointerMove", ...point });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [moveTo(first), down, ...rest.map(moveTo), up];
    return this.call("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async click(selector) {
    await this.#stroke(await this.#centre(selector));
  }

  async pointAt(move) {
    await this.click(`.movable[data-square="${move.slice(0, 2)}"]`);
    await this.click(`[data-square="${move.slice(2)}"]`);
  }

  async drag(move) {
    const from = await this.#centre(`.movable[data-square="${move.slice(0, 2)}"]`);
    await this.#stroke(from, await this.#centre(`[data-square="${move.slice(2)}"]`));
  }

  async fill(selector, text) {
    await this.#centre(selector);
    const element = await this.call("POST", "/element", { using: "css selector", value: selector });
    await this.call("POST", `/element/${element[ELEMENT]}/value`, { text });
  }

  type(text) {
    const enter = "\uE007";
    return this.fill("#typed", text + enter);
  }

  async value(selector) {
    await this.#centre(selector);
    return this.#run((selector) => document.querySelector(selector).value, selector);
  }

  sees(selector, expected) {
    const read = (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent).join(" ");
    return eventually(() => this.#run(read, selector), expected);
  }

  seesMoves(sans) {
    return this.sees("#moves button", sans);
  }
}
