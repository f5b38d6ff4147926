// The small parts that every page uses.
import { actionButton } from "./actions.js";
import { el, fill, icon } from "./dom.js";
import { words } from "./format.js";
import { messageOf } from "./notices.js";
import { filePath, pictureAddress } from "./source.js";

/** @import {Content} from "./dom.js" */

/** @type {Record<string, string>} */
const TONES = {};
for (const [tone, names] of Object.entries({
  good: "promoted met passed won done",
  bad: "rejected missed failed crashed unreadable lost policy_error",
  busy: "running open",
  warn: "waiting inconclusive not_reached stuck timeout undone",
})) {
  for (const name of names.split(" ")) TONES[name] = tone;
}

/** @param {string} name A state, verdict or outcome. */
export function toneOf(name) {
  return TONES[name] ?? "plain";
}

/** @param {string} name */
export function badge(name, label = words(name)) {
  const tone = toneOf(name);
  const mark =
    tone === "good" ? icon("check") : tone === "bad" ? icon("cross") : tone === "plain" ? null : el("i", "dot");
  return el("span", `badge ${tone}`, mark, label);
}

/**
 * @param {Content} title
 * @param {Content[]} content
 */
export function panel(title, ...content) {
  return el("section", "panel", el("h2", "", title), content.flat(2));
}

/**
 * @param {string} label
 * @param {Content} value
 * @param {Content} [note]
 */
export function stat(label, value, note) {
  return el("div", "stat", el("dt", "", label), el("dd", "", value, note && el("small", "", " ", note)));
}

/**
 * @param {Content[]} headings
 * @param {Content[][]} rows
 */
export function table(headings, rows) {
  const body = rows.map((cells) =>
    el(
      "tr",
      "",
      cells.map((cell, index) => (index === 0 ? el("th", { scope: "row" }, cell) : el("td", "", cell))),
    ),
  );
  return el(
    "div",
    "table",
    el(
      "table",
      "",
      el(
        "thead",
        "",
        el(
          "tr",
          "",
          headings.map((heading) => el("th", { scope: "col" }, heading)),
        ),
      ),
      el("tbody", "", body),
    ),
  );
}

/** @param {Content[]} items */
export function bullets(items) {
  return el(
    "ul",
    "bullets",
    items.map((item) => el("li", "", item)),
  );
}

/** @param {{label: string, tone?: string, shape?: string}[]} keys A tone is one of the style sheet's colours. */
export function legend(keys) {
  const spans = keys.map(({ label, tone = "muted", shape = "" }) =>
    el("span", "", el("i", { class: `swatch ${shape}`, style: { color: `var(--${tone})` } }), label),
  );
  return el("p", "legend", spans);
}

/** @param {string} text */
export function empty(text) {
  return el("p", "empty", text);
}

/**
 * @param {string} href
 * @param {Parameters<typeof icon>[0] | null} symbol
 * @param {string} label
 */
export function linkButton(href, symbol, label, kind = "") {
  return el("a", { class: `button ${kind}`, href }, symbol && icon(symbol), label);
}

/**
 * Shows content once it has come, or why it has not.
 * @param {Promise<Content>} coming
 */
export function eventually(coming) {
  const holder = el("div", "region", empty("Loading…"));
  coming.catch((error) => empty(messageOf(error))).then((content) => fill(holder, content));
  return holder;
}

/**
 * A list that shows a page more each time that it is asked to.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => Node} draw
 */
export function paged(list, items, draw, pageSize = 50) {
  const more = actionButton("Show more", () => showPage()?.querySelector("a")?.focus({ preventScroll: true }), "more");
  function showPage() {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + pageSize).map(draw));
    more.hidden = list.childElementCount >= items.length;
    return list.children[shown];
  }
  showPage();
  return [list, more];
}

/**
 * A frame of a game, or an empty screen where there is none.
 * @param {string | null | undefined} path
 * @param {string} alt
 */
export function screen(path, alt = "") {
  const image = el("img", { alt, loading: "lazy", decoding: "async", onerror: () => image.remove() });
  if (path)
    pictureAddress(path).then(
      (address) => (image.src = address),
      () => image.remove(),
    );
  return el("div", "screen", path ? image : null);
}

/**
 * @param {string} run
 * @param {string | null | undefined} evidence
 */
export function cover(run, evidence, alt = "") {
  return screen(evidence && filePath(run, evidence, "episodes/typical/frame-2.png"), alt);
}

/**
 * @param {string} title
 * @param {Content} content
 */
export function showDialog(title, content) {
  const close = el(
    "button",
    { class: "button quiet", "aria-label": "Close", onclick: () => dialog.close() },
    icon("cross"),
  );
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    el("header", "row spread", el("h2", "", title), close),
    content,
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
}
