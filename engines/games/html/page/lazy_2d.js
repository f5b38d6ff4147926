// Keeps a game's 2D screens from being painted for frames that no picture will show. Chromium
// records 2D calls and runs them late, and drops the recording when the whole canvas is cleared.
import { unpainted2d } from "./muted_contexts.js";
import { afterCalling, afterSetting, copyInto } from "./patch.js";
import { LONGEST_GAP } from "./rhythm.js";
/** @import {Drawing} from "./drawing.js" */
/** @import {Realm} from "./types.js" */

const PAINTING = ["clearRect", "fillRect", "drawImage", "putImageData", "fill", "stroke", "fillText"];
/** A canvas that is painted in fewer frames is a backdrop, which must keep what it has. */
const FRAMES_OF_A_SCREEN = 10;

export class LazyScreens {
  /** @type {Set<CanvasRenderingContext2D>} Those that the game paints over, and never clears. */
  #paintedOver = new Set();
  /** @type {{context: CanvasRenderingContext2D, real: object, unpainted: object}[]} */
  #muteable = [];
  #isPainting = true;
  /** @type {WeakMap<object, number>} The frame in which each canvas was last emptied by resizing it. */
  #lastReset = new WeakMap();

  /**
   * @param {Drawing} drawing
   * @param {boolean} mutes Whether calls that paint are left out too, until a picture is near.
   */
  constructor(drawing, mutes) {
    this.drawing = drawing;
    this.mutes = mutes;
  }

  get #isPictureNear() {
    return this.drawing.framesToPicture < LONGEST_GAP;
  }

  /**
   * Once the game has cleared a canvas itself, nothing that was skipped before is missed.
   * @param {Realm} realm
   */
  watchClearing(realm) {
    const { drawing } = this;
    const { prototype } = realm.CanvasRenderingContext2D;
    afterCalling(prototype, "clearRect", (context, args) => {
      if (this.#isPictureNear && drawing.isSpoilt(context.canvas) && coversCanvas(context, args)) drawing.mend(context.canvas);
    });
    /** @param {object} canvas */
    const noticeReset = (canvas) => {
      this.#lastReset.set(canvas, drawing.frame);
      if (!this.#isPainting && this.#muteable.some(({ context }) => context.canvas === canvas)) drawing.spoil(canvas);
      else drawing.mend(canvas);
    };
    afterCalling(prototype, "reset", (context) => noticeReset(context.canvas));
    for (const side of ["width", "height"]) afterSetting(realm.HTMLCanvasElement.prototype, side, noticeReset);
  }

  /**
   * Watches how a canvas in the document is painted, and takes it on if that is afresh in each frame.
   * @param {Realm} realm
   * @param {any} context
   */
  consider(realm, context) {
    /** @type {Map<number, boolean>} Whether it was cleared, for each frame in which it was painted. */
    const frames = new Map();
    const watched = PAINTING.filter((name) => !Object.hasOwn(context, name));
    for (const name of watched) {
      afterCalling(context, name, (_, args) => {
        const { frame } = this.drawing;
        if (frames.size === FRAMES_OF_A_SCREEN) return;
        frames.set(frame, frames.get(frame) || this.#lastReset.get(context.canvas) === frame || (name === "clearRect" && coversCanvas(context, args)));
        if (frames.size < FRAMES_OF_A_SCREEN) return;
        for (const each of watched) delete context[each];
        this.#takeOn(realm, context, [...frames.values()].every(Boolean));
      });
    }
  }

  beginFrame() {
    const isNear = this.#isPictureNear;
    if (isNear !== this.#isPainting) for (const { context, real, unpainted } of this.#muteable) Object.setPrototypeOf(context, isNear ? real : unpainted);
    this.#isPainting = isNear;
    if (this.#paintedOver.size === 0 || isNear) return;
    for (const context of this.#paintedOver) {
      if (!context.canvas.isConnected && this.drawing.hasPictures) this.drawing.outgrow();
      if (!context.canvas.isConnected) this.#paintedOver.delete(context);
      clear(context);
      this.drawing.spoil(context.canvas, NaN);
    }
  }

  /** One that has been painted all over lacks nothing. */
  finish() {
    for (const context of this.#paintedOver) if (this.drawing.isSpoilt(context.canvas) && isFullyPainted(context)) this.drawing.mend(context.canvas);
  }

  /**
   * @param {Realm} realm
   * @param {CanvasRenderingContext2D} context
   * @param {boolean} isClearedByGame
   */
  #takeOn(realm, context, isClearedByGame) {
    // One that can be seen through is a layer, of which the game may repaint only parts.
    if (!isClearedByGame && this.drawing.hasPictures && !isFullyPainted(context)) return;
    if (!isClearedByGame) this.#paintedOver.add(context);
    if (!this.mutes) return;
    const real = Object.getPrototypeOf(context);
    const noticeClearing = () => void (isClearedByGame && this.drawing.spoil(context.canvas));
    this.#muteable.push({ context, real, unpainted: copyInto(realm, unpainted2d)(real, this.drawing.mutedPrototypeOf(realm, real), noticeClearing) });
    // It is muted from the next frame on, so that this one is whole.
    this.#isPainting = true;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} rectangle
 */
function coversCanvas(context, [x, y, width, height]) {
  const transform = context.getTransform();
  const [near, far] = [transform.transformPoint({ x, y }), transform.transformPoint({ x: x + width, y: y + height })];
  return Math.max(near.x, near.y) <= 0 && far.x >= context.canvas.width && far.y >= context.canvas.height;
}

// These two use the harness's own methods, which the watchers above do not see.

/** @param {CanvasRenderingContext2D} context */
function clear(context) {
  context.save();
  context.resetTransform();
  CanvasRenderingContext2D.prototype.clearRect.call(context, 0, 0, context.canvas.width, context.canvas.height);
  context.restore();
}

/** @param {CanvasRenderingContext2D} context */
function isFullyPainted(context) {
  const { width, height } = context.canvas;
  if (width * height === 0) return true;
  const { data } = CanvasRenderingContext2D.prototype.getImageData.call(context, 0, 0, width, height);
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) return false;
  return true;
}
