// A run's versions, as a line of pictures.
import { el, icon } from "./dom.js";
import { capital } from "./format.js";
import { badge, cover, linkButton, toneOf } from "./widgets.js";

/** @import {RoundLine, Run} from "./types.js" */

export const ROUNDS_ON_THE_LINE = 40;

/** @param {RoundLine} line */
export function headline({ hypothesis, reason }) {
  return capital(hypothesis || reason);
}

/**
 * @param {Run} run
 * @param {RoundLine} line
 */
export function verdictBadges(run, { round, fate, label }) {
  const isPicked = run.people.picks.some((pick) => pick.round === round);
  return [
    badge(fate, label),
    isPicked && badge("picked"),
    round === run.best?.round && el("span", "badge best", icon("star"), "best"),
  ];
}

/** @param {Run} run */
export function versionLine(run) {
  /** @param {RoundLine} line */
  const stop = (line) => {
    const { round, fate, label } = line;
    const isBest = round === run.best?.round;
    const symbol = isBest ? "star" : fate === "promoted" ? "check" : fate === "rejected" ? "cross" : "dash";
    return el(
      "li",
      `stop ${fate} ${isBest ? "is-best" : ""}`,
      el(
        "a",
        { href: `#/run/${run.id}/round/${round}`, title: line.reason },
        el("span", `node ${toneOf(fate)}`, fate === "open" ? el("i", "dot") : icon(symbol)),
        cover(run.id, line.evidence),
        el(
          "span",
          "stop-title",
          el("b", "", `Round ${round}`),
          " ",
          el("span", isBest ? "accent" : toneOf(fate), isBest ? "best" : fate === "undone" ? fate : label),
        ),
        el("span", "stop-text", headline(line)),
      ),
    );
  };
  const shown = run.rounds.slice(-ROUNDS_ON_THE_LINE);
  const earlier = run.rounds.length - shown.length;
  // The scroller runs from right to left, so that it starts at the newest round.
  return el(
    "div",
    "version-line",
    el(
      "ol",
      "",
      earlier > 0 && el("li", "earlier", linkButton(`#/run/${run.id}/rounds`, "left", `${earlier} earlier`)),
      shown.map(stop),
    ),
  );
}
