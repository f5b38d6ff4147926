// A browser frees what drawing has used between its real frames, and a game here may play thousands
// of its own between two of those.
import { afterCalling } from "./patch.js";

/** @import {Realm} from "./types.js" */

/** How long WebGL commands may pile up, in real time. Each holds on to the buffers that it uses. */
const LONGEST_BACKLOG_MS = 100;

const ONE_PIXEL = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));

export class CanvasMemory {
  /** @type {Set<WeakRef<HTMLCanvasElement>>} */
  #webGl = new Set();
  /** @type {Set<WeakRef<HTMLCanvasElement>>} */
  #flat = new Set();
  #forgetting = new FinalizationRegistry((/** @type {any} */ gone) => this.#webGl.delete(gone) || this.#flat.delete(gone));
  #emptiedAt = performance.now();

  /** @param {Realm} realm */
  install(realm) {
    const known = new WeakSet();
    for (const { prototype } of [realm.HTMLCanvasElement, realm.OffscreenCanvas]) {
      afterCalling(prototype, "getContext", (canvas, [kind], context) => {
        if (!context || known.has(context) || !/2d|webgl/.test(kind)) return;
        known.add(context);
        const held = new WeakRef(canvas);
        (kind === "2d" ? this.#flat : this.#webGl).add(held);
        this.#forgetting.register(canvas, held);
      });
    }
  }

  /** Waits, now and then, until the commands so far have been carried out. */
  beginFrame() {
    if (this.#webGl.size === 0 || performance.now() - this.#emptiedAt < LONGEST_BACKLOG_MS) return;
    // Chromium's finish() does not wait for them. A copy does, and changes nothing in the game's context.
    for (const held of this.#webGl) {
      const canvas = held.deref();
      if (canvas && canvas.width * canvas.height > 0) ONE_PIXEL.drawImage(canvas, 0, 0);
    }
    ONE_PIXEL.getImageData(0, 0, 1, 1);
    this.#emptiedAt = performance.now();
  }

  /** For a page that is closing, whose pixels would stay until its garbage is collected. */
  release() {
    for (const held of this.#flat) {
      const canvas = held.deref();
      if (canvas) canvas.width = 0;
    }
  }
}
