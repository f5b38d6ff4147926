// Leaves out the WebGL draws that no picture will show. Software rendering takes up to a second for
// a frame's, and every other call is still made.
import { afterCalling, replaceMethod } from "./patch.js";
import { Rhythm } from "./rhythm.js";
/** @import {Drawing} from "./drawing.js" */

export const GL_DRAWING = /^(clear$|clearBuffer|(multiD|d)raw(Arrays|Elements|RangeElements)|blitFramebuffer)/;

/** The screen, or a framebuffer. */
class Surface {
  rhythm = new Rhythm();
  /** Whether this frame's drawing replaces what it held. */
  isOverwritten = false;
}

/**
 * A surface that is drawn afresh in each frame, as the screen, a shadow map or a pass of
 * post-processing is, needs only the last frames before a picture. Any other may be for later.
 * @param {any} gl
 * @param {Drawing} drawing
 * @param {object[]} extensions Those that the game has got so far.
 * @param {boolean} isShown Whether its canvas is in the document. If not, it may be a buffer.
 */
export function skipUnwatchedDraws(gl, drawing, extensions, isShown) {
  const screen = new Surface();
  const isScreenKept = !isShown || Boolean(gl.getContextAttributes()?.preserveDrawingBuffer);
  /** @type {WeakMap<object, Surface>} */
  const buffers = new WeakMap();
  /** @type {(buffer: object | null) => Surface} */
  const surfaceOf = (buffer) => (buffer ? (buffers.get(buffer) ?? /** @type {Surface} */ (buffers.set(buffer, new Surface()).get(buffer))) : screen);
  let surface = surfaceOf(gl.getParameter(gl.FRAMEBUFFER_BINDING));
  afterCalling(gl, "bindFramebuffer", (_, [target, buffer]) => target === gl.READ_FRAMEBUFFER || (surface = surfaceOf(buffer)));

  const rhythm = new Rhythm();
  /** Frames with any drawing. Surfaces count in these, since the renderer may be called only now and then. */
  let drawnFrames = 0;
  /** @param {boolean} overwrites */
  const isNeeded = (overwrites) => {
    if (rhythm.beat(drawing.frame)) drawnFrames++;
    if (surface.rhythm.beat(drawnFrames)) surface.isOverwritten = overwrites || !gl.isEnabled(gl.BLEND);
    const isRedrawn = (surface === screen && !isScreenKept) || (surface.rhythm.isSteady && surface.rhythm.gap === 1 && surface.isOverwritten);
    if (!isRedrawn && (drawing.hasPictures || !isShown)) return true;
    const isWatched = drawing.isWatched(rhythm);
    if (isWatched) drawing.mend(gl.canvas);
    else drawing.spoil(gl.canvas);
    return isWatched;
  };

  /** @param {any} owner */
  const guard = (owner) => {
    for (const name of Object.keys(Object.getPrototypeOf(owner))) {
      if (!GL_DRAWING.test(name) || Object.hasOwn(owner, name)) continue;
      const overwrites = !/draw/i.test(name);
      replaceMethod(owner, name, (_, original, args) => (isNeeded(overwrites) ? original.apply(owner, args) : undefined));
    }
  };
  for (const owner of [gl, ...extensions]) guard(owner);
  afterCalling(gl, "getExtension", (_, __, extension) => extension && guard(extension));
}
