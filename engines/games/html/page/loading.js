// Routes each way of loading something through the queue of arrivals.
import { afterCalling, afterConstructing, afterSetting, listen, replaceGetter, replaceMethod } from "./patch.js";

/** @import {Arrival, Arrivals} from "./arrivals.js" */
/** @import {Realm} from "./types.js" */

const BODY_READERS = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];
const PROGRESS_EVENTS = ["readystatechange", "progress", "load", "error", "abort", "timeout", "loadend"];

/** Failures to reach the network, which a game may leave unhandled without being blamed. */
export const offlineErrors = new WeakSet();

/**
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 */
export function installLoading(realm, arrivals) {
  queuePromises(realm, arrivals);
  queueElements(realm, arrivals);
  queueRequests(realm, arrivals);
  // As in a browser, the images that the first scripts asked for come before the page's `load`.
  listen(realm, "load", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    arrivals.soon(realm, () => realm.dispatchEvent(new realm.Event("load")));
  });
}

/**
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 */
function queuePromises(realm, arrivals) {
  /** @type {[owner: object, methods: string[]][]} */
  const promising = [
    [realm, ["createImageBitmap"]],
    [realm.Response.prototype, BODY_READERS],
    [realm.Blob.prototype, BODY_READERS],
    [realm.ReadableStreamDefaultReader.prototype, ["read"]],
    [realm.HTMLImageElement.prototype, ["decode"]],
    [realm.FontFace.prototype, ["load"]],
    [Object.getPrototypeOf(realm.document.fonts), ["load"]],
    [realm.WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]],
    [realm.SubtleCrypto.prototype, ["digest", "importKey", "encrypt", "decrypt", "sign", "verify"]],
  ];
  for (const [owner, methods] of promising) {
    for (const method of methods) {
      replaceMethod(owner, method, (self, original, args) => arrivals.inTurn(realm, original.apply(self, args)));
    }
  }
  replaceMethod(realm.HTMLCanvasElement.prototype, "toBlob", (canvas, original, [callback, ...format]) => {
    arrivals.inTurn(realm, new Promise((done) => original.call(canvas, done, ...format))).then(callback);
  });
  replaceMethod(realm, "fetch", (_, original, args) => {
    const response = original.apply(realm, args);
    response.catch((/** @type {unknown} */ error) => error instanceof realm.TypeError && offlineErrors.add(error));
    return arrivals.inTurn(realm, response);
  });
  replaceGetter(Object.getPrototypeOf(realm.document.fonts), "ready", (fonts, original) =>
    arrivals.inTurn(realm, original.call(fonts)),
  );
  Object.defineProperty(realm, "rgcImport", {
    /** @type {(load: Function, ...args: unknown[]) => Promise<unknown>} */
    value: (load, ...args) => arrivals.importInTurn(realm, load(...args)),
  });
}

/**
 * Holds back a target's real events, and replays them in the target's turn.
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 * @param {string[]} types
 * @param {(event: Event) => boolean} isLast
 */
function eventGate(realm, arrivals, types, isLast) {
  /** @type {WeakMap<EventTarget, {arrival: Arrival, held: Map<string, Event>}>} */
  const loads = new WeakMap();
  /** @param {Event} event */
  const hold = (event) => {
    const target = /** @type {EventTarget} */ (event.currentTarget);
    const load = loads.get(target);
    if (!event.isTrusted || !load || event.target !== target || load.arrival.deliver) return;
    event.stopImmediatePropagation();
    // How often progress is reported depends on the machine, so only the last of a type is kept.
    load.held.delete(event.type);
    load.held.set(event.type, event);
    if (isLast(event)) load.arrival.finish(() => load.held.forEach((held) => target.dispatchEvent(copyOf(held))));
  };
  /** @param {EventTarget} target */
  const guard = (target) => types.forEach((type) => target.addEventListener(type, hold, true));
  /** @type {(target: EventTarget, isUnderWay?: () => boolean) => void} */
  const begin = (target, isUnderWay) => {
    loads.get(target)?.arrival.cancel();
    loads.set(target, { arrival: arrivals.expect(realm, isUnderWay), held: new Map() });
    guard(target);
  };
  return { guard, begin };
}

/** @param {Event} event */
function copyOf(event) {
  return new /** @type {typeof Event} */ (event.constructor)(event.type, event);
}

/**
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 */
function queueElements(realm, arrivals) {
  const { begin } = eventGate(realm, arrivals, ["load", "error"], () => true);
  afterSetting(realm.HTMLImageElement.prototype, "src", (image) => begin(image, () => image.hasAttribute("src")));
  replaceMethod(realm.HTMLImageElement.prototype, "setAttribute", (image, original, args) =>
    args[0] === "src" ? void (image.src = args[1]) : original.apply(image, args),
  );
  // These load once they are in the document, where a script usually puts them at once.
  afterCalling(realm.Document.prototype, "createElement", (_, __, element) => {
    const name = element.localName;
    if (name === "script" || name === "link" || name === "iframe") begin(element, () => willLoad(element));
  });
}

/** @param {HTMLScriptElement & HTMLLinkElement & HTMLIFrameElement} element */
function willLoad(element) {
  if (!element.isConnected) return false;
  if (element.localName === "link") return element.href !== "" && /^(stylesheet|(module)?preload)$/.test(element.rel);
  if (element.localName === "script") return element.src !== "" && !element.noModule && /^$|script|module/.test(element.type);
  return element.src !== "" || element.srcdoc !== "";
}

/**
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 */
function queueRequests(realm, arrivals) {
  const { guard, begin } = eventGate(realm, arrivals, PROGRESS_EVENTS, (event) => event.type === "loadend");
  // These are not nodes, so listeners run in the order of their adding, and the gate must be first.
  for (const name of ["XMLHttpRequest", "FileReader"]) afterConstructing(realm, name, guard);
  const blocking = new WeakSet();
  const request = realm.XMLHttpRequest.prototype;
  afterCalling(request, "open", (self, args) => (args.length > 2 && !args[2] ? blocking.add(self) : blocking.delete(self)));
  afterCalling(request, "send", (self) => blocking.has(self) || begin(self, () => self.readyState !== request.UNSENT));
  for (const method of ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"]) {
    afterCalling(realm.FileReader.prototype, method, (reader) => begin(reader));
  }
}
