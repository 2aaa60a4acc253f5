// What the app does, straight against skak with its player's key.

import { createParser } from "eventsource-parser";
import { connect, type Game, ok, type Skak, sleep, type Update } from "./skak.js";
import { readStream } from "./stream.js";

/** Make one for each tap, so that only retries share a key. React Native has no `crypto.randomUUID`. */
function action(id: string): { path: { id: string }; header: { "Idempotency-Key": string } } {
  return { path: { id }, header: { "Idempotency-Key": `${Date.now()}-${Math.random()}` } };
}

export class Phone {
  private readonly skak: Skak;

  constructor(
    private readonly baseUrl: string,
    private readonly player: string,
    private readonly key: string,
  ) {
    this.skak = connect(baseUrl, key);
  }

  accept(id: string): Promise<Update> {
    return ok(this.skak.POST("/v1/games/{id}/join", { params: action(id), body: {} }));
  }

  /** `fen` is that of the position on screen. */
  move(id: string, fen: string, move: string): Promise<Update> {
    return ok(this.skak.POST("/v1/games/{id}/moves", { params: action(id), body: { move, expected_fen: fen } }));
  }

  resign(id: string): Promise<Update> {
    return ok(this.skak.POST("/v1/games/{id}/resign", { params: action(id) }));
  }

  /** Offers a rematch, or accepts the opponent's offer. Gives the new game's Update. */
  rematch(id: string): Promise<Update> {
    return ok(this.skak.POST("/v1/games/{id}/rematch/offer", { params: action(id) }));
  }

  /** The last ten games against one opponent. `outcome.at` is when each ended. */
  async history(opponent: string): Promise<Game[]> {
    const query = { player: this.player, opponent, status: "finished", limit: 10 } as const;
    return (await ok(this.skak.GET("/v1/games", { params: { query } }))).games;
  }

  /** Gives a warning for each game in which leave couldn't start, or will run out early. */
  async takeHoliday(until: string): Promise<string[]> {
    const params = { path: { player: this.player } };
    const { games } = await ok(this.skak.PUT("/v1/players/{player}/leave", { params, body: { until } }));
    return games.flatMap((game) => {
      if (game.problem) {
        return [game.problem.detail];
      }
      return game.until && Date.parse(game.until) < Date.parse(until) ? [`Your leave runs out at ${game.until}.`] : [];
    });
  }

  /** Shows the player's games whenever one changes. Throws once the key is dead: then sign in again. */
  async follow(show: (games: Game[]) => void): Promise<never> {
    while (true) {
      await this.followOnce(show);
      await sleep(1000);
    }
  }

  /** Each connection starts afresh, so a game that ended while the phone was away is gone. */
  private async followOnce(show: (games: Game[]) => void): Promise<void> {
    const games = new Map<string, Game>();
    let isReady = false;
    const parser = createParser({
      onEvent({ event, data }): void {
        if (event === "update") {
          const { game } = JSON.parse(data) as Update;
          games.set(game.id, game);
        }
        isReady ||= event === "ready";
        if (isReady) {
          show([...games.values()]);
        }
      },
    });

    const url = `${this.baseUrl}/v1/players/${encodeURIComponent(this.player)}/stream`;
    await readStream(url, this.key, (text) => parser.feed(text));
  }
}
