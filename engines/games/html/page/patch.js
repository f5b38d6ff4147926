// Replaces parts of a window's built-ins. A part that this browser lacks is left alone.

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, original: Function, args: any[]) => unknown} replacement
 */
export function replaceMethod(owner, name, replacement) {
  const original = owner?.[name];
  if (typeof original !== "function") return;
  owner[name] = {
    /** @param {any[]} args */
    [name](...args) {
      return replacement(this, original, args);
    },
  }[name];
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, original: () => any) => unknown} replacement
 */
export function replaceGetter(owner, name, replacement) {
  const original = /** @type {() => any} */ (Object.getOwnPropertyDescriptor(owner, name)?.get);
  Object.defineProperty(owner, name, {
    configurable: true,
    get() {
      return replacement(this, original);
    },
  });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, value: any) => void} notice Called once the property is set.
 */
export function afterSetting(owner, name, notice) {
  const original = Object.getOwnPropertyDescriptor(owner, name)?.set;
  if (!original) return;
  Object.defineProperty(owner, name, {
    set(value) {
      original.call(this, value);
      notice(this, value);
    },
  });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, args: any[], result: any) => void} notice Called once the method has returned.
 */
export function afterCalling(owner, name, notice) {
  replaceMethod(owner, name, (self, original, args) => {
    const result = original.apply(self, args);
    notice(self, args, result);
    return result;
  });
}

/**
 * @param {any} realm
 * @param {string} name
 * @param {(made: any, args: any[]) => void} notice
 */
export function afterConstructing(realm, name, notice) {
  realm[name] = new Proxy(realm[name], {
    construct(real, args, wanted) {
      const made = Reflect.construct(real, args, wanted);
      notice(made, args);
      return made;
    },
  });
}

/**
 * Makes a copy of a function inside another realm, where the compiler can inline it into its
 * callers. The function must use nothing from its module.
 * @template {Function} Self
 * @param {import("./types.js").Realm} realm
 * @param {Self} standalone
 * @returns {Self}
 */
export function copyInto(realm, standalone) {
  return realm.eval(`(${standalone})\n//# sourceURL=/.rgc/${standalone.name}`);
}

/** @type {WeakMap<object, Parameters<typeof listen>[]>} By a window's `Object`, which is new with each page. */
const windowListeners = new WeakMap();

/**
 * Adds a listener that `restoreListeners` can put back, and that the game's watchers do not see.
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => unknown} listener
 */
export function listen(target, type, listener, capture = false) {
  EventTarget.prototype.addEventListener.call(target, type, listener, capture);
  const page = Reflect.get(target, "Object");
  if (page && !windowListeners.get(page)?.push([target, type, listener, capture])) windowListeners.set(page, [[target, type, listener, capture]]);
}

/**
 * For a window that has lost its listeners to `document.open()`. One that is still there stays as it is.
 * @param {import("./types.js").Realm} realm
 */
export function restoreListeners(realm) {
  for (const [target, ...listening] of windowListeners.get(realm.Object) ?? []) EventTarget.prototype.addEventListener.apply(target, listening);
}

/** @param {Event} event */
function stopIfReal(event) {
  if (event.isTrusted) event.stopImmediatePropagation();
}

/**
 * Keeps the browser's own events of these types, which come in real time, from the game.
 * @param {EventTarget} target
 * @param {string[]} types
 */
export function silence(target, types) {
  for (const type of types) listen(target, type, stopIfReal, true);
}

/**
 * Defines globals whose making is slow, and which most games never use.
 * @param {object} realm
 * @param {string[]} names
 * @param {() => unknown} make
 */
export function defineLazily(realm, names, make) {
  /** @type {(name: string, value: unknown) => void} */
  const define = (name, value) => void Object.defineProperty(realm, name, { value, writable: true, configurable: true });
  /** @type {unknown} */
  let made;
  for (const name of names) {
    Object.defineProperty(realm, name, { configurable: true, get: () => (made ??= make()), set: define.bind(null, name) });
  }
}
