// An episode's events. engines/games/godot/event_log.cpp keeps them by the same rules.

const ALL_KEPT = 10_000;
/** A game may make up a new name for each event. */
const MOST_UNWATCHED = 30_000;
const LONGEST_NAME = 100;
/** An unwatched event is kept again once the episode has grown by one part in so many. */
const PARTS_BETWEEN_REPEATS = 100;

export class EventLog {
  /** @type {{frame: number, name: string}[]} Those that have not been taken yet. */
  kept = [];
  /** @type {Map<string, number>} */
  leftOut = new Map();
  /** @type {Map<string, number>} */
  #lastFrames = new Map();
  #seen = 0;
  #unwatched = 0;

  /** @param {string[]} watched */
  constructor(watched) {
    this.watched = new Set(watched);
  }

  /**
   * @param {number} frame
   * @param {string} name
   */
  add(frame, name) {
    const isWatched = this.watched.has(name);
    if (!isWatched) name = name.slice(0, LONGEST_NAME);
    const last = this.#lastFrames.get(name);
    const gap = isWatched ? 0 : Math.floor(frame / PARTS_BETWEEN_REPEATS);
    const isDue = ++this.#seen <= ALL_KEPT || last === undefined || frame - last > gap;
    if (isDue && (isWatched || this.#unwatched++ < MOST_UNWATCHED)) {
      this.#lastFrames.set(name, frame);
      this.kept.push({ frame, name });
    } else if (last !== undefined) {
      this.leftOut.set(name, (this.leftOut.get(name) ?? 0) + 1);
    }
  }
}
