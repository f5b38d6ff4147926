const BATCH_LETTERS = 1 << 14;

const WORDS_IN_A_CALL = 256;
const halves = new Int32Array(2);
const encoder = new TextEncoder();
let words = new Int32Array(BATCH_LETTERS);
let bytes = new Uint8Array(words.buffer);

/**
 * A 64-bit hash of lines of text. It tells honest differences apart, and is not meant to resist
 * forgery: a game can say what it likes anyway. Lines are hashed in batches, four bytes at a time.
 */
export class Digest {
  #batch = "";
  #low = 0x243f6a88;
  #high = 0x13198a2e;

  /** @param {string} line */
  add(line) {
    this.#batch += `${line}\n`;
    if (this.#batch.length >= BATCH_LETTERS) {
      [this.#low, this.#high] = mix(this.#low, this.#high, this.#batch);
      this.#batch = "";
    }
  }

  toString() {
    return mix(this.#low, this.#high, `${this.#batch}end of all lines`)
      .map((half) => (half >>> 0).toString(16).padStart(8, "0"))
      .join("");
  }
}

/**
 * @param {number} low
 * @param {number} high
 * @param {string} text
 */
function mix(low, high, text) {
  if (words.length <= text.length) {
    words = new Int32Array(text.length + 1);
    bytes = new Uint8Array(words.buffer);
  }
  const { written } = encoder.encodeInto(text, bytes);
  bytes.fill(0, written, written + 4);
  halves.set([low, high]);
  for (let first = 0; first <= written >> 2; first += WORDS_IN_A_CALL) mixWords(words, first, Math.min(first + WORDS_IN_A_CALL, (written >> 2) + 1));
  return [halves[0], halves[1]];
}

/**
 * It is called often, and takes no number that needs boxing, so that it is soon compiled well.
 * @param {Int32Array} input
 * @param {number} first
 * @param {number} end
 */
function mixWords(input, first, end) {
  let low = halves[0];
  let high = halves[1];
  for (let index = first; index < end; index++) {
    // Each round can be undone, so two texts that differ in one word never collide.
    const mixed = Math.imul(low ^ input[index], 0x85ebca6b);
    low = (high + ((mixed << 13) | (mixed >>> 19))) | 0;
    high = Math.imul(mixed ^ (mixed >>> 16), 0xc2b2ae35);
  }
  halves[0] = low;
  halves[1] = high;
}
