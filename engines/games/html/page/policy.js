// A policy gets observations as text and answers with text. It can reach nothing else.
import { POLICY_STREAM, generator, seededState } from "./chance.js";
import { FIRST_DATE, FRAME_MS } from "./clock.js";
import { Fault } from "./fault.js";
import { servePolicy, watchBuiltIns } from "./policy_realm.js";
import { installDate } from "./timing.js";

/** @import {Script, Work} from "./types.js" */

/** @typedef {{action: string | null, done: boolean}} Decision The action is JSON. */

const REALM_SOURCE = `(${servePolicy})(${generator}, ${installDate}, ${watchBuiltIns})\n//# sourceURL=/.rgc/policy_realm.js`;
const MAY_QUEUE_JOBS = /async|Promise|\.then\b|Async|WebAssembly/;

/** A ShadowRealm: built-ins of its own, and no window. */
class Room {
  /** @type {Room | null} */
  static #last = null;
  #realm = new (Reflect.get(window, "ShadowRealm"))();
  /** @type {(method: string, text: string, now: number) => string} */
  #call = this.#realm.evaluate(REALM_SOURCE);
  /** @type {Script | null} */
  #script = null;

  /**
   * A room that holds this script, and nothing that an earlier episode left.
   * @param {Script} script
   */
  static for(script) {
    const room = Room.#last?.call("inspect", "", 0) === "Dtrue" ? Room.#last : new Room();
    Room.#last = room;
    if (room.#script?.source !== script.source || room.#script.name !== script.name) room.#load(script);
    return room;
  }

  /**
   * @param {string} method
   * @param {string} text
   * @param {number} now
   * @returns {string | null} Null if it threw, since the wall lets no error through.
   */
  call(method, text, now) {
    const call = this.#call;
    try {
      return call(method, text, now);
    } catch {
      return null;
    }
  }

  /**
   * The script becomes a function's body, so each episode gets its top-level variables afresh.
   * @param {Script} script
   */
  #load(script) {
    const ending = `;return typeof Policy === "undefined" ? null : Policy })\n//# sourceURL=${encodeURI(script.name)}`;
    try {
      // Compiled alone first, so that a stray brace cannot close the wrapper.
      new Function(script.source);
      this.#realm.evaluate(`definePolicy(function () { ${script.source}\n${ending}`);
    } catch (error) {
      throw syntaxFault(script, error);
    }
    this.#script = script;
  }
}

/** A JavaScript policy, which runs beside the game. */
export class WalledPolicy {
  /** @param {Script} script */
  constructor(script) {
    this.name = script.name;
    this.room = Room.for(script);
    this.mayQueueJobs = MAY_QUEUE_JOBS.test(script.source);
  }

  /**
   * @param {number} seed
   * @param {string} profile
   * @returns {Work}
   */
  *reset(seed, profile) {
    const state = [...seededState(seed, POLICY_STREAM)];
    yield* this.#ask("reset", JSON.stringify({ state, seed, profile }), 0);
  }

  /**
   * @param {string} state
   * @param {number} frame
   * @param {number[]} largeFields
   * @returns {Work<Decision>}
   */
  *act(state, frame, largeFields) {
    if (largeFields.length > 0) this.room.call("expect", largeFields.join(), 0);
    const reply = yield* this.#ask("act", state, frame);
    return reply[0] === "A" ? { action: reply.slice(1), done: false } : checkedDecision(parseOrNull(reply.slice(1)));
  }

  /**
   * @param {string} method
   * @param {string} text
   * @param {number} frame
   * @returns {Work<string>}
   */
  *#ask(method, text, frame) {
    let reply = this.room.call(method, text, FIRST_DATE + Math.floor(frame * FRAME_MS));
    // Its promise jobs run now, so that a loop of them is laid at its door.
    if (this.mayQueueJobs || reply === "W") yield;
    if (reply === "W") reply = this.room.call("collect", "", 0);
    if (reply === "W") throw this.#error(`${method}() returned a promise that never settles. A policy has no timers or network to wait for`);
    if (typeof reply !== "string") throw this.#error(`${method}() failed with a value that cannot be shown`);
    if (reply[0] !== "E") return reply;
    const [message, stack] = parseOrNull(reply.slice(1)) ?? [];
    throw this.#error(String(message), String(stack));
  }

  /** @param {string} message */
  #error(message, stack = "") {
    return new Fault("policy_error", `${this.name}: ${message}`, stack);
  }
}

/** A policy in another language, which the host runs in a sandbox of its own. */
export class OutsidePolicy {
  /**
   * @param {number} seed
   * @param {string} profile
   * @returns {Work}
   */
  *reset(seed, profile) {
    yield* this.#ask(JSON.stringify({ method: "reset", seed, profile }), true);
  }

  /**
   * @param {string} state
   * @returns {Work<Decision>}
   */
  *act(state) {
    return checkedDecision(yield* this.#ask(`{"method":"act","state":${state}}`));
  }

  /**
   * @param {string} line
   * @returns {Work<unknown>}
   */
  *#ask(line, first = false) {
    const { result, error } = yield { want: "policy", line, first };
    if (error === null) return result;
    const [message, ...stack] = error.split("\n");
    throw Object.assign(new Fault("policy_error", message), { stack: stack.join("\n") });
  }
}

/** @param {string} text */
function parseOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {any} decision
 * @returns {Decision}
 */
function checkedDecision(decision) {
  if (decision?.action) return { action: JSON.stringify(decision.action), done: Boolean(decision.done) };
  if (decision?.done) return { action: null, done: true };
  throw new Fault("policy_error", `act() must return {action: {keys: [...], duration_ms: 100}} or {done: true}, and returned ${JSON.stringify(decision).slice(0, 200)}`);
}

/**
 * Only the report of a syntax error knows its line.
 * @param {Script} script
 * @param {unknown} error
 */
function syntaxFault({ name, source }, error) {
  const linesOfWrapper = 2;
  let place = name;
  addEventListener("error", (event) => (place += `:${Math.min(event.lineno - linesOfWrapper, source.split("\n").length)}`), { once: true });
  reportError(error);
  const hint = /^\s*(import|export)\b/m.test(source) ? ". A policy is a plain script, with no import or export" : "";
  return new Fault("policy_error", `${place}: ${error}${hint}`);
}
