// One launch of the game: its frame, with the time, chance and loading that it runs on.
import { Animations } from "./animations.js";
import { Arrivals } from "./arrivals.js";
import { installAudio } from "./audio.js";
import { CanvasMemory } from "./canvas_memory.js";
import { GAME_STREAM, installChance, seededState } from "./chance.js";
import { Clock } from "./clock.js";
import { DRAW_LAZILY, Drawing } from "./drawing.js";
import { Fault, crashFrom, crashOf, placeOf } from "./fault.js";
import { foreignHooks, installBridge } from "./hooks.js";
import { installLoading, offlineErrors } from "./loading.js";
import { installMedia } from "./media.js";
import { installMessages } from "./messages.js";
import { installObservers } from "./observers.js";
import { listen } from "./patch.js";
import { PointerState } from "./pointer_state.js";
import { PromiseJobs } from "./promise_jobs.js";
import { otherTasks } from "./pump.js";
import { Renderers } from "./renderers.js";
import { installRewriting } from "./rewriting.js";
import { Scrolling } from "./scrolling.js";
import { WebStorage } from "./storage.js";
import { installSurroundings } from "./surroundings.js";
import { installTiming } from "./timing.js";
import { installWorkers } from "./workers.js";

/** @import {Hooks} from "./hooks.js" */
/** @import {Game, Realm, Script, Work} from "./types.js" */

/**
 * How much of the browser's real work is done.
 * @typedef {object} Fidelity
 * @property {number} drawing A level of drawing.js.
 * @property {boolean} everyFrame Whether a 2D screen keeps what each frame paints.
 * @property {boolean} mutesScreens Whether a 2D screen is painted only just before a picture.
 * @property {boolean} sparseRendering Whether the game's renderer is called only now and then.
 * @property {boolean} animations Whether they are driven in every frame.
 * @property {boolean} pictures Whether any will be taken.
 * @property {boolean} realInput
 * @property {boolean} countedJobs Whether promise jobs run only after callbacks that may have queued one.
 */

const GENERATIONS_AT_LAUNCH = 64;
const GENERATIONS_IN_A_FRAME = 4;

export class Stage {
  clock = new Clock();
  storage = new WebStorage();
  arrivals = new Arrivals((callback) => this.call(callback));
  /** @type {Hooks | null} */
  hooks = null;
  /** @type {(name: string) => void} */
  emit = () => {};
  /** @type {Fault | null} The first error that the game did not catch. */
  crash = null;
  /** @type {Map<Promise<unknown>, unknown>} */
  rejections = new Map();
  /** @type {"drawing" | "animations" | null} What the game has shown that it needs more of. */
  outgrown = null;
  /** Whether it has stored anything that only the browser can clear. */
  usedDatabase = false;
  /** Whether it has gone to another page, or reloaded. */
  navigated = false;
  #pageIsNew = false;
  /** @type {string | null} The path of the page on which play began. */
  #home = null;
  #canvases = new CanvasMemory();
  #frame = document.createElement("iframe");
  /** @type {WeakSet<object>} */
  #adopted = new WeakSet();

  /**
   * @param {Game} game
   * @param {number} seed
   * @param {Fidelity} fidelity
   */
  constructor(game, seed, fidelity) {
    this.game = game;
    this.fidelity = fidelity;
    this.chance = seededState(seed, GAME_STREAM);
    this.drawing = new Drawing(fidelity, () => (this.outgrown = "drawing"));
    this.renderers = new Renderers(this.drawing, fidelity.sparseRendering, game.renderer_shares_chance ? null : this.chance);
    this.animations = new Animations(fidelity, () => (this.outgrown ??= "animations"));
    this.scrolling = new Scrolling(game.viewport[1]);
    this.jobs = new PromiseJobs(fidelity.countedJobs);
    this.pointer = new PointerState(this.arrivals, fidelity.realInput);
    this.#frame.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
    this.show(false);
  }

  /**
   * The browser paints what is shown sixty times a real second, whether or not anyone looks.
   * @param {boolean} isShown
   */
  show(isShown) {
    if (this.fidelity.realInput) this.#frame.style.opacity = isShown ? "1" : "0";
    else this.#frame.style.visibility = isShown ? "visible" : "hidden";
  }

