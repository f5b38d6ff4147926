// What is kept of an episode, and the ending and time limit that follow from its observations.
import { Digest } from "./digest.js";
import { EventLog } from "./event_log.js";
import { Fault } from "./fault.js";
import { Sampler } from "./sampler.js";

/** @import {Action, EpisodeRequest, Inputs} from "./types.js" */

const LARGEST_OBSERVATION = 1 << 20;
/** As in messages/episode.hpp. */
const OPENING_FRAMES = 30 * 60;
/** A field with more letters is parsed only if the policy reads it. */
const LARGE_FIELD = 4096;
const LARGE_PART_LETTERS = 2 << 20;
const LETTERS_OF_AN_EVENT = 100;
/** Past this much text, states are no longer kept, so that an episode fits in one message. */
const MOST_STATE_LETTERS = 8 << 20;

export class Record {
  outcome = "timeout";
  frames = 0;
  /** @type {Fault | null} */
  fault = null;
  /** The latest observation, as JSON. */
  state = "{}";
  /** @type {number[]} Where each of its large fields, with its name, begins and ends. */
  largeFields = [];
  /** @type {"won" | "lost" | null} */
  ending = null;
  #observable = false;
  /** @type {string | null} */
  #firstState = null;
  #digest = new Digest();
  #openingDigest = "";
  #bestProgress = -Infinity;
  /** @type {Inputs} */
  #inputs = { actions: [], steps: [] };
  /** @type {Map<Action, number>} */
  #actionNumbers = new Map();
  /** @type {{area?: unknown, position?: unknown[]}} As last observed. */
  #place = {};
  /** @type {{frame: number, position: unknown[]} | null} */
  #lastMove = null;
  /** @type {string[]} */
  #states = [];
  #stateLetters = 0;
  #traced = { actions: 0, steps: 0 };

  /** @param {EpisodeRequest} request */
  constructor(request) {
    this.request = request;
    this.events = new EventLog(request.watch_events);
    this.sampler = new Sampler(request);
    /** The frame at which time runs out, as things stand. */
    this.lastFrame = request.max_frames;
  }

  /** @param {any} state */
  addObservation(state) {
    this.#observable = true;
    this.largeFields = [];
    const text = this.state.length > LARGE_FIELD && isPlain(state) ? this.#textByFields(state) : JSON.stringify(state);
    if (text?.[0] !== "{") throw new Fault("crash", `the game's observe() must return an object, and returned ${text?.slice(0, 80)}`);
    if (text.length > LARGEST_OBSERVATION) throw new Fault("crash", `the game's observation has ${text.length} characters; the limit is ${LARGEST_OBSERVATION}`);
    this.#add(text, typeof state.toJSON === "function" ? JSON.parse(text) : state);
  }

  /** For a game with no hooks, or one that is between two pages. */
  addUnobserved() {
    this.#add(this.state, JSON.parse(this.state));
  }

  /**
   * @param {number} delay
   * @param {Action} action Equal actions must be the same object.
   */
  addStep(delay, action) {
    let number = this.#actionNumbers.get(action);
    if (number === undefined) this.#actionNumbers.set(action, (number = this.#inputs.actions.push(action) - 1));
    this.#inputs.steps.push([delay, number]);
  }

  /** @param {string} name */
  addEvent(name) {
    this.events.add(this.frames, name);
  }

  /** Whether its events and samples should be handed over now, so that each message stays small. */
  get hasLargePart() {
    return this.sampler.letters + this.events.kept.length * LETTERS_OF_AN_EVENT > LARGE_PART_LETTERS;
  }

  /** The events and samples since the last call. */
  takePart() {
    return { events: this.events.kept.splice(0), samples: this.sampler.take() };
  }

  /** @param {Fault} fault */
  fail(fault) {
    this.fault = fault;
    this.outcome = fault.outcome;
  }

  summary() {
    return { ...this.#essentials(), ...this.takePart(), inputs: this.#inputs, events_left_out: Object.fromEntries(this.events.leftOut), states: this.#states };
  }

  /** A short summary, with only the inputs that are new since the last call. */
  trace() {
    const { actions, steps } = this.#inputs;
    const inputs = { actions: actions.slice(this.#traced.actions), steps: steps.slice(this.#traced.steps) };
    this.#traced = { actions: actions.length, steps: steps.length };
    return { ...this.#essentials(), inputs };
  }

  /**
   * What JSON.stringify gives, noting the large fields.
   * @param {any} state
   */
  #textByFields(state) {
    let text = "";
    for (const name of Object.keys(state)) {
      const value = JSON.stringify(state[name]);
      if (value === undefined) continue;
      const start = text.length + 1;
      text += `${text === "" ? "{" : ","}${JSON.stringify(name)}:${value}`;
      if (value.length > LARGE_FIELD) this.largeFields.push(start, text.length);
    }
    return text === "" ? "{}" : `${text}}`;
  }

  #essentials() {
    return {
      outcome: this.outcome,
      frames: this.frames,
      actions: this.#inputs.steps.length,
      digest: this.#digest.toString(),
      opening_digest: this.#openingDigest,
      // A game that failed before it could be asked is not known to lack hooks.
      observable: this.#observable || this.#firstState === null,
      first_state: JSON.parse(this.#firstState ?? "{}"),
      final_state: JSON.parse(this.state),
      fault: this.fault,
      last_move: this.#lastMove,
    };
  }

  /**
   * @param {string} text
   * @param {any} state
   */
  #add(text, state) {
    const { outcome, progress } = state;
    this.#firstState ??= text;
    this.state = text;
    this.#digest.add(text);
    if (this.frames >= OPENING_FRAMES) this.#openingDigest ||= this.#digest.toString();
    if (outcome === "won" || outcome === "lost") this.ending = outcome;
    if (typeof progress === "number" && progress > this.#bestProgress) {
      const { max_frames, stretch_frames } = this.request;
      this.#bestProgress = progress;
      this.lastFrame = Math.max(max_frames, Math.min(stretch_frames, this.frames + (max_frames >> 1)));
    }
    this.#follow(state);
    this.sampler.add(this.frames, state, text);
    if (this.request.keeps_states && (this.#stateLetters += text.length) <= MOST_STATE_LETTERS) this.#states.push(text);
  }

  /** @param {any} state */
  #follow({ area, position }) {
    const last = this.#place;
    const now = Array.isArray(position) && position.every(Number.isFinite) ? [...position] : undefined;
    const hasMoved = now && last.position && now.some((part, axis) => part !== last.position?.[axis]);
    this.#place = { area, position: now };
    if (hasMoved && area === last.area) this.#lastMove = { frame: this.frames, position: now };
  }
}

/** @param {any} state */
function isPlain(state) {
  return Object.prototype.toString.call(state) === "[object Object]" && typeof state.toJSON !== "function";
}
