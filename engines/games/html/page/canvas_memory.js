// A browser frees what drawing has used between its real frames, and a game here may play thousands
// of its own between two of those.
import { afterCalling } from "./patch.js";

/** @import {Realm} from "./types.js" */

/** For how many frames WebGL commands may pile up. Each holds on to the buffers that it uses. */
const LONGEST_BACKLOG = 16;

/**
 * Chromium's finish() does not wait for a context's commands, but reading a pixel does. This uses the
 * harness's own methods, which no watcher sees, and leaves every binding as it was.
 * @param {any} gl
 */
function waitForCommands(gl) {
  const isSecondVersion = "readBuffer" in gl;
  const { getParameter, bindBuffer, bindFramebuffer, readPixels } = (isSecondVersion ? WebGL2RenderingContext : WebGLRenderingContext).prototype;
  const target = gl.READ_FRAMEBUFFER ?? gl.FRAMEBUFFER;
  const source = getParameter.call(gl, gl.READ_FRAMEBUFFER_BINDING ?? gl.FRAMEBUFFER_BINDING);
  const destination = isSecondVersion && getParameter.call(gl, gl.PIXEL_PACK_BUFFER_BINDING);
  if (source) bindFramebuffer.call(gl, target, null);
  if (destination) bindBuffer.call(gl, gl.PIXEL_PACK_BUFFER, null);
  Reflect.apply(readPixels, gl, [0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)]);
  if (destination) bindBuffer.call(gl, gl.PIXEL_PACK_BUFFER, destination);
  if (source) bindFramebuffer.call(gl, target, source);
}

export class CanvasMemory {
  /** @type {Set<WeakRef<WebGLRenderingContext>>} */
  #webGl = new Set();
  /** @type {Set<WeakRef<CanvasRenderingContext2D>>} */
  #flat = new Set();
  #forgetting = new FinalizationRegistry((/** @type {any} */ gone) => this.#webGl.delete(gone) || this.#flat.delete(gone));
  #frames = 0;

  /** @param {Realm} realm */
  install(realm) {
    const known = new WeakSet();
    for (const { prototype } of [realm.HTMLCanvasElement, realm.OffscreenCanvas]) {
      afterCalling(prototype, "getContext", (_, [kind], context) => {
        if (!context || known.has(context) || !/2d|webgl/.test(kind)) return;
        known.add(context);
        // Not the canvas: the browser may collect its wrapper while the game still draws.
        const held = new WeakRef(context);
        (kind === "2d" ? this.#flat : this.#webGl).add(held);
        this.#forgetting.register(context, held);
      });
    }
  }

  /** Waits, now and then, until the commands so far have been carried out. */
  beginFrame() {
    if (++this.#frames % LONGEST_BACKLOG !== 0) return;
    for (const held of this.#webGl) {
      const gl = held.deref();
      if (gl && !gl.isContextLost()) waitForCommands(gl);
    }
  }

  /** For a page that is closing, whose pixels would stay until its garbage is collected. */
  release() {
    for (const held of this.#flat) {
      const canvas = held.deref()?.canvas;
      if (canvas) canvas.width = 0;
    }
  }
}
