// The episode loop: start the game, then observe, decide and act until something ends it.
import { framesOf } from "./actions.js";
import { Camera } from "./camera.js";
import { Fault, crashFrom } from "./fault.js";
import { loadScenario } from "./hooks.js";
import { PolicyPlayer, Replayer } from "./players.js";
import { Record } from "./record.js";

/** @import {Controls} from "./controls.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Action, EpisodeRequest, Game, Work} from "./types.js" */

/**
 * The slow ways of playing that an episode has turned out to need.
 * @typedef {object} Care
 * @property {boolean} traced Whether to tell the instance of each move before making it.
 * @property {boolean} watchful Whether to look for unhandled rejections after each frame.
 * @property {number | null} lastFrame Where it will end, if that is known.
 * @property {number[]} lasting Frames after which the game stopped drawing until a picture.
 */

/** How much game time the start-up, or a promise from a hook, may take. */
const PATIENCE_SECONDS = 15;
const LONGEST_TAP_FRAMES = 4;
const FRAMES_PER_TURN = 16;

/** Unwinds an episode that is going to be played again. */
const PLAY_AGAIN = Symbol("play again");

export class Episode {
  /** Whose code is running, in words. The instance puts them in its report of a hang. */
  doing = "the game's start-up";
  /** Whether frames count: false until the first observation, and while a hook is awaited. */
  #measuring = false;
  #steps = 0;
  /** @type {Stage} */
  #stage = /** @type {any} */ (null);
  /** @type {Controls} */
  #controls = /** @type {any} */ (null);

  /**
   * @param {Game} game
   * @param {EpisodeRequest} request
   * @param {Care} care
   */
  constructor(game, request, care) {
    this.game = game;
    this.request = request;
    this.traced = care.traced;
    this.watchful = care.watchful;
    this.record = new Record(request);
    this.camera = request.capture.length > 0 ? new Camera(request, care.lastFrame, care.lasting) : null;
  }

  /**
   * @param {Stage} stage
   * @param {Controls} controls
   * @param {(() => void) | null} onLaunch Called before the first reset. Null for a stage that is running.
   * @returns {Work}
   */
  *play(stage, controls, onLaunch) {
    this.#stage = stage;
    this.#controls = controls;
    this.camera?.prepare(stage, 0);
    try {
      try {
        if (onLaunch) yield* this.#launch(onLaunch);
        yield* this.#start();
        this.record.outcome = yield* this.#loop();
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        this.record.fail(error);
      }
      yield* this.#takePictures(Infinity);
    } catch (error) {
      if (error !== PLAY_AGAIN) throw error;
    }
  }

