// A new frame is a new window, with WebRTC in it. So a game gets this element for each one, which
// keeps the real frame out of its reach, and shows the window only once the guard has run there.
import { HTML, OWN_ROOT, createElementNS, getOwnPropertyDescriptor, isOwn } from "./originals.js";
import { listen, original, setAttribute } from "./originals.js";

export const STAND_IN = "rgc-iframe";
const BLANK_PAGE = `${OWN_ROOT}.rgc/blank.html`;

const attachShadow = original(Element.prototype, "attachShadow");
const append = original(Element.prototype, "append");
const replaceChildren = original(DocumentFragment.prototype, "replaceChildren");
const addressOf = original(HTMLIFrameElement.prototype, "src");
const windowOf = original(HTMLIFrameElement.prototype, "contentWindow");

/** Rules of the game's style sheets that are about frames apply to their stand-ins too. */
function shareStyles() {
  const frames = /(?<![\w#.-])iframe(?![\w-])/gi;
  /** @param {any} holder */
  const share = (holder) => {
    if (holder.selectorText?.match(frames)) holder.selectorText = holder.selectorText.replace(frames, STAND_IN);
    for (const rule of holder.cssRules ?? []) share(rule);
  };
  for (const sheet of document.styleSheets) if (!sheet.href || isOwn(sheet.href)) share(sheet);
}

export class StandIn extends HTMLElement {
  static observedAttributes = ["src", "srcdoc"];
  // They would give the shadow root away.
  static disabledFeatures = ["internals"];
  #root = attachShadow(this, { __proto__: null, mode: "closed" });
  /** @type {HTMLIFrameElement | null} */
  #frame = null;

  static {
    for (const name of ["src", "srcdoc", "name", "width", "height"])
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.getAttribute(name) ?? "";
        },
        set(value) {
          this.setAttribute(name, value);
        },
      });
  }

  connectedCallback() {
    this.#open();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#open();
  }

  /** @returns {Window | null} */
  get contentWindow() {
    try {
      const inner = windowOf(this.#frame);
      return getOwnPropertyDescriptor(inner, "RTCPeerConnection") ? null : inner;
    } catch {
      // There is no frame yet, or it shows the browser's error page.
      return null;
    }
  }

  get contentDocument() {
    return this.contentWindow?.document ?? null;
  }

  /** Each page gets a frame of its own, since whoever holds an older one could be there before the guard. */
  #open() {
    /** @type {(name: string, usual: string) => string} */
    const length = (name, usual) => (this.getAttribute(name) ?? usual).replace(/^\d+$/, "$&px");
    const size = `width: ${length("width", "300")}; height: ${length("height", "150")}`;
    const markup = this.getAttribute("srcdoc");
    const address = `${(markup === null && this.getAttribute("src")) || BLANK_PAGE}`;
    const style = createElementNS(document, HTML, "style");
    append(style, `:host(:not([hidden])) { display: inline-block; ${size} }`);
    const frame = createElementNS(document, HTML, "iframe");
    setAttribute(frame, "style", "display: block; width: 100%; height: 100%; border: 0");
    setAttribute(frame, "src", address);
    setAttribute(frame, "src", isOwn(addressOf(frame)) ? addressOf(frame) : BLANK_PAGE);
    let isWritten = markup === null;
    listen(frame, "load", () => {
      shareStyles();
      if (isWritten) return this.dispatchEvent(new Event("load"));
      isWritten = true;
      this.contentDocument?.write(`${markup}`);
      this.contentDocument?.close();
    });
    this.#frame = frame;
    replaceChildren(this.#root, style, frame);
  }
}
