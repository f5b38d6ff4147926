/** A game that draws ten times a second still draws steadily. */
export const LONGEST_GAP = 7;
const STEADY_BEATS = 3;

/** Tells what is drawn again and again from what is drawn once and kept. */
export class Rhythm {
  /** The most frames from one drawing to the next, since it became regular. */
  gap = 1;
  /** The frame in which it did. */
  since = 0;
  #last = -Infinity;
  #beats = 0;

  get isSteady() {
    return this.#beats >= STEADY_BEATS;
  }

  /**
   * @param {number} frame
   * @returns {boolean} Whether it is the frame's first.
   */
  beat(frame) {
    const gap = frame - this.#last;
    if (gap === 0) return false;
    this.#last = frame;
    if (gap > LONGEST_GAP) [this.#beats, this.gap, this.since] = [0, 1, frame];
    else [this.#beats, this.gap] = [this.#beats + 1, Math.max(this.gap, gap)];
    return true;
  }
}
