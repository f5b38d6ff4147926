// Gathers what the recorder in a game's frame reports into episodes, and sends them to the run.
import { Digest } from "../../../engines/games/html/page/digest.js";
import { keepEpisode, sendEpisodes } from "./outbox.js";

/** @import {Destination} from "./outbox.js" */
/** @import {Action} from "./types.js" */

const MOST_STEPS = 36_000;
/** Later steps keep their input and lose their state, as in any trajectory. */
const MOST_LETTERS_OF_STATE = 3_000_000;
const MOST_EVENTS_IN_A_STEP = 20;
/** A game writes these reports itself, and must not be able to flood the journal. */
const MOST_EPISODES = 50;
const SHORTEST_EPISODE_MS = 1000;

/** @param {any} state */
function hasEnded(state) {
  return state?.outcome === "won" || state?.outcome === "lost";
}

export class Recording {
  isOn = true;
  #sent = 0;
  /** @type {any} */
  #state = {};
  /** @type {{first_state: unknown, steps: {action: Action, events: string[], state: unknown}[], digest: Digest, letters: number, ms: number} | null} */
  #episode = null;

  /** @param {Destination} destination */
  constructor(destination) {
    this.destination = destination;
  }

  /**
   * An episode runs from the first input to a win or a loss.
   * @param {{action: Action, events: string[], state: string}} step
   * @param {boolean} isAttended Whether the game has the keyboard. Other time is not play, and
   *   neither is what the game comes to in it.
   */
  add({ action, events, state }, isAttended) {
    const before = this.#state;
    const now = JSON.parse(state);
    if (!isAttended) {
      if (hasEnded(now)) this.finish();
      if (!this.#episode) this.#state = now;
      return;
    }
    this.#state = now;
    const isInput =
      action.keys.length + action.tap.length > 0 || action.wheel || (action.pointer && action.pointer.phase !== "move");
    if (this.isOn && isInput && !hasEnded(now))
      this.#episode ??= { first_state: before, steps: [], digest: new Digest(), letters: 0, ms: 0 };
    const episode = this.#episode;
    if (!episode) return;
    episode.digest.add(state);
    episode.letters += state.length;
    episode.ms += action.duration_ms;
    episode.steps.push({
      action,
      events: events.slice(0, MOST_EVENTS_IN_A_STEP),
      state: episode.letters < MOST_LETTERS_OF_STATE ? this.#state : null,
    });
    if (hasEnded(now) || episode.steps.length >= MOST_STEPS) this.finish();
  }

  discard() {
    this.#episode = null;
  }

  async finish(isPageClosing = false) {
    const episode = this.#episode;
    this.discard();
    if (!episode || episode.ms < SHORTEST_EPISODE_MS || ++this.#sent > MOST_EPISODES) return;
    const { first_state, steps, digest, ms } = episode;
    const report = { first_state, final_state: this.#state, steps, digest: String(digest) };
    keepEpisode({ to: this.destination, report, ms }, isPageClosing);
    await sendEpisodes();
  }
}
