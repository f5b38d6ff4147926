// Prototypes that stand in front of a canvas context's real one, so that calls which only change
// pixels do nothing. They still throw where the real ones would. They are copied into the game's realm.

/**
 * @param {any} real
 * @param {OffscreenCanvasRenderingContext2D} blank A context that is not muted, to raise errors with.
 * @param {() => void} noticeReading Told of a call whose answer muting has spoilt.
 */
export function muted2d(real, blank, noticeReading) {
  const muted = Object.create(real);
  /** @type {(name: string | symbol, value: unknown) => void} */
  const define = (name, value) => void Object.defineProperty(muted, name, { value, writable: true, configurable: true });
  const ignored = `beginPath closePath moveTo lineTo bezierCurveTo quadraticCurveTo rect roundRect fill stroke clip setLineDash
    fillRect strokeRect clearRect fillText strokeText translate rotate scale transform setTransform resetTransform`;
  for (const name of ignored.split(/\s+/)) define(name, () => {});
  for (const name of Object.keys(real)) {
    if (Object.getOwnPropertyDescriptor(real, name)?.set) define(name, Reflect.get(blank, name));
  }

  // Of all that is saved and restored, only the font decides what a game can learn.
  const fonts = Symbol("saved fonts");
  muted.save = function () {
    (this[fonts] ??= []).push(this.font);
  };
  /** @this {any} */
  muted.restore = function () {
    this.font = this[fonts]?.pop() ?? this.font;
  };
  muted.measureText = function (/** @type {string} */ text) {
    for (const name of ["font", "letterSpacing", "textAlign", "textBaseline"]) Reflect.set(real, name, this[name], this);
    return real.measureText.call(this, text);
  };
  for (const name of ["getTransform", "isPointInPath", "isPointInStroke"]) {
    muted[name] = () => {
      noticeReading();
      return name === "getTransform" && new DOMMatrix();
    };
  }

  /** @type {(radius: number) => void} */
  const checkRadius = (radius) => void (radius < 0 && blank.arc(0, 0, radius, 0, 0));
  /** @type {(x: number, y: number, radius: number) => void} */
  muted.arc = (_x, _y, radius) => checkRadius(radius);
  /** @type {(x: number, y: number, radiusX: number, radiusY: number) => void} */
  muted.ellipse = (_x, _y, radiusX, radiusY) => checkRadius(Math.min(radiusX, radiusY));
  /** @type {(x1: number, y1: number, x2: number, y2: number, radius: number) => void} */
  muted.arcTo = (_x1, _y1, _x2, _y2, radius) => checkRadius(radius);
  muted.putImageData = (/** @type {ImageData} */ pixels) => pixels?.data || blank.putImageData(pixels, 0, 0);
  const drawable = Symbol("drawable");
  muted.drawImage = (/** @type {any} */ image) => {
    if (image?.[drawable] === true) return;
    if (!image?.getContext || image.width * image.height === 0) blank.drawImage(image, 0, 0, 0, 0);
    if (image.width > 0) image[drawable] = true;
  };

  const goodColours = new Set();
  /** @type {CanvasGradient} */
  const gradient = Object.create(CanvasGradient.prototype);
  gradient.addColorStop = (offset, colour) => {
    if (offset >= 0 && offset <= 1 && goodColours.has(colour)) return;
    blank.createLinearGradient(0, 0, 1, 1).addColorStop(offset, colour);
    if (goodColours.size < 10_000) goodColours.add(colour);
  };
  for (const name of ["createLinearGradient", "createRadialGradient"]) {
    muted[name] = function (/** @type {number[]} */ ...args) {
      if (!args.every(Number.isFinite) || (args.length > 4 && Math.min(args[2], args[5]) < 0)) real[name].apply(this, args);
      return gradient;
    };
  }
  return muted;
}

/**
 * For a screen between two pictures: it keeps its styles and its transform, and paints nothing.
 * @param {any} real
 * @param {any} muted What `muted2d` made of it.
 * @param {() => void} noticeClearing
 */
export function unpainted2d(real, muted, noticeClearing) {
  const unpainted = Object.create(real);
  const names = `beginPath closePath moveTo lineTo bezierCurveTo quadraticCurveTo rect roundRect arc arcTo ellipse fill stroke clip
    fillRect strokeRect fillText strokeText drawImage putImageData isPointInPath isPointInStroke`;
  for (const name of names.split(/\s+/)) unpainted[name] = muted[name];
  unpainted.clearRect = noticeClearing;
  return unpainted;
}

/** @param {any} real */
export function mutedWebGl(real) {
  const muted = Object.create(real);
  // All but making things and asking about them.
  const ignored =
    /^(clear|draw(Arrays|Elements|RangeElements|Buffers)|uniform(Matrix)?\d|buffer|tex|compressedTex|copyTex|bind(Buffer|Texture|Framebuffer|Renderbuffer|VertexArray|Sampler)|framebuffer|renderbuffer|activeTexture|useProgram|enable|disable|pixelStore|blit|generateMipmap|flush|finish|viewport|scissor|blend|stencil|depth|colorMask|cullFace|frontFace|lineWidth|vertexAttrib)/;
  for (const name of Object.keys(real)) if (ignored.test(name)) muted[name] = () => {};
  muted.checkFramebufferStatus = () => real.FRAMEBUFFER_COMPLETE;
  muted.getError = () => real.NO_ERROR;
  return muted;
}

/** For a realm in which every context is muted, so that no path is ever drawn. */
export function mutePaths() {
  const muted = class Path2D {};
  for (const name of Object.keys(Path2D.prototype)) Reflect.set(muted.prototype, name, () => {});
  Reflect.set(globalThis, "Path2D", muted);
}
