// A game may replace its page in place, by `document.open()` or by writing to a page that has loaded.
import { afterCalling, replaceMethod, restoreListeners } from "./patch.js";

/** @import {Arrivals} from "./arrivals.js" */
/** @import {Realm} from "./types.js" */

/**
 * @param {Realm} realm
 * @param {Arrivals} arrivals
 */
export function installRewriting(realm, arrivals) {
  const { prototype } = realm.Document;
  const { write } = prototype;
  afterCalling(prototype, "open", () => restoreListeners(realm));
  for (const name of ["write", "writeln"]) {
    replaceMethod(prototype, name, (document, original, args) => {
      // Writing nothing opens it, so the listeners are back before any script that is written runs.
      if (document.readyState !== "loading") {
        write.call(document, "");
        restoreListeners(realm);
      }
      return original.apply(document, args);
    });
  }
  // The clock stands until what was written has loaded.
  afterCalling(prototype, "close", (document) => {
    if (document !== realm.document) return;
    const arrival = arrivals.expect(realm, () => document.readyState !== "complete");
    document.addEventListener("readystatechange", () => document.readyState === "complete" && arrival.finish(() => {}));
  });
}