  /** The game's outermost window. */
  get realm() {
    return /** @type {Realm} */ (this.#frame.contentWindow);
  }

  /** @returns {Work} */
  *launch() {
    const address = new URL(this.game.entry, location.origin);
    this.#frame.src = address.href;
    this.#expectPage();
    document.body.append(this.#frame);
    yield* this.arrivals.settle(GENERATIONS_AT_LAUNCH);
    if (!this.#pageExists()) throw new Fault("crash", `the game has no page ${this.game.entry}`);
    yield* this.#runProbe();
    // The entry page may only point to the real one.
    if (this.#pageIsNew) yield* this.#runProbe();
    this.navigated = false;
    this.#home = this.realm.location.pathname;
  }

  close() {
    this.#canvases.release();
    this.#frame.remove();
  }

  /** @param {number} seed */
  reseed(seed) {
    this.chance.set(seededState(seed, GAME_STREAM));
  }

  /** @param {Realm} realm */
  adopt(realm) {
    const isOutermost = realm.frameElement === this.#frame;
    if ((isOutermost && realm.location.href === "about:blank") || this.#adopted.has(realm.Object)) return;
    this.#adopted.add(realm.Object);
    installTiming(realm, this.clock);
    installChance(realm, this.chance);
    installLoading(realm, this.arrivals);
    installRewriting(realm, this.arrivals);
    installMessages(realm, this.arrivals);
    installWorkers(realm, this.arrivals);
    installAudio(realm, this.clock, this.arrivals);
    installMedia(realm, this.clock, this.arrivals);
    installObservers(realm, this.clock);
    installBridge(realm, this);
    installSurroundings(realm, isOutermost, () => (this.usedDatabase = true));
    this.storage.install(realm);
    this.jobs.install(realm);
    this.drawing.install(realm);
    if (this.fidelity.drawing >= DRAW_LAZILY) this.#canvases.install(realm);
    this.renderers.install(realm);
    this.animations.install(realm);
    this.pointer.install(realm);
    this.#watchForErrors(realm);
    listen(realm, "pagehide", () => {
      this.clock.forget(realm);
      this.arrivals.forget(realm);
      this.animations.forget(realm);
      if (isOutermost) this.hooks = null;
    });
    if (!isOutermost) return;
    realm.navigation.addEventListener("navigate", (event) => this.#followNavigation(event));
    this.#run(realm, this.game.preload);
  }

  /**
   * Runs code of the game's.
   * @template Argument, Result
   * @param {(argument: Argument) => Result} callback
   * @param {Argument} [argument]
   */
  call(callback, argument) {
    if (!this.fidelity.countedJobs) return this.#callAndLocate(callback, /** @type {Argument} */ (argument));
    try {
      return callback(/** @type {Argument} */ (argument));
    } catch (error) {
      this.crash ??= crashFrom(error);
      return undefined;
    }
  }

  /** Brings up to date what the game knows from its last rendering. */
  catchUp() {
    this.call(() => this.renderers.catchUp());
  }

  findHooks() {
    return (this.hooks ??= this.call(foreignHooks, this.realm) ?? null);
  }

  /**
   * Plays a sixtieth of a second.
   * @returns {Work}
   */
  *step() {
    const { clock, arrivals, jobs } = this;
    if (arrivals.queue.length > 0) yield* this.settle();
    this.#canvases.beginFrame();
    this.drawing.beginFrame();
    this.renderers.beginFrame();
    clock.beginFrame();
    for (let timer = clock.takeTimer(); timer; timer = clock.takeTimer()) if (jobs.mayFollow(this.call(timer.run))) yield;
    if (this.animations.isDue(this.drawing.framesToPicture)) yield* this.animations.advance();
    const callbacks = clock.frameCallbacks.take();
    for (let index = 0; index < callbacks.length; index++) {
      const { run } = callbacks[index];
      if (run && jobs.mayFollow(this.call(run, clock.frameTime))) yield;
    }
    if (clock.idleCallbacks.waiting.length > 0) {
      for (const { run } of clock.idleCallbacks.take()) if (run && jobs.mayFollow(this.call(run))) yield;
    }
    if (arrivals.queue.length > 0) yield* this.settle();
  }

  /** @returns {Work} */
  *settle() {
    yield* this.arrivals.settle(GENERATIONS_IN_A_FRAME);
    // A new page may lead on to another.
    for (let pages = 0; pages < 2 && this.#pageIsNew; pages++) {
      yield* this.arrivals.settle(GENERATIONS_AT_LAUNCH);
      yield* this.#runProbe();
    }
  }

  /**
   * The browser reports an unhandled rejection in a task of its own.
   * @returns {Work<Fault | null>}
   */
  *findRejection() {
    yield;
    yield* otherTasks();
    const [first] = this.rejections;
    return first ? crashFrom(first[1]) : null;
  }

  /**
   * Slower, but it also finds the line that threw a value which has no stack.
   * @template Argument, Result
   * @param {(argument: Argument) => Result} callback
   * @param {Argument} argument
   */
  #callAndLocate(callback, argument) {
    /** @type {Result | undefined} */
    let result;
    const crash = crashOf(() => (result = callback(argument)));
    this.crash ??= crash;
    return result;
  }

  #pageExists() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (this.realm.performance.getEntriesByType("navigation"));
    return visit?.responseStatus === 200;
  }

  #expectPage() {
    const arrival = this.arrivals.expect(null);
    this.#frame.addEventListener("load", () => arrival.finish(() => (this.#pageIsNew = true)), { once: true });
  }

  /** @param {NavigateEvent} event */
  #followNavigation(event) {
    if (event.destination.sameDocument) return;
    if (new URL(event.destination.url).origin !== location.origin || event.downloadRequest !== null) return event.preventDefault();
    this.navigated = true;
    this.#expectPage();
  }

  /** @returns {Work} */
  *#runProbe() {
    this.#pageIsNew = false;
    // The browser would do this at its next real frame, whenever that is.
    /** @type {HTMLElement | null} */ (this.realm.document.querySelector("[autofocus]"))?.focus();
    const redirect = this.realm.document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content")?.match(/url\s*=\s*['"]?([^'"]+)/i);
    if (redirect) this.realm.location.replace(redirect[1]);
    // After a dead link, a person would go back.
    else if (this.#home !== null && !this.#pageExists()) this.realm.location.replace(this.#home);
    else if (this.#home === null || this.#home === this.realm.location.pathname) this.#run(this.realm, this.game.probe);
    else this.#tryProbeAwayFromHome();
    yield;
    yield* this.arrivals.settle(GENERATIONS_AT_LAUNCH);
  }

  /** A link may lead to a page that the probe was not written for, which is no fault of the game. */
  #tryProbeAwayFromHome() {
    const { crash, hooks } = this;
    this.#run(this.realm, this.game.probe);
    if (this.hooks !== hooks) this.call(() => this.hooks?.observe());
    if (this.crash !== crash) Object.assign(this, { crash, hooks });
  }

  /**
   * @param {Realm} realm
   * @param {Script | null} script
   */
  #run(realm, script) {
    if (script) this.call(realm.eval, `${script.source}\n//# sourceURL=${encodeURI(script.name)}`);
  }

  /** @param {Realm} realm */
  #watchForErrors(realm) {
    /** @param {Event} event */
    const noticeError = (event) => {
      if (event instanceof realm.ErrorEvent) {
        this.crash ??= crashFrom(event.error ?? event.message, placeOf(event));
      } else if (event.target instanceof realm.HTMLScriptElement && event.target.type === "module") {
        const { src } = event.target;
        if (src === "" || src.startsWith(location.origin)) this.crash ??= new Fault("crash", `the module ${src || "in the page"}, or one that it imports, did not load`);
      }
    };
    listen(realm, "error", noticeError, true);
    listen(realm, "unhandledrejection", ({ promise, reason }) => offlineErrors.has(reason) || this.rejections.set(promise, reason));
    listen(realm, "rejectionhandled", ({ promise }) => this.rejections.delete(promise));
  }
}
