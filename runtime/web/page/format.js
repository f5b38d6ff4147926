// A run's own figures come from the server as text. These are for axes, states and single episodes.

/** @import {Interval} from "./types.js" */

const PERSONAS = ["novice", "casual", "expert"];

/** @param {Record<string, unknown>[]} tables Keyed by persona. */
export function personasIn(...tables) {
  return PERSONAS.filter((who) => tables.some((table) => who in table));
}

// The terminal rounds a half to the even neighbour.
const wholes = new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode: "halfEven" });

/** @param {number} share */
export function percent(share) {
  return `${wholes.format(100 * share)}%`;
}

/** @param {Interval} interval */
export function percentRange([low, high]) {
  return `${wholes.format(100 * low)}–${percent(high)}`;
}

const figures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function figure(value) {
  return Math.abs(value) >= 1000 ? Math.round(value).toLocaleString("en") : figures.format(value);
}

/** @param {number} seconds */
export function duration(seconds) {
  return `${wholes.format(seconds)} s`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} name Such as "soft_lock". */
export function words(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} text */
export function capital(text) {
  // A name such as "never_won" is left as it is.
  return /^\w+_/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} outcome */
export function outcomeWords(outcome) {
  return outcome === "stuck" ? "soft lock" : words(outcome);
}
