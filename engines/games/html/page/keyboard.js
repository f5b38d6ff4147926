// Imitates a real key in the page: its events, and what the browser does when they are not prevented.
import { ALT, CONTROL, META, SHIFT } from "./keys.js";

/** @import {KeyCommand} from "./controls.js" */
/** @import {Scrolling} from "./scrolling.js" */
/** @import {Realm} from "./types.js" */

const PRESSED_BY_SPACE = "button, summary, input:is([type=button], [type=submit], [type=reset], [type=checkbox], [type=radio])";
const PRESSED_BY_ENTER = "button, summary, input:is([type=button], [type=submit], [type=reset])";
const KEEPS_SPACE = `${PRESSED_BY_SPACE}, :read-write`;
const KEEPS_ARROWS = "input, select, :read-write";
export const FOCUSABLE = ":is(a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]):not(:disabled)";

const LINE = 40;
const PAGE = 0.875;
/** @type {Record<string, [left: number, top: number, pages: number]>} */
const SCROLLS = { ArrowLeft: [-LINE, 0, 0], ArrowRight: [LINE, 0, 0], ArrowUp: [0, -LINE, 0], ArrowDown: [0, LINE, 0], PageUp: [0, 0, -PAGE], PageDown: [0, 0, PAGE], " ": [0, 0, PAGE] };

/** @type {WeakSet<Element>} Buttons on which Space went down. */
const armed = new WeakSet();

/**
 * What all input events have in common.
 * @param {Realm} view
 * @param {number} modifiers
 */
export function inputEventFields(view, modifiers) {
  return {
    bubbles: true,
    cancelable: true,
    composed: true,
    view,
    altKey: (modifiers & ALT) !== 0,
    ctrlKey: (modifiers & CONTROL) !== 0,
    metaKey: (modifiers & META) !== 0,
    shiftKey: (modifiers & SHIFT) !== 0,
  };
}

/** @param {Document} document */
function focusedIn(document) {
  let element = document.activeElement ?? document.documentElement;
  for (;;) {
    const inner = element.shadowRoot?.activeElement ?? /** @type {HTMLIFrameElement} */ (element).contentDocument?.activeElement;
    if (!inner) return /** @type {HTMLElement} */ (element);
    element = inner;
  }
}

/**
 * @param {Realm} realm
 * @param {KeyCommand} command
 * @param {Scrolling} scrolling
 */
export function imitateKey(realm, command, scrolling) {
  const { key, code, location, text, modifiers } = command;
  // A page that has been opened and not yet written has no element to take a key.
  if (!realm.document.documentElement) return;
  let target = focusedIn(realm.document);
  /**
   * @param {string} type
   * @param {number} keyCode
   */
  const fire = (type, keyCode, charCode = 0) => {
    const view = /** @type {Realm} */ (target.ownerDocument.defaultView);
    const fields = Object.assign(inputEventFields(view, modifiers), { key, code, location, keyCode, charCode, which: keyCode });
    return target.dispatchEvent(new view.KeyboardEvent(type, fields));
  };
  if (command.type === "keyUp") {
    if (fire("keyup", command.windowsVirtualKeyCode) && key === " " && armed.delete(target)) target.click();
    return;
  }
  if (!fire("keydown", command.windowsVirtualKeyCode) || !realm.document.documentElement) return;
  actOnKeyDown(target, key, modifiers);
  const scroll = SCROLLS[key];
  if (scroll && !target.matches(key === " " ? KEEPS_SPACE : KEEPS_ARROWS)) {
    scrolling.ask(target, scroll[0], scroll[1] + scroll[2] * scrolling.pageHeight);
  }
  if (text === "") return;
  target = focusedIn(realm.document);
  if (fire("keypress", text.charCodeAt(0), text.charCodeAt(0))) actOnKeyPress(target, text);
}

/**
 * @param {HTMLElement} target
 * @param {string} key
 * @param {number} modifiers
 */
function actOnKeyDown(target, key, modifiers) {
  if (key === " " && target.matches(PRESSED_BY_SPACE)) armed.add(target);
  else if (key === "Enter" && target.matches("a[href]")) target.click();
  else if (key === "Tab") moveFocus(target, modifiers & SHIFT ? -1 : 1);
  else if (key === "Backspace") edit(target, "delete");
  else if (key === "Delete") edit(target, "forwardDelete");
  else if (key === "Escape") /** @type {HTMLDialogElement | null} */ (target.ownerDocument.querySelector("dialog:modal"))?.requestClose?.();
}

/**
 * @param {HTMLElement} target
 * @param {string} text
 */
function actOnKeyPress(target, text) {
  if (text !== "\r") edit(target, "insertText", text);
  else if (target.matches(PRESSED_BY_ENTER)) target.click();
  else if (target.localName === "input") submit(/** @type {HTMLInputElement} */ (target).form);
  else edit(target, "insertLineBreak");
}

/**
 * @param {HTMLElement} target
 * @param {string} command
 * @param {string} [text]
 */
function edit(target, command, text) {
  if (target.localName !== "body" && target.matches(":read-write")) target.ownerDocument.execCommand(command, false, text);
}

/** @param {HTMLFormElement | null} form */
function submit(form) {
  const button = /** @type {HTMLElement | null | undefined} */ (form?.querySelector("button:not([type]), [type=submit]"));
  if (button) button.click();
  else form?.requestSubmit();
}

/**
 * @param {HTMLElement} from
 * @param {number} direction
 */
function moveFocus(from, direction) {
  const rank = (/** @type {HTMLElement} */ element) => element.tabIndex || Number.MAX_SAFE_INTEGER;
  const stops = /** @type {HTMLElement[]} */ ([...from.ownerDocument.querySelectorAll(FOCUSABLE)])
    .filter((element) => element.tabIndex >= 0 && element.checkVisibility({ visibilityProperty: true }))
    .sort((first, second) => rank(first) - rank(second));
  const index = stops.indexOf(from);
  stops.at(index < 0 && direction < 0 ? -1 : (index + direction) % stops.length)?.focus();
}
