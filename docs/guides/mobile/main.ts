// Commands that stand in for your server's routes and your app's screens.

import { createRequire } from "node:module";
import { Phone } from "./phone.js";
import { Server } from "./server.js";
import { connect, inbox, Refused } from "./skak.js";

// React Native and browsers have this built in.
globalThis.XMLHttpRequest = createRequire(import.meta.url)("xmlhttprequest").XMLHttpRequest;

const { SKAK_URL = "http://localhost:8080", SKAK_KEY = "", WEBHOOK_SECRET = "" } = process.env;
const { PLAYER = "", PLAYER_KEY = "" } = process.env;

const server = new Server(connect(SKAK_URL, SKAK_KEY));
const asPlayer = connect(SKAK_URL, PLAYER_KEY);
const phone = new Phone(SKAK_URL, PLAYER, PLAYER_KEY);

const commands: Record<string, (...words: string[]) => unknown> = {
  serve: (port) => server.receiveWebhooks(Number(port), WEBHOOK_SECRET),
  "sign-in": (player) => server.signIn(player),
  "sign-out": (player) => server.signOutEverywhere(player),
  challenge: (tap, challenger, opponent) => server.challenge(tap, challenger, opponent),
  rename: (player, name) => server.rename(player, name),
  "delete-account": (player) => server.deleteAccount(player),

  inbox: async () => JSON.stringify((await inbox(asPlayer, PLAYER)).map((game) => game.id)),
  history: async (opponent) =>
    JSON.stringify((await phone.history(opponent)).map((game) => [game.id, game.outcome?.result])),
  accept: async (id) => (await phone.accept(id)).game.status,
  move: async (id, fen, move) => (await phone.move(id, fen, move)).game.fen,
  resign: async (id) => (await phone.resign(id)).game.outcome?.text,
  rematch: async (id) => (await phone.rematch(id)).game.id,
  holiday: async (until) => JSON.stringify(await phone.takeHoliday(until)),
  follow: () =>
    phone.follow((games) => console.log(JSON.stringify(games.map(({ id, status, ply }) => ({ id, status, ply }))))),
};

const [name = "", ...words] = process.argv.slice(2);
const command = commands[name];
if (command?.length !== words.length) {
  console.error(`Give one of these, with its arguments: ${Object.keys(commands).join(", ")}.`);
  process.exit(2);
}
try {
  const result = await command(...words);
  if (result !== undefined) {
    console.log(result);
  }
} catch (error) {
  console.error(error instanceof Refused ? error.message : error);
  process.exit(1);
}
