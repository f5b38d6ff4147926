/** @import {Interval, Spending} from "./types.js" */

const PERSONAS = ["novice", "casual", "expert"];

/** @param {Record<string, unknown>[]} tables Keyed by persona. */
export function personasIn(...tables) {
  return PERSONAS.filter((who) => tables.some((table) => who in table));
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {Interval | null} interval */
export function percentRange(interval) {
  return interval ? `${Math.round(100 * interval[0])}–${percent(interval[1])}` : "all alike";
}

const figures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function figure(value) {
  return Math.abs(value) >= 1000 ? Math.round(value).toLocaleString("en") : figures.format(value);
}

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.round(seconds);
  if (whole < 120) return `${whole} s`;
  const minutes = Math.round(whole / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} dollars */
export function money(dollars) {
  return dollars.toLocaleString("en", { style: "currency", currency: "USD" });
}

/**
 * A sum with a part missing is not the cost.
 * @param {Spending[]} parts
 */
export function cost(...parts) {
  const known = parts.reduce((sum, part) => sum + (part.usage.cost_usd ?? 0), 0);
  return parts.every((part) => part.unpriced_calls === 0)
    ? money(known)
    : known > 0
      ? `over ${money(known)}`
      : "unknown";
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

/**
 * @param {string} name
 * @param {number} value
 */
export function targetValue(name, value) {
  return name.endsWith(".win_rate") ? percent(value) : figure(value);
}
