// Shows a reel, with a scrubber under the picture and the game's state beside it.
import { el, fill, icon } from "./dom.js";
import { figure, outcomeWords } from "./format.js";
import { pictureAddress } from "./source.js";
import { badge, empty } from "./widgets.js";

/** @import {Reel} from "./reels.js" */

const MOST_FIELDS = 120;
const MOST_MARKS = 150;
const PICTURES_FETCHED_AHEAD = 8;

/**
 * The index of the last item at or before a time, or of the first.
 * @param {{time: number}[]} items
 * @param {number} time
 */
function indexAt(items, time) {
  return Math.max(
    0,
    items.findLastIndex((item) => item.time <= time + 1e-6),
  );
}

/**
 * @param {unknown} value
 * @returns {[string, string][]} Each field's dotted path and its text. A list of plain values is one field.
 */
function fieldsOf(value, path = "") {
  /** @param {unknown} plain */
  const text = (plain) => (typeof plain === "number" && !Number.isInteger(plain) ? figure(plain) : String(plain));
  if (typeof value !== "object" || value === null) return path ? [[path, text(value)]] : [];
  if (Array.isArray(value) && value.every((item) => typeof item !== "object"))
    return [[path, value.map(text).join(", ")]];
  const fields = Object.entries(value).flatMap(([name, inner]) => fieldsOf(inner, path ? `${path}.${name}` : name));
  return path ? fields : fields.sort(([one], [other]) => Number(one.includes(".")) - Number(other.includes(".")));
}

