// Gathers what the recorder in a game's frame reports into episodes, and sends them to the run.
import { Digest } from "../../../engines/games/html/page/digest.js";
import { duration } from "./format.js";
import { messageOf, notify } from "./notices.js";
import { send } from "./source.js";

/** @import {Action} from "./types.js" */

const MOST_STEPS = 36_000;
/** Later steps keep their input and lose their state, as in any trajectory. */
const MOST_LETTERS_OF_STATE = 3_000_000;
const MOST_EVENTS_IN_A_STEP = 20;
/** A game writes these reports itself, and must not be able to flood the journal. */
const MOST_EPISODES = 50;
const SHORTEST_EPISODE_MS = 1000;

export class Recording {
  isOn = true;
  #sent = 0;
  /** @type {any} */
  #state = {};
  /** @type {{first_state: unknown, steps: object[], digest: Digest, letters: number, ms: number} | null} */
  #episode = null;

  /** @param {string} session */
  constructor(session) {
    this.session = session;
  }

  get hasUnsent() {
    return (this.#episode?.ms ?? 0) >= SHORTEST_EPISODE_MS;
  }

  /**
   * An episode runs from the first input to a win or a loss.
   * @param {{action: Action, events: string[], state: string}} step
   */
  add({ action, events, state }) {
    const hasEnded = () => this.#state?.outcome === "won" || this.#state?.outcome === "lost";
    const before = this.#state;
    this.#state = JSON.parse(state);
    const isInput =
      action.keys.length + action.tap.length > 0 || action.wheel || (action.pointer && action.pointer.phase !== "move");
    if (this.isOn && isInput && !hasEnded())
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
    if (hasEnded() || episode.steps.length >= MOST_STEPS) this.finish();
  }

  discard() {
    this.#episode = null;
  }

  async finish() {
    const episode = this.hasUnsent && this.#episode;
    this.discard();
    if (!episode || ++this.#sent > MOST_EPISODES) return;
    const { first_state, steps, digest, ms } = episode;
    await send(`sessions/${this.session}/episodes`, {
      first_state,
      final_state: this.#state,
      steps,
      digest: String(digest),
    }).then(
      () => notify(`Recorded ${duration(ms / 1000)} of your play for the next Designer.`),
      (error) => notify(`Your play was not recorded. ${messageOf(error)}`, "bad"),
    );
  }
}
