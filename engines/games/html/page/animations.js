// CSS animations, transitions and Web Animations on virtual time. The instance stops the browser's
// timeline; this moves each animation along it and sends its events.
import { FRAME_MS } from "./clock.js";
import { afterCalling, afterSetting, replaceGetter, replaceMethod, silence } from "./patch.js";

/** @import {Realm, Work} from "./types.js" */

/** @typedef {{phase: "new" | "before" | "active" | "after", iteration: number, timing: ComputedEffectTiming}} Progress */

const EVENTS = ["animationstart", "animationiteration", "animationend", "animationcancel", "transitionrun", "transitionstart", "transitionend", "transitioncancel"];
const EVENT_NAME = /^(webkit)?(animation|transition)(run|start|iteration|end|cancel)$/i;
/** Sixty frames must finish a second's animation, whatever the browser rounds. */
const SLACK_MS = 0.01;
/** Animations that only a picture will show move in steps of this many frames, until just before it. */
const COARSE_FRAMES = 15;

export class Animations {
  /** @type {Set<Realm>} */
  #realms = new Set();
  /** @type {Map<Animation, Progress>} */
  #tracked = new Map();
  #framesOwed = 0;

  /**
   * Driving them means working out styles in every frame, so it is left off until the game does
   * something that could tell.
   * @param {{animations: boolean, pictures: boolean}} fidelity
   * @param {() => void} outgrow
   */
  constructor({ animations, pictures }, outgrow) {
    this.isDriven = animations;
    this.isShown = pictures;
    this.outgrow = outgrow;
  }

