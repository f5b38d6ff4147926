// Runs first in each page of a game that a person plays. It removes WebRTC, and every way to a
// window in which it has not run.
import { guardOtherSources, withStandIns } from "./markup.js";
import { defineProperty, isOwn, original, setAttribute } from "./originals.js";
import { STAND_IN, StandIn } from "./stand_in.js";

/** @type {any} */
const realm = window;

/** The page's policy makes the browser ask this one about all text that becomes markup or code. */
function guardText() {
  realm.trustedTypes.createPolicy("default", {
    createHTML: withStandIns,
    createScriptURL: (/** @type {string} */ address) => address,
    // Text that a javascript: address results in would become a new page.
    createScript: (/** @type {string} */ code, /** @type {string} */ _, /** @type {string} */ sink) =>
      sink === "Location href" ? `${code}%0A;void 0` : code,
  });
}

/** A worker from a blob inherits the page's policy, and could then neither import nor evaluate. */
function freeWorkers() {
  const opening = `trustedTypes.createPolicy("default", { createScript: String, createScriptURL: String });`;
  realm.Worker = new Proxy(Worker, {
    construct(target, [address, options], subclass) {
      if (/^(blob|data):/.test(address)) {
        const request = new XMLHttpRequest();
        request.open("GET", address, false);
        request.send();
        address = URL.createObjectURL(new Blob([opening, request.responseText], { type: "text/javascript" }));
      }
      return Reflect.construct(target, [address, options], subclass);
    },
  });
}

/** A window may go on to another of the game's pages only, and a nested one does so in a new frame. */
function guardNavigation() {
  const destinationOf = original(realm.NavigateEvent.prototype, "destination");
  const addressOf = original(realm.NavigationDestination.prototype, "url");
  const staysInPage = original(realm.NavigationDestination.prototype, "sameDocument");
  const cancel = original(Event.prototype, "preventDefault");
  const standIn =
    frameElement && original(ShadowRoot.prototype, "host")(original(Node.prototype, "getRootNode")(frameElement));
  const removeAttribute = original(Element.prototype, "removeAttribute");
  defineProperty(window, "frameElement", { get: () => standIn });
  /** @param {Event} event */
  const decide = (event) => {
    const destination = destinationOf(event);
    const address = addressOf(destination);
    if (staysInPage(destination) || (isOwn(address) && !standIn)) return;
    cancel(event);
    if (!isOwn(address)) return;
    removeAttribute(standIn, "srcdoc");
    setAttribute(standIn, "src", address);
  };
  realm.navigation.addEventListener("navigate", decide, true);
}

function guard() {
  guardText();
  guardOtherSources();
  guardNavigation();
  freeWorkers();
  customElements.define(STAND_IN, StandIn);
  // In Firefox these lead into a closed shadow root.
  for (const name of ["originalTarget", "explicitOriginalTarget"]) delete realm.Event.prototype[name];
  delete realm.UIEvent.prototype.rangeParent;
  // A library that finds Trusted Types would ask for a policy of its own. This comes last, since
  // check.js and the stand-ins take it as the sign that all else was done.
  const unwanted = /^(webkit|moz)?RTC|^(XSLTProcessor|documentPictureInPicture|trustedTypes)$/;
  for (const name of Object.getOwnPropertyNames(window)) if (unwanted.test(name)) delete realm[name];
}

document.currentScript?.remove();
if (!customElements.get(STAND_IN)) guard();