  /**
   * @param {() => void} onLaunch
   * @returns {Work}
   */
  *#launch(onLaunch) {
    const stage = this.#stage;
    yield* stage.launch();
    this.#check();
    if (!stage.findHooks() && (yield { want: "hooks_promised" })) {
      // Hooks may come only once `start` has got past a title screen.
      const found = yield* this.#await(() => stage.findHooks() !== null, this.game.start.length === 0);
      if (!found && this.game.start.length === 0) throw neverRegistered();
    }
    // A reused page has run frames before its reset, so a new one must have too.
    if (stage.hooks?.reset) yield* this.#advance(1);
    onLaunch();
  }

  /** @returns {Work} */
  *#start() {
    const stage = this.#stage;
    const { hooks } = stage;
    if (hooks?.reset) {
      if (this.#turnTo("the game's reset()")) yield this.#trace();
      stage.reseed(this.request.seed);
      stage.clock.realign();
      yield* this.#resultOf(() => hooks.reset?.(this.request.seed));
      yield;
    }
    for (const action of this.game.start) yield* this.#perform(0, action);
    if (this.game.start.length > 0 && !stage.findHooks() && (yield { want: "hooks_promised" })) {
      if (!(yield* this.#await(() => stage.findHooks() !== null, true))) throw neverRegistered();
    }
    if (this.request.scenario) {
      if (this.#turnTo("the game's loadScenario()")) yield this.#trace();
      yield* this.#resultOf(() => loadScenario(stage.realm, stage.findHooks(), this.request.scenario));
    }
    if (stage.arrivals.queue.length > 0) yield* stage.settle();
    stage.drawing.tellsState = stage.findHooks() !== null;
    stage.renderers.restart(this.request.seed + this.request.rendering_offset);
    stage.emit = (name) => this.record.addEvent(name);
    this.#measuring = true;
  }

  /** @returns {Work<string>} The outcome. */
  *#loop() {
    const { record, request } = this;
    const player = request.inputs ? new Replayer(request.inputs) : new PolicyPlayer(this.game, request);
    for (let done = false; ; ) {
      yield* this.#observe();
      if (record.frames === 0) yield* this.#takePictures(0);
      if (record.ending) return record.ending;
      if (record.frames >= record.lastFrame) return "timeout";
      if (done) return "stopped";
      if (this.#turnTo("the policy")) yield this.#trace();
      const move = yield* player.decide(record);
      if (!move.action) return "stopped";
      done = move.done;
      record.addStep(move.delay, move.action);
      yield* this.#perform(move.delay, move.action);
    }
  }

  /** @returns {Work} */
  *#observe() {
    const hooks = this.#stage.findHooks();
    if (!hooks) return this.record.addUnobserved();
    if (this.#turnTo("the game's observe()")) yield this.#trace();
    const state = yield* this.#resultOf(() => hooks.observe());
    try {
      this.record.addObservation(state);
    } catch (error) {
      throw error instanceof Fault ? error : new Fault("crash", `the game's observation is not JSON: ${crashFrom(error).message}`);
    }
  }

  /**
   * @param {number} delay
   * @param {Action} action
   * @returns {Work}
   */
  *#perform(delay, action) {
    const controls = this.#controls;
    if (this.#turnTo("a frame of the game")) yield this.#trace();
    if (delay > 0 && !(yield* this.#advance(delay))) return;
    if (this.#measuring && this.record.frames >= this.record.lastFrame) return;
    let frames = framesOf(action);
    if (action.pointer || action.wheel) this.#stage.catchUp();
    yield* controls.press(action);
    this.#check();
    if (action.tap.length > 0) {
      // Long enough for a game that polls to see the key, and soon enough for it to react to the release.
      const tapFrames = Math.min(Math.ceil(frames / 2), LONGEST_TAP_FRAMES);
      if (!(yield* this.#advance(tapFrames))) return;
      frames -= tapFrames;
      yield* controls.endTap(action);
    }
    if (!(yield* this.#advance(frames))) return;
    if (action.pointer) {
      if (action.pointer.phase === "click") this.#stage.catchUp();
      yield* controls.endClick(action.pointer);
    }
    if (this.#stage.arrivals.queue.length > 0) yield* this.#stage.settle();
    this.#check();
  }

  /**
   * @param {number} frames
   * @returns {Work<boolean>} False if the episode's time ran out first.
   */
  *#advance(frames) {
    const { record } = this;
    for (; frames > 0; frames--) {
      if (this.#measuring) {
        if (record.frames >= record.lastFrame) return false;
        this.camera?.prepare(this.#stage, record.frames + 1);
        record.frames++;
      }
      yield* this.#stage.step();
      // The pump must get a turn now and then, or a long action would look like a hang.
      if (++this.#steps % FRAMES_PER_TURN === 0) yield record.hasLargePart ? { want: "part", part: record.takePart() } : undefined;
      if (this.watchful) yield* this.#checkRejections();
      this.#check();
      if (this.camera && this.#measuring) yield* this.#takePictures(record.frames);
    }
    return true;
  }

  /**
   * Calls one of the game's hooks, and waits if it returns a promise.
   * @param {() => any} hook
   * @returns {Work<unknown>}
   */
  *#resultOf(hook) {
    const stage = this.#stage;
    let result = stage.call(hook);
    if (typeof result?.then === "function") {
      let settled = false;
      result.then(
        (/** @type {unknown} */ value) => ((result = value), (settled = true)),
        (/** @type {unknown} */ error) => ((stage.crash ??= crashFrom(error)), (settled = true)),
      );
      yield;
      if (!settled && !(yield* this.#await(() => settled, true))) {
        throw new Fault("hang", `${this.doing} returned a promise that did not settle within ${PATIENCE_SECONDS} s of game time`);
      }
    }
    if (this.watchful) yield* this.#checkRejections();
    this.#check();
    return result;
  }

  /**
   * Lets loads end and unmeasured time pass until something is so.
   * @param {() => boolean} isSo
   * @param {boolean} insists Whether to wait, at the last, until the whole browser is idle.
   * @returns {Work<boolean>}
   */
  *#await(isSo, insists) {
    const measuring = this.#measuring;
    this.#measuring = false;
    yield* this.#stage.settle();
    for (let frame = 0; frame < PATIENCE_SECONDS * 60 && !isSo(); frame++) yield* this.#advance(1);
    if (insists && !isSo()) {
      yield new Promise(() => {});
      for (let frame = 0; frame < 60 && !isSo(); frame++) yield* this.#advance(1);
    }
    this.#measuring = measuring;
    return isSo();
  }

  /** @returns {Work} */
  *#checkRejections() {
    const rejection = yield* this.#stage.findRejection();
    this.#stage.crash ??= rejection;
  }

  #check() {
    if (this.#stage.outgrown) throw PLAY_AGAIN;
    if (this.#stage.crash) throw this.#stage.crash;
  }

  /**
   * @param {string} doing
   * @returns {boolean} Whether the instance must be told.
   */
  #turnTo(doing) {
    this.doing = doing;
    return this.traced;
  }

  /** @returns {import("./types.js").Wish} */
  #trace() {
    return { want: "trace", episode: this.record.trace(), part: this.record.takePart(), doing: this.doing };
  }

  /**
   * @param {number} upTo The last frame whose pictures are due.
   * @returns {Work}
   */
  *#takePictures(upTo) {
    if (!this.camera) return;
    yield* this.camera.shoot(this.#stage, this.record.frames, upTo);
    // Where the frames are known, playing on finds those of the later pictures too.
    if (upTo < Infinity && this.camera.lacked.includes(NaN)) throw PLAY_AGAIN;
  }
}

function neverRegistered() {
  return new Fault(
    "hang",
    `the game never finished loading: it has code to tell its state, but did not register it within ${PATIENCE_SECONDS} s of game time. If it waits for input first, put that input in game.start`,
  );
}
