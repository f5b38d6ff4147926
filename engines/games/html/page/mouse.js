// Sends the mouse's commands to the browser, or imitates them in the page: hit-tested pointer and
// mouse events, in the browser's order. What the browser would do at a time of its own choosing
// (hovering, the wheel, dragging, a capture, a locked pointer) is always imitated.
import { Drag } from "./drag.js";
import { FOCUSABLE, inputEventFields } from "./keyboard.js";
import { lineage } from "./scrolling.js";

/** @import {MouseCommand} from "./controls.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Realm, Work} from "./types.js" */

const BUTTON_NUMBERS = { none: 0, left: 0, right: 2 };
const FORM_CONTROL = ":is(button, input, select, textarea):disabled";

/**
 * @param {Document} document
 * @param {number} x
 * @param {number} y
 * @returns {Element}
 */
function elementAt(document, x, y) {
  let element = document.elementFromPoint(x, y) ?? document.documentElement;
  for (let inner; (inner = element.shadowRoot?.elementFromPoint(x, y)) && inner !== element; ) element = inner;
  const framed = /** @type {HTMLIFrameElement} */ (element).contentDocument;
  if (!framed?.documentElement) return element;
  const { left, top } = contentCorner(element);
  return elementAt(framed, x - left, y - top);
}

/** @param {Element} frame */
function contentCorner(frame) {
  const box = frame.getBoundingClientRect();
  return { left: box.left + frame.clientLeft, top: box.top + frame.clientTop };
}

export class Mouse {
  /** @type {Element[]} What the pointer is over, innermost first. */
  #hovered = [];
  /** @type {Element | null} */
  #pressed = null;
  /** @type {Element | null} The one that was last told that it has the capture. */
  #captor = null;
  /** @type {Element | null} What a move would begin to drag. */
  #draggable = null;
  /** @type {Drag | null} */
  #drag = null;
  /** Preventing `pointerdown` turns the mouse events off until the button comes up. */
  #pointerOnly = false;
  /** @type {MouseCommand} */
  #command = /** @type {any} */ (null);

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  forget() {
    this.#hovered = [];
    this.#pressed = this.#captor = this.#drag = this.#draggable = this.#command = /** @type {any} */ (null);
  }

  /**
   * @param {MouseCommand} command
   * @returns {Work}
   */
  *send(command) {
    const { pointer, realm } = this.stage;
    const last = this.#command ?? command;
    this.#command = command;
    pointer.movement = { x: command.x - last.x, y: command.y - last.y };
    this.stage.scrolling.catchUp();
    // A page that has been opened and not yet written has nothing to point at.
    if (!realm.document.documentElement) {
      if (pointer.isReal && command.type === "mouseReleased") yield { want: "input", device: "mouse", command };
      return;
    }
    const under = pointer.locked ?? elementAt(realm.document, command.x, command.y);
    const isDragging = yield* this.#dragOver(under);
    if (command.type === "mousePressed" || (command.type === "mouseMoved" && command.buttons === 0) || !pointer.captor?.isConnected) pointer.captor = null;
    const target = pointer.captor ?? under;
    if (!isDragging && target !== this.#hovered[0]) yield void this.#cross(target);
    const isReal = pointer.isReal && !pointer.locked && command.type !== "mouseWheel";
    if (!isDragging && command.type !== "mouseWheel") this.#announceCapture();
    if (!isDragging && !isReal) yield* this.#imitate(target);
    // What is imitated is kept from the game, but the browser must know that its button is up.
    pointer.expectsRealEvents = isReal && !isDragging;
    if (pointer.isReal && (pointer.expectsRealEvents || command.type === "mouseReleased")) yield { want: "input", device: "mouse", command };
    if (pointer.expectsRealEvents && command.type === "mouseReleased") this.#captor = pointer.captor = null;
    pointer.expectsRealEvents = false;
  }

  /**
   * @param {Element} under
   * @returns {Work<boolean>} Whether the command was part of a drag and drop.
   */
  *#dragOver(under) {
    const { type, button, x, y } = this.#command;
    if (type === "mousePressed") {
      const source = lineage(under).find((element) => element.getAttribute("draggable") === "true");
      this.#draggable = button === "left" && source ? source : null;
    } else if (type === "mouseMoved" && button === "left" && this.#draggable) {
      this.#drag = Drag.begin(this.#draggable, x, y);
      this.#draggable = null;
      yield;
    }
    const drag = this.#drag;
    if (!drag) return false;
    if (type === "mouseReleased") this.#drag = null;
    yield* type === "mouseReleased" ? drag.drop(x, y) : drag.moveOver(under, x, y);
    return true;
  }

