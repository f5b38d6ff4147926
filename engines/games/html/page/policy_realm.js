// The policy's side of the wall. These functions are copied into its ShadowRealm.

/** @import {generator} from "./chance.js" */
/** @import {installDate} from "./timing.js" */

/**
 * Takes note of the realm's built-ins, and returns a test of whether they are still as they were.
 * A realm that passes can serve another episode, with its compiled code and nothing else.
 */
export function watchBuiltIns() {
  const { ownKeys, getPrototypeOf, getOwnPropertyDescriptor } = Reflect;
  const { is, freeze } = Object;
  /** @type {Set<any>} */
  const reached = new Set([globalThis, getPrototypeOf([].values()), getPrototypeOf(new Map().values()), getPrototypeOf(function* () {})]);
  /** @type {{object: any, size: number, keys: (string | symbol)[], values: unknown[]}[]} */
  const notes = [];
  for (const object of reached) {
    if (typeof object === "function" && !object.prototype && object !== Function.prototype) {
      freeze(object);
      continue;
    }
    const keys = ownKeys(object).filter((key) => "value" in Object(getOwnPropertyDescriptor(object, key)));
    const values = keys.map((key) => object[key]);
    notes.push({ object, size: ownKeys(object).length, keys, values });
    for (const value of [...values, getPrototypeOf(object)]) if (Object(value) === value) reached.add(value);
  }
  return () => {
    for (let index = 0; index < notes.length; index++) {
      const { object, size, keys, values } = notes[index];
      if (ownKeys(object).length !== size) return false;
      for (let key = 0; key < keys.length; key++) if (!is(object[keys[key]], values[key])) return false;
    }
    // RegExp.$1 and its kin remember the last match.
    return /^/.test("");
  };
}

/**
 * Returns the one function that crosses the wall. Its reply is a letter and then a text: D for a
 * decision as JSON, A for an action that does not stop play, E for an error, W for "not yet".
 * @param {typeof generator} makeRandom
 * @param {typeof installDate} makeDate
 * @param {typeof watchBuiltIns} watch
 */
export function servePolicy(makeRandom, makeDate, watch) {
  const { parse, stringify } = JSON;
  const { defineProperty, values } = Object;
  const chance = new Int32Array(4);
  /** @type {() => any} */
  let define;
  /** @type {any} */
  let policy;
  let date = 0;
  let late = "W";
  /** @type {number[]} Where the large fields of the next observation begin and end. */
  let bounds = [];
  Math.random = makeRandom(chance);
  makeDate(() => date);
  // These would tell real time, outlast the episode or reach outside.
  const banned = /Stream|Queuing|Abort|Event|Observable|Subscriber|URLPattern|Temporal|ShadowRealm|Finalization|reportError|queueMicrotask/;
  for (const name of Object.getOwnPropertyNames(globalThis)) if (banned.test(name)) Reflect.deleteProperty(globalThis, name);
  Reflect.set(globalThis, "definePolicy", (/** @type {() => any} */ script) => void (define = script));
  const isAsNew = watch();

  /** @param {any} error */
  const failure = (error) => `E${stringify([String(error), String(error?.stack ?? "")])}`;
  /** @type {(name: string, value: unknown) => unknown} */
  const spellOddNumber = (_, value) => (typeof value === "number" && !isFinite(value) ? `${value}` : value);
  /**
   * JSON turns NaN into null, which would pass for a field that was left out.
   * @param {unknown} value
   */
  const textOf = (value) => {
    const text = stringify(value);
    return text?.includes("null") ? stringify(value, spellOddNumber) : text;
  };
  /** @param {any} result */
  const success = (result) => (result?.action && !result.done ? `A${textOf(result.action)}` : `D${textOf(result) ?? null}`);
  /** @param {{state: number[], seed: number, profile: string}} start */
  const reset = ({ state, seed, profile }) => {
    chance.set(state);
    const Policy = define();
    if (typeof Policy !== "function") throw "it must define `class Policy`, with the methods reset(seed, profile) and act(state)";
    policy = new Policy();
    if (typeof policy.act !== "function") throw "its class Policy has no method act(state)";
    return policy.reset?.(seed, profile);
  };
  /**
   * Parses each large field only when it is first read.
   * @param {string} text
   */
  const parseLazily = (text) => {
    /** @type {[name: string, field: string][]} */
    const large = [];
    let rest = "";
    let copied = 0;
    for (let index = 0; index < bounds.length; index += 2) {
      const field = text.slice(bounds[index], bounds[index + 1]);
      const quotedName = /^"(?:[^"\\]|\\.)*"/.exec(field)?.[0] ?? "";
      large.push([parse(quotedName), field]);
      rest += `${text.slice(copied, bounds[index])}${quotedName}:null`;
      copied = bounds[index + 1];
    }
    bounds = [];
    const state = parse(rest + text.slice(copied));
    for (const [name, field] of large) {
      /** @type {unknown[] | undefined} */
      let held;
      defineProperty(state, name, { get: () => (held ??= values(parse(`{${field}}`)))[0], set: (value) => (held = [value]) });
    }
    return state;
  };

  return (/** @type {string} */ method, /** @type {string} */ text, /** @type {number} */ now) => {
    if (method === "collect") return late;
    if (method === "expect") return String((bounds = parse(`[${text}]`)).length);
    if (method === "inspect") return isAsNew() ? "Dtrue" : "Dfalse";
    date = now;
    try {
      const result = method === "act" ? policy.act(bounds.length > 0 ? parseLazily(text) : parse(text)) : reset(parse(text));
      if (!(result instanceof Promise)) return method === "act" ? success(result) : "Dnull";
      result.then(success).then(
        (reply) => (late = reply),
        (error) => (late = failure(error)),
      );
      return (late = "W");
    } catch (error) {
      return failure(error);
    }
  };
}
