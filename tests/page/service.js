// A Redis and a skak of a test file's own, on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a program, and waits until it has written this text. */
function launch(program, args, env, ready) {
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  process.on("exit", () => child.kill("SIGKILL"));
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        if (ready.test(output)) {
          resolve(child);
        }
      });
    }
    child.on("exit", () => reject(new Error(`${program} stopped: ${output}`)));
  });
}

async function kill(child) {
  if (child.kill("SIGKILL")) {
    await once(child, "exit");
  }
}

export async function startService(variables = {}) {
  const redisPort = await freePort();
  const folder = await mkdtemp(join(tmpdir(), "skak-page-"));
  const safe = ["--appendonly", "yes", "--appendfsync", "always"];
  const redisArgs = ["--bind", "127.0.0.1", "--port", redisPort, "--save", "", "--dir", folder, ...safe];
  const redis = await launch("redis-server", redisArgs, process.env, /Ready to accept/);
  const service = new Service(await freePort(), { SKAK_STORE: `redis://127.0.0.1:${redisPort}`, ...variables });
  service.redis = redis;
  await service.start();
  after(async () => {
    await Promise.all([service.kill(), kill(redis)]);
    await rm(folder, { recursive: true });
  });
  return service;
}

class Service {
  constructor(port, variables) {
    this.url = `http://127.0.0.1:${port}`;
    this.variables = { SKAK_LISTEN: `127.0.0.1:${port}`, ...variables };
  }

  async start() {
    this.process = await launch(process.env.SKAK_BINARY, [], this.variables, /listening/i);
  }

  kill() {
    return kill(this.process);
  }

  async call(method, path, token, body) {
    const response = await fetch(`${this.url}/${path}`, {
      method,
      // No connection is kept, since one would be dead after a restart.
      headers: { Connection: "close", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text ? JSON.parse(text) : null;
  }

  /** Stops skak or its Redis while `work` runs, with every connection left open. */
  async whileFrozen(process, work) {
    process.kill("SIGSTOP");
    try {
      await work();
    } finally {
      process.kill("SIGCONT");
    }
  }

  async import(pgn) {
    const response = await fetch(`${this.url}/v1/imports`, { method: "POST", body: pgn });
    const [{ game, tokens }] = (await response.json()).games;
    return new Game(this, game.id, tokens);
  }

  /** The game that a link leads to, with the tokens that the test has learnt. */
  gameAt(link, tokens = {}) {
    return new Game(this, new URL(link).pathname.split("/").at(-1), tokens);
  }

  async create(settings = {}, apiKey = undefined) {
    const players = { white: { name: "Hvid" }, black: { name: "Sort" } };
    const { game, tokens } = await this.call("POST", "v1/games", apiKey, { ...players, ...settings });
    return new Game(this, game.id, tokens);
  }
}

/** A game as the API has it, beside the page. */
class Game {
  constructor(service, id, tokens) {
    Object.assign(this, { service, id, tokens });
  }

  link(seat) {
    return `${this.service.url}/play/${this.id}${seat ? `#${this.tokens[seat]}` : ""}`;
  }

  call(method, rest, seat, body) {
    return this.service.call(method, `v1/games/${this.id}${rest}`, this.tokens[seat], body);
  }

  act(seat, route, body) {
    return this.call("POST", `/${route}`, seat, body);
  }

  async play(moves) {
    for (const move of moves.split(" ")) {
      const { turn } = await this.call("GET", "");
      await this.act(turn, "moves", { move });
    }
  }

  async sans() {
    const { moves } = await this.call("GET", "/moves");
    return moves.map(({ san }) => san).join(" ");
  }
}
