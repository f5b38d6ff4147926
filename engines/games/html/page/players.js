// Where an episode's moves come from: a record of inputs, or a policy with a persona's flaws.
import { ActionTable, actionOffered, changesInput } from "./actions.js";
import { Fault } from "./fault.js";
import { OutsidePolicy, WalledPolicy } from "./policy.js";

/** @import {Record} from "./record.js" */
/** @import {Action, EpisodeRequest, Game, Inputs, Work} from "./types.js" */

/** @typedef {{delay: number, action: Action | null, done: boolean}} Move */

/** @type {Move} */
const STOP = { delay: 0, action: null, done: true };

export class Replayer {
  #table = new ActionTable();
  #next = 0;
  /** @type {Action[]} */
  #checked = [];

  /** @param {Inputs} inputs */
  constructor(inputs) {
    this.inputs = inputs;
  }

  /**
   * @param {Record} record
   * @returns {Work<Move>}
   */
  // eslint-disable-next-line require-yield -- Both players are called in the same way.
  *decide(record) {
    const step = this.inputs.steps[this.#next++];
    if (!step) return STOP;
    const [delay, number] = step;
    if (number >= 0) return { delay, action: (this.#checked[number] ??= this.#table.intern(this.inputs.actions[number])), done: false };
    const offers = legalActions(record.state, this.#table);
    return { delay, action: offers.length > 0 ? offers[~number % offers.length] : this.#table.intern({}), done: false };
  }
}

export class PolicyPlayer {
  #table = new ActionTable();
  /** @type {WalledPolicy | OutsidePolicy | null} */
  #policy = null;
  /** @type {string[]} */
  #held = [];
  #changes = 0;

  /**
   * @param {Game} game
   * @param {EpisodeRequest} request
   */
  constructor(game, request) {
    this.game = game;
    this.request = request;
  }

  /**
   * @param {Record} record
   * @returns {Work<Move>}
   */
  *decide(record) {
    if (!this.#policy) {
      const { policy, outside_policy } = this.game;
      if (!policy) throw new Fault("policy_error", "there is no policy, and no inputs to play");
      this.#policy = outside_policy ? new OutsidePolicy() : new WalledPolicy(policy);
      yield* this.#policy.reset(this.request.seed, this.request.profile);
    }
    const { action, done } = yield* this.#policy.act(record.state, record.frames, record.largeFields);
    if (action === null) return STOP;
    const move = { delay: 0, action: this.#table.parse(action), done };
    if (changesInput(move.action, this.#held)) {
      const { delays, slips } = this.request.handicap;
      const change = this.#changes++;
      if (delays.length > 0) move.delay = delays[change % delays.length];
      const slip = slips.length > 0 ? slips[change % slips.length] : 0;
      if (slip !== 0) move.action = this.#slipFrom(move.action, Math.abs(slip), record.state);
    }
    this.#held = move.action.keys;
    return move;
  }

  /**
   * @param {Action} meant
   * @param {number} slip
   * @param {string} state
   */
  #slipFrom(meant, slip, state) {
    const { duration_ms } = meant;
    const gist = gistOf(meant);
    const others = legalActions(state, this.#table, duration_ms).filter((other) => gistOf(other) !== gist);
    return others.length > 0 ? others[slip % others.length] : this.#table.intern({ keys: this.#held, duration_ms });
  }
}

/**
 * The observation's `actions`. A game may label them, or mean something else by the word, and
 * neither is a player's fault.
 * @param {string} state
 * @param {ActionTable} table
 * @param {number} [usualMs] For those that name no duration.
 */
function legalActions(state, table, usualMs) {
  const legal = state.includes('"actions":') ? JSON.parse(state).actions : null;
  return (Array.isArray(legal) ? legal : []).flatMap((entry) => {
    try {
      const asked = actionOffered(entry, usualMs);
      return asked ? [table.intern(asked)] : [];
    } catch {
      return [];
    }
  });
}

/**
 * What an action does, whatever it takes to do it.
 * @param {Action} action
 */
function gistOf({ keys, tap, pointer, wheel, text }) {
  return JSON.stringify([[...keys, ...tap].sort(), pointer, wheel, text]);
}
