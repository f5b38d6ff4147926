// All the runs under the folder.
import { el } from "./dom.js";
import { capital, count, words } from "./format.js";
import { Live } from "./live.js";
import { load } from "./source.js";
import { badge, cover, empty, stat, toneOf } from "./widgets.js";

/** @import {Card, Shelf} from "./types.js" */

/** @param {Card} card */
function questionOf({ approval, call }) {
  if (approval) return `Round ${approval.round} waits for your approval`;
  return call ? `The ${capital(call.role)} waits for your answer` : "";
}

/** @param {Card} card */
function runCard(card) {
  const { id, name, state, reason, fates, faults = [] } = card;
  const title = el("div", "row spread", el("h2", "", name), badge(state));
  if (!id) return el("div", "card", el("div", "screen", empty(reason)), el("div", "card-text", title));
  const question = questionOf(card);
  const kinds = new Set(faults.map(({ what }) => words(what.kind)));
  const figures = fates && [
    el(
      "span",
      { class: "pips", role: "img", "aria-label": `${card.promoted} promoted` },
      fates.map((fate) => el("i", toneOf(fate))),
    ),
    el("span", "", count(card.rounds_done, "round")),
    el("span", "", card.spent.usage.cost_usd ? card.cost : card.time),
  ];
  return el(
    "a",
    { class: `card ${question ? "asks" : ""}`, href: `#/run/${id}` },
    cover(id, card.evidence),
    el(
      "div",
      "card-text",
      title,
      el("p", question ? "warn" : "muted", question || capital(reason ?? "")),
      faults.length > 0 && el("p", "bad", `Best version: ${[...kinds].join(", ")}`),
      el("div", "card-figures", figures),
    ),
  );
}

/** @param {Shelf} shelf */
function totals({ runs, cost }) {
  return el(
    "dl",
    "stats",
    stat("Runs", runs.length),
    stat("At work", runs.filter(({ state }) => state === "running").length),
    stat("Waiting for you", runs.filter(questionOf).length),
    stat("Spent", cost),
  );
}

/**
 * @param {Shelf} first
 * @param {AbortSignal} left
 */
export function runsPage(first, left) {
  /** @type {Live<Shelf>} */
  const shelf = new Live(first, () => load("runs"));
  shelf.follow(left, ({ runs }) => runs.some(({ state }) => state === "loading"));
  const filter = el("input", {
    type: "search",
    placeholder: "Filter by name or state",
    "aria-label": "Filter runs",
    oninput: () => shelf.refresh(),
  });
  /** @type {Map<string, {key: string, node: HTMLElement}>} */
  const drawn = new Map();
  /** @param {Card} card */
  const nodeOf = (card) => {
    const key = JSON.stringify(card);
    if (drawn.get(card.name)?.key !== key) drawn.set(card.name, { key, node: runCard(card) });
    return drawn.get(card.name)?.node;
  };
  /** @param {Card} card */
  const urgency = (card) => (questionOf(card) ? 0 : card.state === "running" || card.state === "waiting" ? 1 : 2);
  /** @param {Shelf} now */
  const cards = ({ runs }) => {
    const shown = runs.filter(({ name, state }) =>
      `${name} ${state}`.toLowerCase().includes(filter.value.toLowerCase()),
    );
    // Runs at work change all the time, so they go by name instead of by their last change.
    shown.sort(
      (one, other) =>
        urgency(one) - urgency(other) ||
        (urgency(one) < 2 ? one.name.localeCompare(other.name, "en", { numeric: true }) : 0),
    );
    return shown.length > 0
      ? el("div", "cards", shown.map(nodeOf))
      : empty(
          runs.length > 0
            ? "No run matches."
            : "There are no runs here yet. One that you start with 'rgc run' will appear by itself.",
        );
  };
  return [
    el(
      "header",
      "page-head",
      el("div", "", el("h1", "", "Runs"), el("p", "muted", el("code", "", first.folder))),
      shelf.region(({ runs }) => runs, totals),
    ),
    first.runs.length > 8 && filter,
    shelf.region(({ runs }) => [runs, filter.value], cards),
  ];
}
