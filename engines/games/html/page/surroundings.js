// What a game finds around it: a window of its own, a person who agrees, and empty storage.
import { afterSetting, replaceGetter, replaceMethod, silence } from "./patch.js";

/** @import {Realm} from "./types.js" */

/** The same on every machine, since games choose their level of detail by it. */
const PROCESSORS = 4;

/**
 * @param {Realm} realm
 * @param {boolean} isOutermost
 * @param {() => void} noticeDatabase
 */
export function installSurroundings(realm, isOutermost, noticeDatabase) {
  Object.assign(realm, {
    alert() {},
    print() {},
    confirm: () => true,
    /** @type {typeof prompt} */
    prompt: (_, suggestion) => suggestion || "player",
    open: () => unseenWindow(realm),
  });
  // These would succeed or fail according to whether the last input was real.
  const granted = () => realm.Promise.resolve();
  for (const name of ["requestFullscreen", "webkitRequestFullscreen"]) replaceMethod(realm.Element.prototype, name, granted);
  replaceMethod(realm.Document.prototype, "exitFullscreen", granted);
  replaceMethod(realm.Clipboard.prototype, "writeText", granted);
  replaceMethod(realm.Navigator.prototype, "getGamepads", () => realm.Array.of(null, null, null, null));
  replaceGetter(realm.Navigator.prototype, "hardwareConcurrency", () => PROCESSORS);
  // With it, a shader is ready whenever the machine has compiled it.
  for (const { prototype } of [realm.WebGLRenderingContext, realm.WebGL2RenderingContext]) {
    replaceMethod(prototype, "getExtension", (gl, original, args) => (args[0] === "KHR_parallel_shader_compile" ? null : original.apply(gl, args)));
  }
  silence(realm, ["resize", "visibilitychange"]);
  // A service worker would outlive the episode, and stand between the next one and its files.
  replaceMethod(realm.ServiceWorkerContainer?.prototype, "register", () => new realm.Promise(() => {}));
  afterSetting(realm.Document.prototype, "cookie", noticeDatabase);
  for (const name of ["indexedDB", "caches", "cookieStore"]) watchReading(realm, name, noticeDatabase);
  watchReading(realm.Navigator.prototype, "storage", noticeDatabase);
  if (!isOutermost) return;
  // Addresses that the game sets from a timer or a frame are resolved against the harness's own.
  history.replaceState(null, "", realm.location.href);
  Object.assign(realm, { parent: realm });
  replaceGetter(realm, "frameElement", () => null);
  realm.focus();
}

/**
 * What `open` gives. Share buttons take for granted that a click may open a window.
 * @param {Realm} realm
 */
function unseenWindow(realm) {
  const document = realm.document.implementation.createHTMLDocument();
  return { document, closed: true, location: {}, focus() {}, blur() {}, close() {}, print() {}, postMessage() {} };
}

/**
 * @param {object} owner
 * @param {string} name
 * @param {() => void} notice
 */
function watchReading(owner, name, notice) {
  if (!Object.hasOwn(owner, name)) return;
  replaceGetter(owner, name, (self, original) => {
    notice();
    return original.call(self);
  });
}
