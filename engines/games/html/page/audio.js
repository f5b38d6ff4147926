// Web Audio on virtual time. Nodes are real, so that all their properties are there, but nothing is
// connected or rendered.
import { afterSetting, defineLazily, replaceMethod } from "./patch.js";

/** @import {Arrivals} from "./arrivals.js" */
/** @import {Clock} from "./clock.js" */
/** @import {Realm} from "./types.js" */

const AUTOMATION = ["setValueAtTime", "linearRampToValueAtTime", "exponentialRampToValueAtTime", "setTargetAtTime"];
const MOST_KEPT_SAMPLES = 32 << 20;

/** @type {Map<string, AudioBuffer>} Decoding its music would be most of each launch of a game. */
const decodedSounds = new Map();
let keptSamples = 0;

/**
 * @param {Realm} realm
 * @param {Clock} clock
 * @param {Arrivals} arrivals
 */
export function installAudio(realm, clock, arrivals) {
  defineLazily(realm, ["AudioContext", "webkitAudioContext"], () => {
    const AudioContext = contextClass(realm, clock, arrivals);
    silenceGraph(realm, AudioContext);
    timeSources(realm, clock, AudioContext);
    return AudioContext;
  });
}

/**
 * @param {Realm} realm
 * @param {Clock} clock
 * @param {Arrivals} arrivals
 */
function contextClass(realm, clock, arrivals) {
  return class AudioContext extends realm.OfflineAudioContext {
    baseLatency = 0;
    outputLatency = 0;
    /** @type {AudioContextState} */
    #state = "running";
    #since = clock.now;
    #played = 0;

    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(2, 128, options?.sampleRate ?? 44100);
    }

    get state() {
      return this.#state;
    }

    get currentTime() {
      return (this.#played + (this.#state === "running" ? clock.now - this.#since : 0)) / 1000;
    }

    getOutputTimestamp() {
      return { contextTime: this.currentTime, performanceTime: realm.performance.now() };
    }

    resume() {
      return this.#become("running");
    }

    suspend() {
      return this.#become("suspended");
    }

    close() {
      return this.#become("closed");
    }

    createMediaElementSource() {
      return this.createGain();
    }

    createMediaStreamDestination() {
      return Object.assign(this.createGain(), { stream: new realm.MediaStream() });
    }

    /** @type {BaseAudioContext["decodeAudioData"]} */
    decodeAudioData(bytes, onSuccess, onError) {
      const decoded = arrivals.inTurn(realm, decodeOnce(bytes, this.sampleRate).then((sound) => copyOf(sound, this)));
      if (onSuccess || onError) decoded.then(onSuccess, onError ?? (() => {}));
      return decoded;
    }

    /** @param {AudioContextState} state */
    #become(state) {
      if (state !== this.#state && this.#state !== "closed") {
        [this.#played, this.#since, this.#state] = [this.currentTime * 1000, clock.now, state];
        arrivals.soon(realm, () => this.dispatchEvent(new realm.Event("statechange")));
      }
      return realm.Promise.resolve();
    }
  };
}

/**
 * @param {ArrayBuffer} bytes
 * @param {number} sampleRate
 */
async function decodeOnce(bytes, sampleRate) {
  const own = bytes.slice(0);
  const key = `${sampleRate} ${new Uint32Array(await crypto.subtle.digest("SHA-1", own))}`;
  const sound = decodedSounds.get(key) ?? (await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(own));
  if (!decodedSounds.has(key) && keptSamples + sound.length * sound.numberOfChannels <= MOST_KEPT_SAMPLES) {
    keptSamples += sound.length * sound.numberOfChannels;
    decodedSounds.set(key, sound);
  }
  return sound;
}

/**
 * @param {AudioBuffer} sound
 * @param {BaseAudioContext} context
 */
function copyOf(sound, context) {
  const copy = context.createBuffer(sound.numberOfChannels, sound.length, sound.sampleRate);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) copy.copyToChannel(sound.getChannelData(channel), channel);
  return copy;
}

/**
 * A graph that is never rendered would keep every connection and scheduled change for ever.
 * @param {Realm} realm
 * @param {Function} Live The class of contexts that are virtual. An offline one is left to work.
 */
function silenceGraph(realm, Live) {
  const { AudioNode, AudioParam } = realm;
  replaceMethod(AudioNode.prototype, "connect", (node, original, args) => {
    const isSound = args[0] instanceof AudioNode || args[0] instanceof AudioParam;
    return node.context instanceof Live && isSound ? args[0] : original.apply(node, args);
  });
  replaceMethod(AudioNode.prototype, "disconnect", (node, original, args) => (node.context instanceof Live ? undefined : original.apply(node, args)));
  // Setting a value schedules a change too, and each takes longer than the last.
  afterSetting(AudioParam.prototype, "value", (parameter) => parameter.cancelScheduledValues(0));
  for (const name of AUTOMATION) {
    replaceMethod(AudioParam.prototype, name, (parameter, original, args) => {
      const throws = !args.every(Number.isFinite) || args[1] < 0 || (args[0] === 0 && name.startsWith("exponential"));
      return throws ? original.apply(parameter, args) : parameter;
    });
  }
}

/**
 * @param {Realm} realm
 * @param {Clock} clock
 * @param {Function} Live
 */
function timeSources(realm, clock, Live) {
  /** @type {WeakMap<AudioScheduledSourceNode, {end: number, timer: number}>} */
  const playing = new WeakMap();
  /** @type {(source: AudioScheduledSourceNode, end: number) => void} */
  const endAt = (source, end) => {
    clock.clearTimer(playing.get(source)?.timer ?? 0);
    const delay = Math.max(0, end - source.context.currentTime) * 1000;
    const timer = Number.isFinite(end) ? clock.setTimer(realm, () => source.dispatchEvent(new realm.Event("ended")), Math.round(delay)) : 0;
    playing.set(source, { end, timer });
  };
  for (const { prototype } of [realm.AudioScheduledSourceNode, realm.AudioBufferSourceNode]) {
    replaceMethod(prototype, "start", (source, original, args) => {
      if (!(source.context instanceof Live)) return original.apply(source, args);
      if (playing.has(source)) throw new realm.DOMException("cannot call start more than once.", "InvalidStateError");
      const [when = 0, offset = 0, duration = Infinity] = args;
      const left = source.buffer && !source.loop ? source.buffer.duration - offset : Infinity;
      return endAt(source, Math.max(when, source.context.currentTime) + Math.min(left, duration) / (source.playbackRate?.value || 1));
    });
  }
  replaceMethod(realm.AudioScheduledSourceNode.prototype, "stop", (source, original, args) => {
    const play = playing.get(source);
    if (!play) original.apply(source, args);
    else if (play.end > Math.max(args[0] ?? 0, source.context.currentTime)) endAt(source, args[0] ?? 0);
  });
}
