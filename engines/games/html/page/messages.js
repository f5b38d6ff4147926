// Tasks that the browser would queue by itself take their turn among the arrivals instead.
import { afterCalling, afterSetting, defineLazily, listen, replaceGetter, replaceMethod, silence } from "./patch.js";

/** @import {Arrivals} from "./arrivals.js" */
/** @import {Realm} from "./types.js" */

/**
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 */
export function installMessages(realm, arrivals) {
  replaceMethod(realm, "postMessage", (_, __, [message, target, transfer]) => {
    const origin = (typeof target === "string" ? target : target?.targetOrigin) ?? "/";
    if (origin !== "*" && origin !== "/" && !origin.startsWith(location.origin)) return;
    const event = messageEvent(realm, message, transfer ?? target?.transfer, { origin: location.origin, source: callingWindow(realm) });
    arrivals.soon(realm, () => realm.dispatchEvent(event));
  });
  const { MessageChannel } = realm;
  defineLazily(realm, ["MessageChannel"], () => virtualChannels(realm, arrivals, MessageChannel));

  silence(realm, ["close"]);
  for (const name of ["close", "requestClose"]) {
    replaceMethod(realm.HTMLDialogElement.prototype, name, (dialog, original, args) => {
      const wasOpen = dialog.open;
      original.apply(dialog, args);
      if (wasOpen && !dialog.open) arrivals.soon(realm, () => dialog.dispatchEvent(new realm.Event("close")));
    });
  }
  // Each of these has its effect in a task that is queued at once.
  listen(realm, "submit", () => arrivals.afterQueuedTasks(realm), true);
  afterCalling(realm.HTMLFormElement.prototype, "submit", () => arrivals.afterQueuedTasks(realm));
  realm.navigation.addEventListener("navigate", ({ hashChange }) => hashChange && arrivals.afterQueuedTasks(realm));
  awaitDatabases(realm, arrivals);
}

/**
 * @param {Realm} realm
 * @param {unknown} message
 * @param {Transferable[] | undefined} transfer
 * @param {MessageEventInit} [fields]
 */
function messageEvent(realm, message, transfer = [], fields = {}) {
  const ports = /** @type {MessagePort[]} */ (transfer.filter((item) => "onmessage" in item));
  const data = ports.length > 0 ? message : realm.structuredClone(message, { transfer });
  return new realm.MessageEvent("message", { ...fields, data, ports });
}

/**
 * Which of the game's windows is posting to `target`. Only the stack can tell.
 * @param {Window} target
 */
function callingWindow(target) {
  const others = [target.parent, ...Array.from({ length: target.length }, (_, index) => target[index])].filter((other) => other !== target);
  if (others.length === 0) return target;
  const caller = new Error().stack?.split("\n").find((line) => line.includes("://") && !line.includes("/.rgc/")) ?? "";
  /** @param {Window} other */
  const hasScript = (other) => {
    try {
      return [...other.document.scripts].some(({ src }) => caller.includes(`${src || other.document.URL}:`));
    } catch {
      return false;
    }
  };
  return hasScript(target) ? target : (others.find(hasScript) ?? others[0]);
}

/**
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 * @param {typeof MessageChannel} Real
 */
function virtualChannels(realm, arrivals, Real) {
  /** @type {WeakMap<MessagePort, {other: MessagePort, unread: MessageEvent[] | null}>} `unread` is null once started. */
  const ends = new WeakMap();
  /** @type {(port: MessagePort, event: MessageEvent) => void} */
  const deliver = (port, event) => void (ends.get(port)?.unread?.push(event) ?? arrivals.soon(realm, () => port.dispatchEvent(event)));
  /** @param {MessagePort} port */
  const start = (port) => {
    const end = ends.get(port);
    const unread = end?.unread ?? [];
    if (end) end.unread = null;
    for (const event of unread) deliver(port, event);
  };
  const { prototype } = realm.MessagePort;
  afterCalling(prototype, "start", start);
  afterSetting(prototype, "onmessage", start);
  replaceMethod(prototype, "postMessage", (port, original, args) => {
    const other = ends.get(port)?.other;
    if (other && ends.has(other)) deliver(other, messageEvent(realm, args[0], args[1]?.transfer ?? args[1]));
    else original.apply(port, args);
  });
  // A port that goes to a worker must carry real messages.
  afterCalling(realm.Worker.prototype, "postMessage", (_, [, transfer]) => {
    for (const item of transfer?.transfer ?? transfer ?? []) ends.delete(item);
  });
  return class MessageChannel extends Real {
    constructor() {
      super();
      ends.set(this.port1, { other: this.port2, unread: [] }).set(this.port2, { other: this.port1, unread: [] });
    }
  };
}

/**
 * IndexedDB's events must be the browser's own, or its transactions close. So they are not held
 * back, but the clock waits for them.
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 */
function awaitDatabases(realm, arrivals) {
  /** @type {(_: unknown, __: unknown, work: EventTarget) => void} */
  const awaitEnd = (_, __, work) => {
    const arrival = arrivals.expect(realm);
    for (const type of ["success", "error", "blocked", "complete", "abort"]) {
      work.addEventListener(type, ({ target }) => target === work && arrival.finish(() => {}));
    }
  };
  let isPatched = false;
  replaceGetter(realm, "indexedDB", (self, original) => {
    if (!isPatched) {
      for (const name of ["open", "deleteDatabase"]) afterCalling(realm.IDBFactory.prototype, name, awaitEnd);
      afterCalling(realm.IDBDatabase.prototype, "transaction", awaitEnd);
    }
    isPatched = true;
    return original.call(self);
  });
}