  /** @param {Realm} realm */
  install(realm) {
    silence(realm, EVENTS);
    acceptPrefixedNames(realm);
    this.#realms.add(realm);
    if (!this.isDriven) return this.#watchForInterest(realm);
    replaceGetter(realm.Animation.prototype, "ready", (animation) => realm.Promise.resolve(animation));
    afterCalling(realm.Element.prototype, "animate", (_, __, animation) => this.#track(animation));
    for (const name of ["play", "reverse"]) afterCalling(realm.Animation.prototype, name, (animation) => this.#track(animation));
  }

  /** @param {Realm} realm A window that has gone. */
  forget(realm) {
    this.#realms.delete(realm);
  }

  /**
   * Called when something depends on where an element is, or on how it looks.
   * @param {Element} element
   */
  noticeLookAt(element) {
    if (this.isDriven || !element.isConnected) return;
    // A canvas is moved by its ancestors, and seldom by anything else.
    const moves = (/** @type {Animation} */ animation) => element.localName !== "canvas" || targetOf(animation)?.contains(element);
    if (Document.prototype.getAnimations.call(element.ownerDocument).some(moves)) this.outgrow();
  }

  /**
   * Counts a frame, and says whether they must move in it.
   * @param {number} framesToPicture
   */
  isDue(framesToPicture) {
    this.#framesOwed++;
    return this.isDriven || (this.isShown && (this.#framesOwed >= COARSE_FRAMES || framesToPicture < COARSE_FRAMES));
  }

  /** @returns {Work} */
  *advance() {
    const milliseconds = this.#framesOwed * FRAME_MS;
    this.#framesOwed = 0;
    for (const realm of this.#realms) {
      for (const animation of Document.prototype.getAnimations.call(realm.document)) if (!this.#tracked.has(animation) && animation.playState !== "finished") this.#track(animation);
    }
    /** @type {[Animation, string][]} */
    const events = [];
    for (const [animation, progress] of this.#tracked) {
      const steps = advanceOne(animation, progress, milliseconds);
      for (const step of steps) events.push([animation, step]);
      if (steps.includes("end") || steps.includes("cancel")) this.#tracked.delete(animation);
    }
    if (events.length > 0) yield;
    for (const [animation, step] of events) yield void announce(animation, step);
  }

  /** @param {Animation} animation */
  #track(animation) {
    if (this.#tracked.has(animation)) return;
    this.#tracked.set(animation, { phase: "new", iteration: 0, timing: animation.effect?.getComputedTiming() ?? {} });
    silence(animation, ["finish", "cancel"]);
  }

  /** @param {Realm} realm */
  #watchForInterest(realm) {
    const { Element, HTMLElement } = realm;
    afterCalling(realm.EventTarget.prototype, "addEventListener", (_, [type]) => EVENT_NAME.test(type) && this.outgrow());
    for (const type of EVENTS) for (const owner of [realm, realm.Document.prototype, HTMLElement.prototype]) afterSetting(owner, `on${type}`, this.outgrow);
    for (const name of ["animate", "getAnimations"]) afterCalling(Element.prototype, name, this.outgrow);
    afterCalling(realm.Document.prototype, "getAnimations", this.outgrow);
    afterCalling(realm, "getComputedStyle", (_, [element]) => this.noticeLookAt(element));
    afterCalling(Element.prototype, "getBoundingClientRect", (element) => this.noticeLookAt(element));
    replaceMethod(realm.Document.prototype, "elementFromPoint", (document, original, args) => {
      const element = original.apply(document, args);
      if (element) this.noticeLookAt(element);
      return element;
    });
    for (const name of ["offsetLeft", "offsetTop"]) {
      replaceGetter(HTMLElement.prototype, name, (element, original) => {
        this.noticeLookAt(element);
        return original.call(element);
      });
    }
  }
}

/**
 * The browser tells listeners for "webkitAnimationEnd" of its own events only.
 * @param {Realm} realm
 */
function acceptPrefixedNames(realm) {
  for (const name of ["addEventListener", "removeEventListener"]) {
    replaceMethod(realm.EventTarget.prototype, name, (target, original, args) => {
      if (args[0]?.[0] === "w" && EVENT_NAME.test(args[0])) args[0] = args[0].slice("webkit".length).toLowerCase();
      return original.apply(target ?? realm, args);
    });
  }
}

/** @param {Animation} animation */
function targetOf(animation) {
  return /** @type {KeyframeEffect | null} */ (animation.effect)?.target;
}

/**
 * Moves an animation on, brings `progress` up to date, and says what has happened since it last was.
 * @param {Animation} animation
 * @param {Progress} progress
 * @param {number} milliseconds
 */
function advanceOne(animation, progress, milliseconds) {
  const { playState, playbackRate } = animation;
  if (playState === "idle") return ["cancel"];
  const time = Number(animation.currentTime) + (playState === "running" ? milliseconds * playbackRate : 0);
  const isOver = () => (playbackRate > 0 ? time >= Number(progress.timing.endTime) - SLACK_MS : playbackRate < 0 && time <= SLACK_MS);
  // Asking for the timing is slow, and games seldom change it.
  if (isOver()) progress.timing = animation.effect?.getComputedTiming() ?? {};
  const ends = playState === "finished" || (playState === "running" && isOver());
  if (playState === "running" && ends) animation.finish();
  else if (playState === "running") animation.currentTime = time;
  const { delay = 0, duration } = progress.timing;
  const phase = ends ? "after" : time < delay ? "before" : "active";
  const iteration = phase === "active" ? Math.floor((time - delay) / Number(duration)) : 0;
  const steps = progress.phase === "new" ? ["run"] : [];
  if (progress.phase !== "active" && phase !== "before") steps.push("start");
  else if (phase === "active" && iteration !== progress.iteration) steps.push("iteration");
  if (phase === "after") steps.push("end");
  Object.assign(progress, { phase, iteration });
  return steps;
}

/**
 * @param {Animation & Partial<CSSAnimation & CSSTransition>} animation
 * @param {string} step
 */
function announce(animation, step) {
  const target = targetOf(animation);
  const realm = /** @type {Realm | undefined} */ (target?.ownerDocument.defaultView);
  if (!target || !realm) return;
  const effect = /** @type {KeyframeEffect} */ (animation.effect);
  const { activeDuration, duration, currentIteration } = effect.getComputedTiming();
  const elapsed = step === "end" ? Number(activeDuration) : step === "iteration" ? Number(duration) * Number(currentIteration) : 0;
  const fields = { bubbles: true, elapsedTime: elapsed / 1000, pseudoElement: effect.pseudoElement ?? "" };
  const { animationName, transitionProperty: propertyName, currentTime } = animation;
  if (animationName !== undefined && step !== "run") {
    target.dispatchEvent(new realm.AnimationEvent(`animation${step}`, { ...fields, animationName }));
  } else if (propertyName !== undefined) {
    target.dispatchEvent(new realm.TransitionEvent(`transition${step}`, { ...fields, propertyName }));
  }
  if (step === "end" || step === "cancel") animation.dispatchEvent(new realm.AnimationPlaybackEvent(step === "end" ? "finish" : step, { currentTime }));
}
