// Takes an episode's pictures, and has the screen drawn only in the frames that lead up to one.
import { framesOf } from "./actions.js";

/** @import {Stage} from "./stage.js" */
/** @import {EpisodeRequest, Inputs, Work} from "./types.js" */

export class Camera {
  #taken = 0;
  /** @type {number[]} Frames whose drawing a picture lacked, with NaN for any that are not known. */
  lacked = [];

  /**
   * @param {EpisodeRequest} request
   * @param {number | null} lastFrame Where the episode will end, if it has been played before.
   * @param {number[]} lasting Frames whose drawing is still on the screen at a later picture.
   */
  constructor({ capture, inputs, max_frames }, lastFrame, lasting) {
    this.capture = capture;
    this.likelyEnds = lastFrame === null ? [max_frames, inputs ? framesIn(inputs) : max_frames] : [lastFrame];
    this.otherWatched = [...this.likelyEnds, ...lasting];
  }

  /** @param {number} frame */
  foresaw(frame) {
    return this.capture.includes(frame) || this.likelyEnds.includes(frame);
  }

  /**
   * @param {Stage} stage
   * @param {number} frame The one that is about to be played.
   */
  prepare(stage, frame) {
    let next = this.capture[this.#taken];
    for (const due of this.otherWatched) if (due >= frame && due < next) next = due;
    stage.drawing.framesToPicture = (next ?? Infinity) - frame;
  }

  /**
   * @param {Stage} stage
   * @param {number} frame
   * @param {number} upTo The last frame whose pictures are due.
   * @returns {Work}
   */
  *shoot(stage, frame, upTo) {
    const first = this.#taken;
    while (this.capture[this.#taken] <= upTo) this.#taken++;
    if (this.#taken === first) return;
    this.lacked.push(...stage.drawing.finishScreen().map((ago) => frame - ago));
    const copied = stage.drawing.takeBadCopies().map((ago) => frame - ago);
    this.lacked.push(...copied.filter((at) => at > 0 && !this.otherWatched.includes(at)));
    if (this.lacked.length > 0) return;
    stage.scrolling.catchUp();
    stage.show(true);
    const { images, fonts } = stage.realm.document;
    yield Promise.allSettled([...images].map((image) => image.complete || Image.prototype.decode.call(image)));
    if (fonts.status === "loading") yield new Promise((loaded) => fonts.addEventListener("loadingdone", loaded));
    yield { want: "pictures", frame, count: this.#taken - first };
    stage.show(false);
  }
}

/** @param {Inputs} inputs */
function framesIn({ actions, steps }) {
  return steps.reduce((frames, [delay, number]) => frames + delay + (actions[number] ? framesOf(actions[number]) : NaN), 0);
}
