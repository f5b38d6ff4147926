// What the peers put in the page before the game's scripts. It is no more than the benchmark's games need.

/** Runs in the page, and so can use nothing from outside itself. */
export function preparePage({ ownClock, muted, skipsRendering }) {
  const peer = (window.peer = { hooks: null });
  const bridge = { register: (hooks) => (peer.hooks = hooks), emit() {} };
  Object.defineProperty(window, "GameAgentBridge", { get: () => bridge, set() {} });
  if (!ownClock) return;

  const epoch = window.Date.now();
  let [now, serial] = [0, 0];
  let frameCallbacks = new Map();
  const timers = new Map();
  const schedule = (repeats) => (run, delay, ...values) => {
    const period = Math.max(1, Number(delay) || 0);
    timers.set(++serial, { due: now + period, period: repeats ? period : 0, run: () => typeof run === "function" && run(...values) });
    return serial;
  };
  window.Date = class extends Date {
    static now = () => epoch + Math.floor(now);
    constructor(...parts) {
      super(...(parts.length > 0 ? parts : [Date.now()]));
    }
  };
  performance.now = () => now;
  Object.assign(window, {
    setTimeout: schedule(false),
    setInterval: schedule(true),
    clearTimeout: (id) => timers.delete(id),
    clearInterval: (id) => timers.delete(id),
    requestAnimationFrame: (run) => (frameCallbacks.set(++serial, run), serial),
    cancelAnimationFrame: (id) => frameCallbacks.delete(id),
  });
  peer.advance = (frames) => {
    for (; frames > 0; frames--) {
      now += 1000 / 60;
      for (const [id, timer] of timers) {
        if (timer.due > now) continue;
        if (timer.period === 0) timers.delete(id);
        timer.due += timer.period;
        timer.run();
      }
      const due = frameCallbacks;
      frameCallbacks = new Map();
      for (const run of due.values()) run(now);
    }
  };

  const keyCodes = { Enter: 13, Escape: 27, Space: 32, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };
  const sendKey = (type, code) => {
    const key = code === "Space" ? " " : /^(Key|Digit)/.test(code) ? code.at(-1).toLowerCase() : code;
    const keyCode = keyCodes[code] ?? code.at(-1).toUpperCase().charCodeAt(0);
    document.body.dispatchEvent(new KeyboardEvent(type, { code, key, keyCode, which: keyCode, bubbles: true, cancelable: true }));
  };
  const sendPointer = ({ x, y, button = "left" }) => {
    const place = { clientX: x * (innerWidth - 1), clientY: y * (innerHeight - 1), bubbles: true };
    const target = document.elementFromPoint(place.clientX, place.clientY) ?? document.body;
    const presses = button === "none" ? [] : ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
    for (const type of ["pointermove", "mousemove", ...presses]) target.dispatchEvent(new PointerEvent(type, place));
  };
  let held = [];
  peer.perform = ({ keys = [], tap = [], pointer }, frames) => {
    for (const code of held) if (!keys.includes(code)) sendKey("keyup", code);
    for (const code of [...keys, ...tap]) if (!held.includes(code)) sendKey("keydown", code);
    if (pointer) sendPointer(pointer);
    held = keys;
    peer.advance(frames);
    for (const code of tap) sendKey("keyup", code);
  };

  // three.js sets the first of these on its renderer, and Phaser the second on its game.
  for (const mark of skipsRendering ? ["autoClearStencil", "noReturn"] : []) {
    Object.defineProperty(Object.prototype, mark, {
      set() {
        setTimeout(() => ((this.renderer ?? this).render = () => {}), 100);
      },
    });
  }

  if (!muted) return;
  // A renderer whose shaders do not link stops, or skips most of its work.
  const isNeeded = /^(constructor|create|get|measure|is|shaderSource|compileShader|attachShader|linkProgram)/;
  for (const { prototype } of [CanvasRenderingContext2D, WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [name, { value, set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (set) Object.defineProperty(prototype, name, { set() {} });
      else if (typeof value === "function" && !isNeeded.test(name)) prototype[name] = () => {};
    }
    prototype.checkFramebufferStatus &&= () => prototype.FRAMEBUFFER_COMPLETE;
  }
}
