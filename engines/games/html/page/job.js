// Gives each episode of a job its stage, and plays it again when a shortcut turns out not to hold.
import { Controls } from "./controls.js";
import { DRAW_ALL, DRAW_LAZILY, MUTE_ALL } from "./drawing.js";
import { Episode } from "./episode.js";
import { Stage } from "./stage.js";
import { WebStorage } from "./storage.js";

/** @import {Camera} from "./camera.js" */
/** @import {Care} from "./episode.js" */
/** @import {Fidelity} from "./stage.js" */
/** @import {EpisodeRequest, Game, Shortcuts, Wish, Work} from "./types.js" */

export class Job {
  /** @type {Stage | undefined} */
  stage;
  /** @type {Controls | undefined} */
  controls;
  /** @type {Episode | undefined} */
  #episode;
  /** @type {WebStorage | null} What the game had stored before its first reset, if its page may be reused. */
  #valuesAtLaunch = null;
  #loads = 0;

  /**
   * @param {Game} game
   * @param {Shortcuts} shortcuts
   * @param {Job} [previous]
   */
  constructor(game, shortcuts, previous) {
    this.game = game;
    this.shortcuts = shortcuts;
    this.stage = previous?.stage;
    this.controls = previous?.controls;
    /** What this instance's game has been found to need: levels of drawing, every 2D frame before a picture, and driven animations. */
    this.needs = previous?.needs ?? { muted: MUTE_ALL, drawn: DRAW_LAZILY, everyFrame: false, animations: false };
  }

  /**
   * @param {EpisodeRequest} request
   * @param {boolean} traced
   * @returns {Work<Wish>}
   */
  *play(request, traced) {
    this.#loads = 0;
    /** @type {Care} */
    const care = { traced, watchful: false, lastFrame: null, lasting: [] };
    for (; ; yield { want: "restart" }) {
      const episode = (this.#episode = new Episode(this.game, request, care));
      const isReused = request.capture.length === 0 && (yield* this.#reuseStage());
      const { stage, controls } = isReused ? this : yield* this.#newStage(request.seed, this.#fidelityFor(request));
      if (!stage || !controls) throw new Error("an episode has no stage");
      yield* episode.play(stage, controls, isReused ? null : () => this.#keepForReuse(stage));
      const mustRepeat = yield* this.#learnFrom(episode, stage, care);
      if (mustRepeat || episode.record.fault || stage.navigated) this.#valuesAtLaunch = null;
      if (!mustRepeat) return { want: "finish", episode: episode.record.summary(), loads: this.#loads };
    }
  }

  abandon() {
    return { episode: this.#episode?.record.summary(), doing: this.#episode?.doing };
  }

  /**
   * @param {EpisodeRequest} request
   * @returns {Fidelity}
   */
  #fidelityFor(request) {
    const { in_page_input, muted_drawing, counted_jobs, sparse_rendering } = this.shortcuts;
    const pictures = request.capture.length > 0;
    const drawing = muted_drawing && !pictures ? this.needs.muted : this.needs.drawn;
    return {
      drawing,
      pictures,
      everyFrame: pictures && this.needs.everyFrame,
      mutesScreens: muted_drawing,
      sparseRendering: sparse_rendering && drawing < DRAW_ALL,
      animations: !muted_drawing || this.needs.animations,
      realInput: !in_page_input,
      countedJobs: counted_jobs,
    };
  }

  /**
   * Takes more care over whatever went wrong, other than by the game's fault.
   * @param {Episode} episode
   * @param {Stage} stage
   * @param {Care} care
   * @returns {Work<boolean>} Whether anything did.
   */
  *#learnFrom(episode, stage, care) {
    if (stage.outgrown === "drawing") {
      this.needs.muted = stage.fidelity.drawing + 1;
      this.needs.drawn = Math.max(this.needs.drawn, this.needs.muted);
    } else if (stage.outgrown === "animations") {
      this.needs.animations = true;
    } else if (episode.camera?.lacked.length) {
      this.#drawMore(episode.camera, episode.record.frames, care);
    } else if (!care.watchful && (yield* stage.findRejection())) {
      // Looking for a rejection after each frame is slow, so only this play does.
      care.watchful = true;
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {Camera} camera One whose picture lacked something.
   * @param {number} frames How far the episode was played.
   * @param {Care} care
   */
  #drawMore(camera, frames, care) {
    const unwatched = camera.lacked.filter((frame) => frame > 0 && !care.lasting.includes(frame));
    if (!camera.foresaw(frames) && care.lastFrame === null) care.lastFrame = frames;
    else if (camera.lacked.includes(NaN) && !this.needs.everyFrame) this.needs.everyFrame = true;
    else if (unwatched.length === 0) this.needs.drawn = DRAW_ALL;
    care.lasting.push(...new Set(unwatched));
  }

  /** @param {Stage} stage */
  #keepForReuse(stage) {
    if (this.shortcuts.page_reuse && stage.hooks?.reset && !stage.fidelity.pictures) this.#valuesAtLaunch = new WebStorage().become(stage.storage);
  }

  /** @returns {Work<boolean>} */
  *#reuseStage() {
    if (!this.#valuesAtLaunch || !this.stage || !this.controls) return false;
    this.stage.emit = () => {};
    yield* this.controls.releaseAll();
    this.stage.storage.become(this.#valuesAtLaunch);
    return !this.stage.crash && !this.stage.navigated;
  }

  /**
   * @param {number} seed
   * @param {Fidelity} fidelity
   * @returns {Work<{stage: Stage, controls: Controls}>}
   */
  *#newStage(seed, fidelity) {
    this.#valuesAtLaunch = null;
    this.stage?.close();
    if (this.controls) yield* this.controls.withdraw();
    if (this.stage?.usedDatabase) yield { want: "empty_storage" };
    /** @param {Fidelity} [of] */
    const stopsTimeline = (of) => Boolean(of?.animations || of?.pictures);
    if (stopsTimeline(fidelity) !== stopsTimeline(this.stage?.fidelity)) yield { want: "timeline", stopped: stopsTimeline(fidelity) };
    this.#loads++;
    this.stage = new Stage(this.game, seed, fidelity);
    this.controls = new Controls(this.stage);
    return { stage: this.stage, controls: this.controls };
  }
}