export class Projector {
  /** @type {Reel | null} */
  #reel = null;
  #time = 0;
  #isPlaying = false;
  #shown = { picture: "", moment: -1 };
  #image = el("img", { alt: "The game at this moment", onerror: () => this.#image.remove() });
  #caption = el("span", "caption");
  #screen = el("div", "screen");
  #button = el("button", { class: "button primary", onclick: () => this.play(!this.#isPlaying) });
  #scrubber = el("input", {
    type: "range",
    min: 0,
    step: 0.1,
    value: 0,
    "aria-label": "Time in the episode",
    oninput: () => this.#seek(this.#scrubber.valueAsNumber),
  });
  #marks = el("div", "marks");
  #clock = el("span", "clock");
  #speed = el(
    "select",
    { "aria-label": "Speed" },
    [1, 2, 4, 8].map((times) => el("option", { value: times }, `${times}×`)),
  );
  #remark = el("div", "row");
  #input = el("div", "row held");
  #state = el("dl", { class: "state", tabindex: 0, "aria-label": "The game's state" });

  constructor() {
    this.#scrubber.addEventListener("pointerdown", () => this.play(false));
    this.#scrubber.addEventListener("keydown", ({ key }) => key === " " && this.play(!this.#isPlaying));
    const controls = el(
      "div",
      "controls",
      this.#button,
      el("div", "scrubber", this.#marks, this.#scrubber),
      this.#clock,
      this.#speed,
    );
    this.node = el(
      "div",
      "with-aside projector",
      el("div", "stack", this.#screen, controls, this.#remark),
      el("section", "panel", el("h2", "", "State"), this.#input, this.#state),
    );
    this.play(false);
  }

  /** @param {string} message Shown in place of an episode. */
  clear(message) {
    this.#reel = null;
    this.#time = 0;
    this.#shown = { picture: "", moment: -1 };
    this.play(false);
    for (const part of [this.#marks, this.#clock, this.#remark, this.#input, this.#state]) fill(part);
    fill(this.#screen, empty(message));
  }

  /** @param {Reel} reel The same episode again, with more pictures, carries on where it is. */
  show(reel) {
    const isNew = !this.#reel;
    this.#reel = reel;
    this.#scrubber.max = String(Math.ceil(reel.seconds * 10) / 10);
    const filmed = Math.min(1, (reel.filmedUntil ?? Infinity) / reel.seconds);
    this.#marks.style.setProperty("--filmed", `${100 * filmed}%`);
    const every = Math.ceil(reel.events.length / MOST_MARKS);
    if (isNew)
      fill(
        this.#marks,
        reel.events
          .filter((_, index) => index % every === 0)
          .map(({ time, name }) => el("i", { title: name, style: { left: `${(100 * time) / reel.seconds}%` } })),
      );
    fill(this.#remark, badge(reel.outcome, outcomeWords(reel.fault ?? reel.outcome)), el("span", "muted", reel.remark));
    this.#seek(this.#time);
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    const starts = isPlaying && !this.#isPlaying;
    this.#isPlaying = isPlaying;
    fill(this.#button, icon(isPlaying ? "pause" : "play")).ariaLabel = isPlaying ? "Pause" : "Play";
    if (!starts) return;
    if (this.#time >= (this.#reel?.seconds ?? 0)) this.#time = 0;
    let last = performance.now();
    const tick = () => {
      const reel = this.#reel;
      if (!this.#isPlaying || !reel || !this.node.isConnected) return this.play(false);
      const end = Math.min(reel.filmedUntil ?? Infinity, reel.seconds);
      const passed = Math.min(performance.now() - last, 250) / 1000;
      last = performance.now();
      this.#seek(Math.max(this.#time, Math.min(end, this.#time + passed * Number(this.#speed.value))));
      if (this.#time >= reel.seconds) this.play(false);
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }

  /** @param {number} time */
  #seek(time) {
    const reel = this.#reel;
    if (!reel) return;
    this.#time = time;
    this.#scrubber.value = String(time);
    this.#scrubber.ariaValueText =
      this.#clock.textContent = `${Math.min(time, reel.seconds).toFixed(1)} of ${reel.seconds.toFixed(1)} s`;
    if (reel.pictures.length > 0 && time <= (reel.filmedUntil ?? Infinity))
      this.#showPicture(reel, indexAt(reel.pictures, time));
    else this.#showNoPicture(reel);
    this.#showMoment(reel, indexAt(reel.moments, time));
  }

  /**
   * The last picture so far would be of another moment than the state beside it.
   * @param {Reel} reel
   */
  #showNoPicture({ isGrowing, pictures }) {
    this.#shown.picture = "";
    const reason = isGrowing
      ? "This moment has not been filmed yet. The states can be scrubbed already."
      : `There are no pictures of this ${pictures.length > 0 ? "moment" : "episode"}.`;
    fill(this.#screen, empty(reason));
  }

  /**
   * @param {Reel} reel
   * @param {number} index
   */
  async #showPicture({ pictures, hasStillsOnly }, index) {
    const path = pictures[index]?.path;
    if (!path || path === this.#shown.picture) return;
    this.#shown.picture = path;
    const [address, ...ahead] = await Promise.all(
      pictures.slice(index, index + PICTURES_FETCHED_AHEAD).map((each) => pictureAddress(each.path).catch(() => "")),
    );
    if (path !== this.#shown.picture) return;
    this.#image.src = address;
    this.#caption.textContent = `The picture at ${pictures[index].time.toFixed(1)} s`;
    if (!this.#image.isConnected) fill(this.#screen, this.#image, hasStillsOnly && this.#caption);
    if (this.#isPlaying) for (const next of ahead) new Image().src = next;
  }

  /**
   * @param {Reel} reel
   * @param {number} index
   */
  #showMoment({ moments, events }, index) {
    if (index === this.#shown.moment || !moments[index]) return;
    this.#shown.moment = index;
    const { time, state, action } = moments[index];
    const before = new Map(fieldsOf(moments[index - 1]?.state));
    const pressed = action
      ? [
          ...action.keys,
          ...action.tap,
          ...(action.pointer
            ? [`${action.pointer.phase} ${figure(action.pointer.x)}, ${figure(action.pointer.y)}`]
            : []),
        ]
      : [];
    const recent = new Set(
      events.filter((event) => event.time <= time && event.time > time - 1).map(({ name }) => name),
    );
    fill(
      this.#input,
      pressed.map((control) => el("kbd", "", control)),
      [...recent].map((name) => el("span", "badge busy", name)),
    );
    const fields = fieldsOf(state).slice(0, MOST_FIELDS);
    fill(
      this.#state,
      fields.length === 0 && empty("The game told no state here."),
      fields.map(([path, text]) => [
        el("dt", "", path),
        el("dd", index > 0 && before.get(path) !== text ? "changed" : "", text),
      ]),
    );
  }
}
