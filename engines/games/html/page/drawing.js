// How much of a game's drawing is really done. A game that turns out to look at its own pixels is
// played again at the next level, so no level changes what it can read.
import { LazyScreens } from "./lazy_2d.js";
import { GL_DRAWING, skipUnwatchedDraws } from "./lazy_webgl.js";
import { mutePaths, muted2d, mutedWebGl } from "./muted_contexts.js";
import { afterCalling, copyInto, replaceMethod } from "./patch.js";
import { Rhythm } from "./rhythm.js";

/** @import {Realm} from "./types.js" */

/** Canvas calls do nothing. */
export const MUTE_ALL = 0;
/** Only canvases outside the document are drawn. */
export const MUTE_SCREEN = 1;
/** Pixels are worked out only for a picture: see lazy_2d.js and lazy_webgl.js. */
export const DRAW_LAZILY = 2;
export const DRAW_ALL = 3;

const BLANK = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

export class Drawing {
  /** Counts from the launch. */
  frame = 0;
  /** How many frames follow this one before the next picture. */
  framesToPicture = Infinity;
  /** Whether the game has hooks, by which what it reads could show. */
  tellsState = true;
  /** @type {any[]} Contexts that have not yet been sorted into screens and buffers. */
  #new = [];
  /** @type {Map<object, number>} Canvases and renderers that lack something that was drawn, with the frame of that. */
  #spoilt = new Map();
  /** @type {WeakSet<object>} */
  #everSpoilt = new WeakSet();
  #hasCopiedSpoilt = false;
  /** @type {number[]} Frames in which a canvas was copied for later while it lacked something. */
  #badCopies = [];
  #copying = new Rhythm();
  /** @type {Map<object, object>} */
  #mutedPrototypes = new Map();

  /**
   * @param {{drawing: number, pictures: boolean, everyFrame: boolean, mutesScreens: boolean}} fidelity
   * @param {() => void} outgrow Says that this game needs the next level.
   */
  constructor({ drawing, pictures, everyFrame, mutesScreens }, outgrow) {
    this.level = drawing;
    this.hasPictures = pictures;
    this.paintsEveryFrame = everyFrame;
    this.outgrow = outgrow;
    this.screens = new LazyScreens(this, mutesScreens);
  }

  /**
   * Whether what is drawn now, in this rhythm, may be on the next picture.
   * @param {Rhythm} rhythm
   */
  isWatched(rhythm, framesSooner = 0) {
    return this.framesToPicture < rhythm.gap + framesSooner;
  }

  /** @param {Realm} realm */
  install(realm) {
    if (this.level === DRAW_ALL) return;
    const known = new WeakSet();
    for (const { prototype } of [realm.HTMLCanvasElement, realm.OffscreenCanvas]) {
      replaceMethod(prototype, "getContext", (canvas, original, [kind, options]) => {
        // What a frame left unpainted can only be told from an alpha channel.
        const needsAlpha = this.hasPictures && kind === "2d" && options?.alpha === false;
        const context = original.call(canvas, kind, needsAlpha ? { ...options, alpha: true } : options);
        if (!context || known.has(context) || !/2d|webgl/.test(kind)) return context;
        known.add(context);
        const real = Object.getPrototypeOf(context);
        if (!known.has(real)) this.#watchReading(real, kind === "2d" ? "getImageData" : "readPixels");
        known.add(real);
        if (needsAlpha && canvas.style) canvas.style.backgroundColor = "black";
        const extensions = this.#followExtensions(context);
        if (this.level === MUTE_ALL) this.#mute(realm, context, extensions);
        else this.#new.push({ realm, context, extensions });
        return context;
      });
      for (const name of ["toDataURL", "toBlob", "convertToBlob"]) this.#watchReading(prototype, name, true);
    }
    if (this.level === MUTE_ALL) copyInto(realm, mutePaths)();
    if (this.level === DRAW_LAZILY) this.#watchCopying(realm);
    if (this.hasPictures) this.screens.watchClearing(realm);
  }

