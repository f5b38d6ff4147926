// Samples the watched values. engines/games/godot/sampler.cpp does so by the same rules.
import { Digest } from "./digest.js";

/** @import {EpisodeRequest} from "./types.js" */

/** Past this much text, a whole observation is sampled as its known fields. */
const MOST_WHOLE_LETTERS = 8 << 20;
const KNOWN_FIELDS = ["outcome", "score", "progress", "area", "position"];
const SHOWN_OF_A_LONG_VALUE = 40;

export class Sampler {
  /** @type {{frame: number, values: unknown[]}[]} */
  #samples = [];
  /** Of the samples that have not been taken yet. */
  letters = 0;
  #wholeLetters = 0;
  #lastText = "";
  /** @type {unknown[]} */
  #lastValues = [];

  /** @param {EpisodeRequest} request */
  constructor({ watch, longest_value }) {
    this.paths = watch.map((path) => (path === "" ? [] : path.split(".")));
    this.watchesWhole = watch.includes("");
    this.longestValue = longest_value;
  }

  /**
   * @param {number} frame
   * @param {any} state
   * @param {string} stateText
   */
  add(frame, state, stateText) {
    if (this.paths.length === 0) return;
    const values = this.paths.map((path) => path.reduce((value, key) => value?.[key], state));
    if (values.every((value, index) => typeof value !== "object" && value === this.#lastValues[index]) && this.#lastText !== "") return;
    this.#lastValues = values;
    const texts = values.map((value, index) => (this.paths[index].length > 0 ? this.#shortText(value) : this.#wholeText(state, stateText)));
    const text = `[${texts.join()}]`;
    if (text === this.#lastText) return;
    this.#lastText = text;
    this.letters += text.length;
    if (this.watchesWhole) this.#wholeLetters += stateText.length;
    this.#samples.push({ frame, values: JSON.parse(text) });
  }

  take() {
    this.letters = 0;
    return this.#samples.splice(0);
  }

  /** @param {unknown} value */
  #shortText(value) {
    const text = JSON.stringify(value) ?? "null";
    if (text.length <= this.longestValue) return text;
    const digest = new Digest();
    digest.add(text);
    return JSON.stringify(`${text.slice(0, SHOWN_OF_A_LONG_VALUE)}… ${digest}`);
  }

  /**
   * @param {any} state
   * @param {string} stateText
   */
  #wholeText(state, stateText) {
    if (this.#wholeLetters < MOST_WHOLE_LETTERS) return stateText;
    return `{${KNOWN_FIELDS.filter((name) => name in state).map((name) => `"${name}":${this.#shortText(state[name])}`)}}`;
  }
}
