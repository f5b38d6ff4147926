// Finds the game's rendering library, and calls its drawing code only now and then.
import { RENDERER_STREAM, seededState } from "./chance.js";
import { Rhythm } from "./rhythm.js";
/** @import {Drawing} from "./drawing.js" */
/** @import {Realm} from "./types.js" */

/** Frames between two calls. It is a prime, so that it keeps step with nothing that blinks. */
const RENDERING_PERIOD = 29;

/**
 * @typedef {object} Library
 * @property {string} mark A property that only this library sets, as it starts to render.
 * @property {(marked: any) => any} rendererOf
 * @property {string} method The renderer's method that draws.
 * @property {(renderer: any, args: any[]) => unknown} targetOf The texture that a call draws on, if any.
 * @property {(renderer: any, args: any[]) => void} [keep] Does the part of a call that games rely on.
 *   Without it, a call that was left out is made up for before pointer input.
 */

/** @type {Library[]} */
const LIBRARIES = [
  {
    // three.js. Rays and projections use the matrices that the last frame left.
    mark: "autoClearStencil",
    rendererOf: (renderer) => renderer,
    method: "render",
    targetOf: (renderer, args) => args[2] ?? renderer.getRenderTarget?.(),
    keep(_, [scene, camera]) {
      if (scene.matrixWorldAutoUpdate ?? scene.autoUpdate ?? true) scene.updateMatrixWorld();
      if (!camera.parent && (camera.matrixWorldAutoUpdate ?? true)) camera.updateMatrixWorld();
    },
  },
  {
    // Phaser 3 and 4. Of the objects under the pointer, the last that was drawn gets its events.
    mark: "noReturn",
    rendererOf: (game) => game.renderer,
    method: "render",
    targetOf: () => null,
    keep: (_, [, children, camera]) => camera.addToRenderList && listAsDrawn(children, camera),
  },
  {
    // PixiJS, which finds what is under the pointer by the places that it last drew at.
    mark: "_lastObjectRendered",
    rendererOf: (renderer) => renderer,
    method: "render",
    targetOf: (_, [first, second]) => first.target ?? second?.renderTexture ?? (second?.baseTexture && second),
  },
  {
    // Babylon.js. Its scene.render() also runs the game, so only the cameras' part is left out.
    mark: "autoClearDepthAndStencil",
    rendererOf: (scene) => scene,
    method: "_renderForCamera",
    targetOf: (_, [camera]) => camera.outputRenderTarget,
    keep(scene, [camera]) {
      scene._activeCamera = camera;
      scene.incrementRenderId();
      scene.updateTransformMatrix();
      scene._evaluateActiveMeshes();
    },
  },
];

/**
 * @param {any[]} objects
 * @param {any} camera
 */
function listAsDrawn(objects, camera) {
  for (const object of objects) {
    camera.addToRenderList(object);
    if (Array.isArray(object.list)) listAsDrawn(object.list.filter((/** @type {any} */ child) => child.willRender?.(camera)), camera);
  }
}

export class Renderers {
  /** @type {{library: Library, marked: any}[]} Those whose renderer has yet to be wrapped. */
  #found = [];
  /** @type {(() => void)[]} This frame's calls that were left out with nothing kept. */
  #leftOut = [];
  #ownChance = seededState(0, RENDERER_STREAM);
  #isRendering = false;
  #framesToWait = 0;
  #isDue = false;
  #wasCalled = false;

  /**
   * @param {Drawing} drawing
   * @param {boolean} isSparse Whether calls are left out.
   * @param {Int32Array | null} chance The game's, if rendering is to be kept from drawing on it.
   */
  constructor(drawing, isSparse, chance) {
    this.drawing = drawing;
    this.isSparse = isSparse;
    this.chance = chance;
  }

  /**
   * A bundled library has no global name, but its minifier leaves the names of properties alone.
   * @param {Realm} realm
   */
  install(realm) {
    const found = this.#found;
    for (const library of LIBRARIES) {
      Object.defineProperty(realm.Object.prototype, library.mark, {
        configurable: true,
        set(value) {
          Object.defineProperty(this, library.mark, { value, writable: true, enumerable: true, configurable: true });
          found.push({ library, marked: this });
        },
      });
    }
  }

  /** @param {number} phase Which frames are drawn. */
  restart(phase) {
    this.#framesToWait = phase % RENDERING_PERIOD;
    this.#isDue = false;
  }

  beginFrame() {
    if (this.#found.length > 0) for (const { library, marked } of this.#found.splice(0)) this.#wrap(library, library.rendererOf(marked));
    if (this.#leftOut.length > 0) this.#leftOut = [];
    // A game need not render in every frame, so a call that is due stays so until it is made.
    if (this.#wasCalled) this.#isDue = this.#wasCalled = false;
    if (this.#framesToWait-- === 0) {
      this.#framesToWait = RENDERING_PERIOD - 1;
      this.#isDue = true;
    }
  }

  /** Makes the calls that pointer input depends on. */
  catchUp() {
    for (const call of this.#leftOut.splice(0)) call();
  }

  /**
   * @param {Library} library
   * @param {any} renderer
   */
  #wrap(library, renderer) {
    const original = renderer?.[library.method];
    if (typeof original !== "function") return;
    const { drawing } = this;
    /** @type {WeakMap<object, WeakMap<object, Rhythm>>} By what is drawn, and then by where. */
    const rhythms = new WeakMap();
    renderer[library.method] = (/** @type {any[]} */ ...args) => {
      // A call from within another is part of it, as for a reflection.
      if (this.#isRendering || Object(args[0]) !== args[0]) return original.apply(renderer, args);
      const draw = () => original.apply(renderer, args);
      if (!this.isSparse) return this.#withOwnChance(draw);
      const subject = args[0].container ?? args[0];
      const target = Object(library.targetOf(renderer, args) ?? renderer);
      const rhythm = entryOf(entryOf(rhythms, subject, WeakMap), target, Rhythm);
      rhythm.beat(drawing.frame);
      this.#wasCalled = true;
      // An effect such as motion blur compares a frame with the one before.
      const isWatched = drawing.isWatched(rhythm, 1);
      // What is drawn only now and then may be a texture for later.
      if (isWatched || this.#isDue || !rhythm.isSteady) {
        if (isWatched) drawing.mend(renderer);
        return this.#withOwnChance(draw);
      }
      drawing.spoil(renderer);
      if (library.keep) this.#withOwnChance(() => library.keep?.(renderer, args));
      else this.#leftOut.push(() => this.#withOwnChance(draw));
      return undefined;
    };
  }

  /**
   * three.js names each thing that it makes by Math.random, and makes some when it first draws them.
   * @param {() => unknown} render
   */
  #withOwnChance(render) {
    this.#isRendering = true;
    if (this.chance) swap(this.chance, this.#ownChance);
    try {
      return render();
    } finally {
      if (this.chance) swap(this.chance, this.#ownChance);
      this.#isRendering = false;
    }
  }
}

/**
 * @param {WeakMap<object, any>} table
 * @param {object} key
 * @param {new () => unknown} Kind
 */
function entryOf(table, key, Kind) {
  return table.get(key) ?? table.set(key, new Kind()).get(key);
}

/**
 * @param {Int32Array} first
 * @param {Int32Array} second
 */
function swap(first, second) {
  for (let index = 0; index < first.length; index++) {
    const kept = first[index];
    first[index] = second[index];
    second[index] = kept;
  }
}