  beginFrame() {
    this.frame++;
    if (this.#new.length > 0) for (const { realm, context, extensions } of this.#new.splice(0)) this.#sort(realm, context, extensions);
    if (this.level === DRAW_LAZILY) this.screens.beginFrame();
  }

  /**
   * Makes the screen ready for a picture.
   * @returns {number[]} How many frames ago each thing that it lacks was left out, or NaN if that is not known.
   */
  finishScreen() {
    this.screens.finish();
    const shown = [...this.#spoilt].filter(([thing]) => /** @type {any} */ (thing).checkVisibility?.() ?? true);
    return shown.map(([, frame]) => this.frame - frame);
  }

  /** How many frames ago each copy was made that lacks something, of those since the last call. */
  takeBadCopies() {
    return this.#badCopies.splice(0).map((frame) => this.frame - frame);
  }

  /** @param {object} thing A canvas or a renderer, some of whose drawing has been left out. */
  spoil(thing, frame = this.frame) {
    if (!this.#spoilt.has(thing)) this.#everSpoilt.add(thing);
    this.#spoilt.set(thing, frame);
  }

  /** @param {object} thing One that has been drawn afresh. */
  mend(thing) {
    this.#spoilt.delete(thing);
  }

  /** @param {object} thing */
  isSpoilt(thing) {
    return this.#spoilt.has(thing);
  }

  /**
   * @param {Realm} realm
   * @param {object} real The prototype of a kind of context.
   * @returns {object}
   */
  mutedPrototypeOf(realm, real) {
    const muted = this.#mutedPrototypes.get(real) ?? ("fillRect" in real ? copyInto(realm, muted2d)(real, BLANK, this.outgrow) : copyInto(realm, mutedWebGl)(real));
    this.#mutedPrototypes.set(real, muted);
    return muted;
  }

  /**
   * Some extensions draw, so they are treated as their context is.
   * @param {any} context
   * @returns {object[]} It grows as the game asks for them.
   */
  #followExtensions(context) {
    /** @type {object[]} */
    const extensions = [];
    afterCalling(context, "getExtension", (_, __, extension) => extension && !extensions.includes(extension) && extensions.push(extension));
    return extensions;
  }

  /**
   * A canvas that is not shown by its first frame is taken for a buffer.
   * @param {Realm} realm
   * @param {any} context
   * @param {object[]} extensions
   */
  #sort(realm, context, extensions) {
    const isScreen = Boolean(context.canvas.isConnected);
    if (isScreen && this.level === MUTE_SCREEN) this.#mute(realm, context, extensions);
    else if (!("fillRect" in context)) skipUnwatchedDraws(context, this, extensions, isScreen);
    else if (isScreen && !this.paintsEveryFrame) this.screens.consider(realm, context);
  }

  /**
   * @param {Realm} realm
   * @param {any} context
   * @param {object[]} extensions
   */
  #mute(realm, context, extensions) {
    /** @param {any} extension */
    const muteExtension = (extension) => {
      for (const name in extension) if (GL_DRAWING.test(name)) extension[name] = () => {};
    };
    extensions.forEach(muteExtension);
    afterCalling(context, "getExtension", (_, __, extension) => muteExtension(extension));
    Object.setPrototypeOf(context, this.mutedPrototypeOf(realm, Object.getPrototypeOf(context)));
    if (this.level === MUTE_SCREEN) this.spoil(context.canvas);
  }

  /**
   * @param {object} owner
   * @param {string} name
   */
  #watchReading(owner, name, makesFile = false) {
    afterCalling(owner, name, (self) => {
      // A key that saves a screenshot is no reason to draw every frame of a game that tells nothing.
      if (makesFile && self.isConnected && !this.tellsState && this.frame > 0) return;
      if (this.level === MUTE_ALL || this.#hasCopiedSpoilt || this.#everSpoilt.has(self.canvas ?? self)) this.outgrow();
    });
  }

  /**
   * A buffer may hold a copy of the screen, which a game reads or a later picture shows.
   * @param {Realm} realm
   */
  #watchCopying(realm) {
    /** @type {(self: unknown, args: any[]) => void} */
    const notice = (_, args) => {
      const source = this.#everSpoilt.has(args[0]) ? args[0] : args.at(-1);
      if (!this.#everSpoilt.has(source)) return;
      this.#hasCopiedSpoilt = true;
      if (!this.hasPictures || !this.#spoilt.has(source) || !this.#copying.beat(this.frame)) return;
      // A copy that is made in every frame is made for the picture too.
      if (!this.#copying.isSteady) this.#badCopies.push(this.frame);
      else this.#badCopies = this.#badCopies.filter((frame) => frame < this.#copying.since);
    };
    const { CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D, WebGLRenderingContext, WebGL2RenderingContext } = realm;
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D, WebGLRenderingContext, WebGL2RenderingContext]) {
      for (const name of ["drawImage", "createPattern", "texImage2D", "texSubImage2D"]) afterCalling(prototype, name, notice);
    }
    afterCalling(realm, "createImageBitmap", notice);
  }
}
