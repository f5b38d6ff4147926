// The game runs beside the guard, and may replace any method or getter. So whatever the guard relies
// on is taken here, before the game starts, and is called without looking it up again.

const { apply } = Reflect;
export const defineProperty = Reflect.defineProperty;
export const getOwnPropertyDescriptor = Reflect.getOwnPropertyDescriptor;

/**
 * @param {any} prototype
 * @param {string} name A method, or a property to read.
 * @returns {(target: unknown, ...args: unknown[]) => any}
 */
export function original(prototype, name) {
  const found = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(prototype, name));
  const call = found.get ?? found.value;
  return (target, ...args) => apply(call, target, args);
}

/**
 * Puts a function in the place of a method or of a getter.
 * @param {any} prototype
 * @param {string} name
 * @param {(call: ReturnType<typeof original>, target: any, args: any[]) => unknown} replacement
 */
export function intercept(prototype, name, replacement) {
  const call = original(prototype, name);
  defineProperty(prototype, name, {
    [getOwnPropertyDescriptor(prototype, name)?.get ? "get" : "value"](/** @type {unknown[]} */ ...args) {
      return replacement(call, this, args);
    },
  });
}

export const createElementNS = original(Document.prototype, "createElementNS");
export const setAttribute = original(Element.prototype, "setAttribute");
export const listen = original(EventTarget.prototype, "addEventListener");
export const HTML = "http://www.w3.org/1999/xhtml";

const startsWith = original(String.prototype, "startsWith");
export const OWN_ROOT = `${location.origin}/`;

/** @param {string} address An absolute one. */
export function isOwn(address) {
  return startsWith(address, OWN_ROOT);
}
