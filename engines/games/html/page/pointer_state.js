// What a game can ask of the pointer, and learn of it, whether its events are real or imitated.
import { listen, replaceGetter, replaceMethod, silence } from "./patch.js";

/** @import {Arrivals} from "./arrivals.js" */
/** @import {Realm} from "./types.js" */

/** @param {string[]} steps */
const eventsOf = (steps) => steps.flatMap((step) => [`pointer${step}`, `mouse${step}`]);

export class PointerState {
  /** @type {Element | null} */
  locked = null;
  /** @type {Element | null} */
  captor = null;
  movement = { x: 0, y: 0 };
  /** The browser also makes up events when things move under a resting pointer, in real time. */
  expectsRealEvents = false;
  /** Whether the last real event was a button's release. */
  #hasGoneUp = false;

  /**
   * @param {Arrivals} arrivals
   * @param {boolean} isReal
   */
  constructor(arrivals, isReal) {
    this.arrivals = arrivals;
    this.isReal = isReal;
  }

  /** @param {Realm} realm */
  install(realm) {
    const { Element, Document, MouseEvent } = realm;
    replaceMethod(Element.prototype, "requestPointerLock", (element) => new realm.Promise((done) => this.#lock(realm, element, done)));
    replaceMethod(Document.prototype, "exitPointerLock", () => this.unlock());
    replaceGetter(Document.prototype, "pointerLockElement", (document) => (this.locked?.ownerDocument === document ? this.locked : null));
    replaceGetter(MouseEvent.prototype, "movementX", (event) => (event.type.endsWith("move") ? this.movement.x : 0));
    replaceGetter(MouseEvent.prototype, "movementY", (event) => (event.type.endsWith("move") ? this.movement.y : 0));
    replaceMethod(Element.prototype, "hasPointerCapture", (element) => this.captor === element);
    replaceMethod(Element.prototype, "setPointerCapture", (element, original, args) => {
      this.captor = element;
      if (this.isReal && !this.locked) original.apply(element, args);
    });
    replaceMethod(Element.prototype, "releasePointerCapture", (element, original, args) => {
      if (this.captor === element) this.captor = null;
      if (this.isReal && !this.locked) original.apply(element, args);
    });
    if (this.isReal) this.#filterRealEvents(realm);
  }

  unlock() {
    const realm = /** @type {Realm | undefined} */ (this.locked?.ownerDocument.defaultView);
    if (realm) this.#lock(realm, null, () => {});
  }

  /**
   * @param {Realm} realm
   * @param {Element | null} element
   * @param {(nothing: undefined) => void} done
   */
  #lock(realm, element, done) {
    this.arrivals.soon(realm, () => {
      const changes = this.locked !== element;
      this.locked = element;
      if (changes) realm.document.dispatchEvent(new realm.Event("pointerlockchange", { bubbles: true }));
      done(undefined);
    });
  }

  /** @param {Realm} realm */
  #filterRealEvents(realm) {
    /** @param {Event} event */
    const filter = (event) => {
      if (!event.isTrusted) return;
      this.#hasGoneUp = this.expectsRealEvents && event.type.endsWith("up");
      if (this.expectsRealEvents && event.type !== "dragstart") return;
      event.stopImmediatePropagation();
      // A real drag would be handed to the window system, so it is always imitated.
      if (event.type === "dragstart") event.preventDefault();
    };
    // The instance sends this after a move, which the browser would otherwise hold until its next frame.
    listen(realm, "keyup", (event) => event.isTrusted && event.key === "NextCandidate" && event.stopImmediatePropagation(), true);
    // The browser decides at its own frames what the pointer has come to be over.
    silence(realm, eventsOf(["over", "enter", "out", "leave"]));
    // So too when a capture begins or ends, unless a release ends it.
    silence(realm, ["gotpointercapture"]);
    listen(realm, "lostpointercapture", (event) => event.isTrusted && !this.#hasGoneUp && event.stopImmediatePropagation(), true);
    for (const type of [...eventsOf(["move", "down", "up"]), "dragstart"]) listen(realm, type, filter, true);
    listen(realm, "click", (event) => /** @type {PointerEvent} */ (event).pointerType === "mouse" && filter(event), true);
  }
}
