// Keeping a page up to date without disturbing whoever is using it.
import { el, fill } from "./dom.js";
import { messageOf, showConnection } from "./notices.js";
import { sendEpisodes } from "./outbox.js";
import { pause } from "./pause.js";
import { isLive } from "./source.js";
import { empty } from "./widgets.js";

/** @import {Content} from "./dom.js" */

const POLL_MS = 1000;

/** @param {Element} element */
function identityOf(element) {
  return element.getAttribute("href") ?? element.textContent;
}

/**
 * A value that the server may change, and the parts of the page that show it.
 * @template Value
 */
export class Live {
  /** @type {(() => void)[]} */
  #painters = [];
  /** Why the value may be out of date. */
  trouble = "";

  /**
   * @param {Value} value
   * @param {(known: Value) => Promise<Value | null>} fetchNewer
   */
  constructor(value, fetchNewer) {
    this.value = value;
    this.fetchNewer = fetchNewer;
  }

  async refresh() {
    const newer = await this.fetchNewer(this.value);
    if (!newer) return;
    this.value = newer;
    for (const paint of this.#painters) paint();
  }

  /**
   * Refreshes until the page is left.
   * @param {AbortSignal} left
   * @param {(value: Value) => boolean} [isUrgent]
   */
  async follow(left, isUrgent = () => false) {
    // A hidden page goes on too, since the server may have ended by the time that it is shown.
    while (isLive) {
      await pause(!this.trouble && isUrgent(this.value) ? 0 : POLL_MS);
      if (left.aborted) return;
      const trouble = await this.refresh().then(() => "", messageOf);
      showConnection(trouble);
      if (trouble === this.trouble) continue;
      this.trouble = trouble;
      for (const paint of this.#painters) paint();
      if (!trouble) sendEpisodes();
    }
  }

  /**
   * An element that is drawn again whenever what it depends on has changed. Focus stays put.
   * @param {(value: Value) => unknown} dependsOn
   * @param {(value: Value) => Content | Promise<Content>} draw
   */
  region(dependsOn, draw) {
    const holder = el("div", "region");
    let drawnFor = "";
    /** @param {Content} content */
    const show = (content) => {
      const focused = holder.contains(document.activeElement) && document.activeElement;
      fill(holder, content);
      const stops = /** @type {HTMLElement[]} */ (focused ? [...holder.querySelectorAll(focused.tagName)] : []);
      stops.find((each) => focused && identityOf(each) === identityOf(focused))?.focus({ preventScroll: true });
    };
    const paint = () => {
      const key = JSON.stringify([dependsOn(this.value)]);
      if (key === drawnFor) return;
      drawnFor = key;
      const content = draw(this.value);
      if (!(content instanceof Promise)) return show(content);
      content.catch((error) => empty(messageOf(error))).then((ready) => key === drawnFor && show(ready));
    };
    this.#painters.push(paint);
    paint();
    return holder;
  }
}
