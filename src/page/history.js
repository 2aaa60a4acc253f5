// What a game's events say that the Game itself doesn't.

/** @import { Color, GameEvent, NotedMove } from "./types.js" */

/** @type {WeakMap<GameEvent[], History>} */
const histories = new WeakMap();

/** @param {{ events: GameEvent[] }} state */
export function historyOf({ events }) {
  const history = histories.get(events) ?? new History(events);
  histories.set(events, history);
  return history;
}

class History {
  /**
   * The moves that stand.
   * @type {NotedMove[]}
   */
  moves = [];

  /**
   * Who has ever moved, even if the move was taken back.
   * @type {Set<Color>}
   */
  haveMoved = new Set();

  /**
   * What has happened in the present position.
   * @type {GameEvent[]}
   */
  #recent = [];

  /** @param {GameEvent[]} events */
  constructor(events) {
    for (const event of events) {
      this.#add(event);
    }
    const first = events.filter(({ version }) => version === 1);
    this.latest = events.at(-1);
    this.version = this.latest?.version ?? 0;
    this.hasBeganEvent = events.some(({ type }) => type === "began");
    this.hasErasedPlayer = events.some(({ type }) => type === "player_erased");
    this.wasOverAtFirst = first.some(({ type }) => type === "finished");
    this.isImported = this.wasOverAtFirst || first.some(({ type }) => type === "moved");
  }

  /** @param {GameEvent} event */
  #add(event) {
    if (event.type === "moved" && event.move) {
      this.moves.push({ ...event.move, note: event.note ?? undefined });
      this.haveMoved.add(event.move.color);
      this.#recent = [];
    } else if (event.type === "taken_back" || event.type === "reopened") {
      this.moves.length -= event.plies ?? 0;
      this.#recent = [];
    } else {
      this.#recent.push(event);
    }
  }

  /**
   * Such an event by this player in the present position.
   * @param {Color} color
   * @param {string} type
   */
  justMade(color, type) {
    return this.#recent.find((event) => event.type === type && event.by === color);
  }
}
