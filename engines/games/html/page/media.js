// <audio> elements on virtual time. They never load or play; the harness measures each file once.
import { afterConstructing, afterSetting, listen, replaceMethod, silence } from "./patch.js";

/** @import {Arrival, Arrivals} from "./arrivals.js" */
/** @import {Clock} from "./clock.js" */
/** @import {Realm} from "./types.js" */

const LOADED_EVENTS = ["durationchange", "loadedmetadata", "loadeddata", "canplay", "canplaythrough"];
const REAL_EVENTS = [...LOADED_EVENTS, "loadstart", "progress", "suspend", "error", "play", "playing", "pause", "timeupdate", "ended"];
const HAVE_ENOUGH_DATA = 4;
const MOST_DURATIONS = 1000;

/** @type {Map<string, Promise<number>>} In seconds, or NaN for a file that cannot be played. */
const durations = new Map();

/** @param {string} address */
function durationOf(address) {
  if (durations.size > MOST_DURATIONS) durations.clear();
  const duration =
    durations.get(address) ??
    new Promise((resolve) => {
      const sound = new Audio(address);
      sound.onloadedmetadata = sound.onerror = () => {
        resolve(sound.duration);
        // The instance must see each job ask for a file that is missing.
        if (sound.error) durations.delete(address);
        sound.removeAttribute("src");
        sound.load();
      };
    });
  durations.set(address, duration);
  return duration;
}

/** What one element is doing. */
class Playback {
  duration = NaN;
  paused = true;
  ended = false;
  #position = 0;
  #since = 0;
  #timer = 0;
  /** @type {Arrival | null} */
  #loading = null;

  /**
   * @param {HTMLAudioElement} element
   * @param {{realm: Realm, clock: Clock, arrivals: Arrivals}} world
   */
  constructor(element, world) {
    this.element = element;
    this.world = world;
    silence(element, REAL_EVENTS);
  }

  get readyState() {
    return Number.isNaN(this.duration) ? 0 : HAVE_ENOUGH_DATA;
  }

  get currentTime() {
    const isMoving = !this.paused && this.readyState > 0;
    return this.#position + (isMoving ? ((this.world.clock.now - this.#since) / 1000) * this.element.playbackRate : 0);
  }

  set currentTime(seconds) {
    const { realm, clock } = this.world;
    [this.#position, this.#since, this.ended] = [Number(seconds), clock.now, false];
    clock.clearTimer(this.#timer);
    const left = ((this.duration - this.#position) / this.element.playbackRate) * 1000;
    if (!this.paused && Number.isFinite(left)) this.#timer = clock.setTimer(realm, () => this.#reachEnd(), Math.max(1, Math.round(left)));
  }

  load() {
    const { element } = this;
    const choices = [...element.querySelectorAll("source")].filter(({ type }) => !type || element.canPlayType(type));
    const addresses = element.src ? [element.src] : choices.map(({ src }) => src);
    element.preload = "none";
    this.#loading?.cancel();
    this.duration = NaN;
    this.currentTime = 0;
    if (addresses.length === 0) return;
    const loading = (this.#loading = this.world.arrivals.expect(this.world.realm));
    Promise.all(addresses.map(durationOf)).then((found) =>
      loading.finish(() => {
        const position = this.currentTime;
        this.duration = found.find((duration) => duration >= 0) ?? NaN;
        this.currentTime = position;
        this.#tell(this.readyState > 0 ? LOADED_EVENTS : ["error"]);
      }),
    );
  }

  play() {
    if (!this.#loading) this.load();
    if (this.paused) this.#switchTo(false, ["play", "playing"]);
    return this.world.realm.Promise.resolve();
  }

  pause() {
    if (!this.paused) this.#switchTo(true, ["pause"]);
  }

  /**
   * @param {boolean} paused
   * @param {string[]} events
   */
  #switchTo(paused, events) {
    const position = this.ended ? 0 : this.currentTime;
    this.paused = paused;
    this.currentTime = position;
    this.world.arrivals.soon(this.world.realm, () => this.#tell(events));
  }

  #reachEnd() {
    this.paused = !this.element.loop;
    this.currentTime = this.paused ? this.duration : 0;
    this.ended = this.paused;
    this.#tell(this.ended ? ["timeupdate", "pause", "ended"] : ["timeupdate"]);
  }

  /** @param {string[]} events */
  #tell(events) {
    for (const type of events) this.element.dispatchEvent(new this.world.realm.Event(type));
  }
}

/**
 * @param {Realm} realm
 * @param {Clock} clock
 * @param {Arrivals} arrivals
 */
export function installMedia(realm, clock, arrivals) {
  /** @type {WeakMap<HTMLAudioElement, any>} */
  const playbacks = new WeakMap();
  /** @param {HTMLAudioElement} element */
  const playbackOf = (element) => playbacks.get(element) ?? playbacks.set(element, new Playback(element, { realm, clock, arrivals })).get(element);
  const { prototype } = realm.HTMLAudioElement;
  for (const name of ["load", "play", "pause"]) replaceMethod(prototype, name, (element) => playbackOf(element)[name]());
  for (const name of ["duration", "paused", "ended", "readyState", "currentTime"]) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return playbackOf(this)[name];
      },
      set(value) {
        if (name === "currentTime") playbackOf(this)[name] = value;
      },
    });
  }
  afterSetting(realm.HTMLMediaElement.prototype, "src", (element) => element.localName === "audio" && playbackOf(element).load());
  afterConstructing(realm, "Audio", (element) => playbackOf(element).load());
  // Those in the markup begin to load by themselves.
  listen(realm, "loadstart", ({ target }) => target instanceof realm.HTMLAudioElement && playbackOf(target), true);
  listen(realm, "DOMContentLoaded", () => realm.document.querySelectorAll("audio").forEach((element) => playbackOf(element).load()));
}
