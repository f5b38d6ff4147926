// A game, on its own origin and in a sandboxed frame, with the notice that play is recorded.
import { actionButton } from "./actions.js";
import { el, fill, icon } from "./dom.js";
import { messageOf } from "./notices.js";
import { pause } from "./pause.js";
import { Recording } from "./recording.js";
import { load, send } from "./source.js";
import { empty } from "./widgets.js";

/** @import {Destination} from "./outbox.js" */
/** @import {Interval} from "./types.js" */

export class GameFrame {
  #consent = el("input", {
    type: "checkbox",
    role: "switch",
    checked: localStorage.getItem("record") !== "no",
    onchange: () => this.#takeConsent(),
  });
  #stage = el("div", "stage");
  #leave = new AbortController();
  /** @type {Recording | null} */
  #recording = null;

  /** @param {AbortSignal} left */
  constructor(left) {
    const notice = el(
      "span",
      "",
      el("b", "when-on", "Recording. "),
      el("b", "when-off", "Not recording. "),
      el("span", "muted when-on", "Your input and the game's state go to the Designer."),
    );
    this.fullScreen = actionButton(
      [icon("expand"), "Full screen"],
      () => this.#stage.requestFullscreen().then(() => this.#stage.querySelector("iframe")?.focus()),
      "quiet small",
    );
    // The way out leads past the game, since a game may keep Tab to itself.
    const keys = [el("kbd", "", "Shift"), " ", el("kbd", "", "Esc")];
    const wayOut = el("span", "muted keyboard-only", keys, " leaves the game");
    const consent = el("label", "consent", this.#consent, notice);
    this.bar = el("div", "row spread", consent, el("div", "row", wayOut, this.fullScreen));
    this.node = el("div", "game", this.#stage, this.bar);
    // A frame that has the keyboard matches no focus selector.
    const showFocus = () => this.#stage.classList.toggle("has-keys", this.#stage.contains(document.activeElement));
    for (const type of ["blur", "focus", "focusin"])
      addEventListener(type, () => setTimeout(showFocus), { signal: left });
    left.addEventListener("abort", () => this.close());
    addEventListener("pagehide", () => this.#recording?.finish(true), { signal: left });
  }

  #takeConsent() {
    localStorage.setItem("record", this.#consent.checked ? "yes" : "no");
    if (!this.#recording) return;
    this.#recording.isOn = this.#consent.checked;
    if (!this.#consent.checked) this.#recording.discard();
  }

  /** Ends the game, and sends what has been played of it. */
  async close() {
    this.#leave.abort();
    fill(this.#stage).classList.remove("has-keys");
    await this.#recording?.finish();
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {Destination} destination Of what is played.
   */
  async open(path, body, destination) {
    this.close();
    const { signal } = (this.#leave = new AbortController());
    fill(this.#stage, empty("Starting the game…"));
    try {
      /** @type {{session: string, url?: string, viewport: Interval, played?: Destination["played"]}} */
      const { session, url, viewport, played } = await send(path, body);
      if (signal.aborted) return;
      if (url) this.#show(url, viewport, (this.#recording = new Recording({ ...destination, played })), signal);
      else await this.#followWindow(session, signal);
    } catch (error) {
      fill(this.#stage, empty(messageOf(error)));
    }
  }

  /**
   * @param {string} session
   * @param {AbortSignal} signal
   */
  async #followWindow(session, signal) {
    this.bar.hidden = true;
    fill(this.#stage, empty("The game opens in a window on the machine that runs rgc. Play there is not recorded."));
    while (!signal.aborted && (await load(`windows/${session}`)).is_open) {
      await pause(500);
    }
    if (!signal.aborted) fill(this.#stage, empty("The game's window was closed."));
  }

  /**
   * @param {string} url
   * @param {Interval} viewport
   * @param {Recording} recording
   * @param {AbortSignal} signal
   */
  #show(url, [width, height], recording, signal) {
    recording.isOn = this.#consent.checked;
    // It keeps its own origin, which is not the dashboard's, since storage and WebGL need one.
    const frame = el("iframe", {
      title: "The game",
      src: url,
      width,
      height,
      sandbox: "allow-scripts allow-same-origin allow-pointer-lock allow-modals",
      allow: "autoplay; gamepad",
      onload: () => frame.focus(),
    });
    const stage = fill(this.#stage, frame);
    stage.style.setProperty("--shape", `${width} / ${height}`);
    // The game gets the window that it was measured in, whatever the screen.
    const fit = new ResizeObserver(
      () => (frame.style.scale = String(Math.min(stage.clientWidth / width, stage.clientHeight / height))),
    );
    fit.observe(stage);
    signal.addEventListener("abort", () => fit.disconnect());
    /** @param {MessageEvent} event */
    const hear = ({ source, data }) => {
      if (source !== frame.contentWindow) return;
      if (data?.leave) this.fullScreen.focus();
      else if (typeof data?.state === "string")
        recording.add(data, document.activeElement === frame && document.hasFocus());
    };
    addEventListener("message", hear, { signal });
  }
}
