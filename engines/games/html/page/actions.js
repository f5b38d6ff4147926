// Checks what a policy asks for, and brings it into the one form that is played and recorded.
import { Fault } from "./fault.js";
import { keyNamed } from "./keys.js";

/** @import {Action, Pointer} from "./types.js" */

const MOST_KEYS = 16;
const LONGEST_TEXT = 1000;
const DEFAULT_MS = 100;
const FIELDS = ["keys", "tap", "pointer", "wheel", "text", "duration_ms"];
const POINTER_FIELDS = ["x", "y", "button", "phase"];
const WHEEL_FIELDS = ["x", "y"];

/** @param {Action} action */
export function framesOf(action) {
  return Math.max(1, Math.round((action.duration_ms * 60) / 1000));
}

/**
 * Whether an action does anything but go on holding `keys`.
 * @param {Action} action
 * @param {string[]} keys
 */
export function changesInput(action, keys) {
  if (action.tap.length > 0 || action.pointer || action.wheel || action.text !== "") return true;
  return action.keys !== keys && (action.keys.length !== keys.length || action.keys.some((key) => !keys.includes(key)));
}

/** The distinct actions of an episode, each of which is checked only once. */
export class ActionTable {
  /** @type {Map<string, Action>} */
  #byText = new Map();

  /** @param {string} text An action as JSON. */
  parse(text) {
    let action = this.#byText.get(text);
    if (action) return action;
    try {
      action = checkedAction(JSON.parse(text));
    } catch (error) {
      throw new Fault("policy_error", `the action ${text.slice(0, 200)} is not valid: ${/** @type {Error} */ (error).message}`);
    }
    const plain = JSON.stringify(action);
    action = this.#byText.get(plain) ?? action;
    this.#byText.set(text, action).set(plain, action);
    return action;
  }

  /** @param {object} action */
  intern(action) {
    return this.parse(JSON.stringify(action));
  }
}

/**
 * @param {boolean} holds
 * @param {string} rule
 */
function demand(holds, rule) {
  if (!holds) throw new Error(rule);
}

/** @param {unknown} value */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {object} raw
 * @param {string[]} fields
 * @param {string} owner
 */
function demandOnly(raw, fields, owner) {
  for (const field of Object.keys(raw)) demand(fields.includes(field), `${owner} has no field "${field}"; the fields are ${fields.join(", ")}`);
}

/**
 * A field that is null counts as left out, and so does a pointer or a wheel that is false, 0 or "".
 * @param {any} raw
 * @returns {Action}
 */
function checkedAction(raw) {
  demand(isRecord(raw), 'it must be an object such as {keys: ["ArrowRight"], duration_ms: 100}');
  demandOnly(raw, FIELDS, "it");
  const duration_ms = raw.duration_ms ?? DEFAULT_MS;
  const text = raw.text ?? "";
  demand(typeof duration_ms === "number" && duration_ms >= 0, "duration_ms must be a number, and not negative");
  demand(typeof text === "string" && [...text].length <= LONGEST_TEXT, `text must be a string of at most ${LONGEST_TEXT} characters`);
  return {
    keys: checkedKeys(raw.keys ?? [], "keys"),
    tap: checkedKeys(raw.tap ?? [], "tap"),
    pointer: raw.pointer ? checkedPointer(raw.pointer) : null,
    wheel: raw.wheel ? checkedWheel(raw.wheel) : null,
    text,
    duration_ms,
  };
}

/**
 * What an entry of an observation's `actions` asks for, without the labels that a game may add.
 * @param {any} entry
 * @param {number} [usualMs] For one that names no duration.
 * @returns {object | null} Null if it touches nothing.
 */
export function actionOffered(entry, usualMs) {
  const { keys, tap, pointer, wheel, text, duration_ms } = /** @type {any} */ (typeof entry === "string" ? { tap: [entry] } : isRecord(entry) ? entry : {});
  /** @type {(part: any, fields: string[]) => unknown} */
  const only = (part, fields) => (isRecord(part) ? Object.fromEntries(fields.map((field) => [field, part[field]])) : part);
  if (!(keys || tap || pointer || wheel || text)) return null;
  return { keys, tap, pointer: only(pointer, POINTER_FIELDS), wheel: only(wheel, WHEEL_FIELDS), text, duration_ms: duration_ms ?? usualMs };
}

/** @param {any} raw */
function checkedWheel(raw) {
  const wheel = { x: raw.x ?? 0, y: raw.y ?? 0 };
  demand(isRecord(raw) && Object.values(wheel).every(Number.isFinite), "wheel must be {x, y}, in pixels");
  demandOnly(raw, WHEEL_FIELDS, "wheel");
  return wheel;
}

/**
 * @param {any} names
 * @param {string} field
 * @returns {string[]}
 */
function checkedKeys(names, field) {
  demand(Array.isArray(names) && names.length <= MOST_KEYS, `${field} must be a list of at most ${MOST_KEYS} key names`);
  for (const name of names) {
    demand(typeof name === "string" && keyNamed(name) !== undefined, `${JSON.stringify(name)} is not a key. Use a KeyboardEvent.code, such as "ArrowLeft", "KeyW" or "Space", or one character`);
  }
  return [...new Set(names)];
}

/**
 * @param {any} raw
 * @returns {Pointer}
 */
function checkedPointer(raw) {
  const { x, y } = raw;
  const button = raw.button ?? "left";
  const phase = raw.phase ?? "click";
  demand([x, y].every((part) => typeof part === "number" && part >= 0 && part <= 1), "pointer.x and pointer.y must be from 0 to 1");
  demandOnly(raw, POINTER_FIELDS, "pointer");
  demand(["none", "left", "right"].includes(button), 'pointer.button must be "none", "left" or "right"');
  demand(["click", "down", "move", "up"].includes(phase), 'pointer.phase must be "click", "down", "move" or "up"');
  demand(button !== "none" || phase === "click" || phase === "move", `the phase "${phase}" needs a button`);
  return { x, y, button, phase };
}