  /**
   * @param {Element} target
   * @returns {Work}
   */
  *#imitate(target) {
    const { type, deltaX, deltaY } = this.#command;
    if (type === "mouseWheel") {
      const turn = { deltaX, deltaY, wheelDeltaX: -120 * Math.sign(deltaX), wheelDeltaY: -120 * Math.sign(deltaY) };
      if (this.#fire(target, "wheel", turn)) this.stage.scrolling.ask(target, deltaX, deltaY);
      this.stage.scrolling.catchUp();
      yield;
      return;
    }
    if (type === "mousePressed") yield* this.#press(target);
    else if (type === "mouseReleased") yield* this.#release(target);
    else {
      yield void this.#fire(target, "pointermove");
      if (!this.#pointerOnly) yield void this.#fire(target, "mousemove");
    }
  }

  #announceCapture() {
    const { captor } = this.stage.pointer;
    if (captor === this.#captor) return;
    if (this.#captor) this.#fire(this.#captor, "lostpointercapture");
    if (captor) this.#fire(captor, "gotpointercapture");
    this.#captor = captor;
  }

  /** @param {Element} target */
  #cross(target) {
    // An element of a page that has gone is still connected, and kills the browser as a `relatedTarget`.
    const before = this.#hovered.filter((element) => element.isConnected && element.ownerDocument.defaultView);
    const after = lineage(target);
    const from = before[0] ?? null;
    const quiet = { bubbles: false, cancelable: false, composed: false };
    for (const kind of ["pointer", "mouse"]) {
      if (from && from === this.#hovered[0]) this.#fire(from, `${kind}out`, { relatedTarget: target });
      for (const left of before) if (!after.includes(left)) this.#fire(left, `${kind}leave`, { ...quiet, relatedTarget: target });
      this.#fire(target, `${kind}over`, { relatedTarget: from });
      for (const entered of after.toReversed()) if (!before.includes(entered)) this.#fire(entered, `${kind}enter`, { ...quiet, relatedTarget: from });
    }
    this.#hovered = after;
  }

  /**
   * @param {Element} target
   * @returns {Work}
   */
  *#press(target) {
    const button = BUTTON_NUMBERS[this.#command.button];
    this.#pressed = target;
    this.#pointerOnly = !this.#fire(target, "pointerdown", { button });
    yield;
    if (this.#pointerOnly || this.#fire(target, "mousedown", { button, detail: this.#command.clickCount })) moveFocusTo(target);
    yield;
    if (button === BUTTON_NUMBERS.right) yield void this.#fire(target, "contextmenu", { button });
  }

  /**
   * @param {Element} target
   * @returns {Work}
   */
  *#release(target) {
    const button = BUTTON_NUMBERS[this.#command.button];
    const click = { button, detail: this.#command.clickCount };
    const wasCaptured = this.stage.pointer.captor !== null;
    yield void this.#fire(target, "pointerup", { button });
    if (!this.#pointerOnly) yield void this.#fire(target, "mouseup", click);
    this.#pointerOnly = false;
    this.stage.pointer.captor = null;
    this.#announceCapture();
    const pressed = this.#pressed?.isConnected ? lineage(this.#pressed) : [];
    const clicked = wasCaptured ? target : lineage(target).find((element) => pressed.includes(element));
    if (!clicked) return;
    yield void this.#fire(clicked, button === BUTTON_NUMBERS.left ? "click" : "auxclick", click);
    if (click.detail === 2 && button === BUTTON_NUMBERS.left) yield void this.#fire(clicked, "dblclick", click);
  }

  /**
   * @param {Element} target
   * @param {string} type
   * @param {object} [particulars]
   * @returns {boolean} False if the game prevented it.
   */
  #fire(target, type, particulars) {
    const view = /** @type {Realm | null} */ (target.ownerDocument.defaultView);
    if (!view || (/^(mousedown|mouseup|click)$/.test(type) && target.closest(FORM_CONTROL))) return true;
    const { x, y, buttons, modifiers } = this.#command;
    const fields = Object.assign(inputEventFields(view, modifiers), { clientX: x, clientY: y, screenX: x, screenY: y, buttons });
    for (let inner = view; inner.frameElement; inner = /** @type {Realm} */ (inner.parent)) {
      const { left, top } = contentCorner(inner.frameElement);
      fields.clientX -= left;
      fields.clientY -= top;
    }
    if (type === "wheel") return target.dispatchEvent(new view.WheelEvent(type, Object.assign(fields, particulars)));
    if (type.startsWith("mouse") || type === "dblclick") return target.dispatchEvent(new view.MouseEvent(type, Object.assign(fields, particulars)));
    const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: type.includes("pointer"), button: -1, pressure: buttons ? 0.5 : 0 };
    return target.dispatchEvent(new view.PointerEvent(type, Object.assign(fields, pointer, particulars)));
  }
}

/** @param {Element} target */
function moveFocusTo(target) {
  const { activeElement, defaultView } = target.ownerDocument;
  const focusable = /** @type {HTMLElement | undefined} */ (lineage(target).find((element) => element.matches(FOCUSABLE)));
  defaultView?.focus();
  if (focusable) focusable.focus({ preventScroll: true });
  else /** @type {HTMLElement | null} */ (activeElement)?.blur();
}
