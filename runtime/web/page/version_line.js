// A run's versions, as a line of pictures.
import { el, icon } from "./dom.js";
import { capital } from "./format.js";
import { badge, cover, linkButton, toneOf } from "./widgets.js";

/** @import {RoundLine, Run} from "./types.js" */

export const ROUNDS_ON_THE_LINE = 40;

/**
 * @param {Run} run
 * @param {RoundLine} line
 */
export function headline(run, { round, hypothesis, reason, verdict }) {
  return capital(hypothesis || (verdict === "open" ? run.reason.replace(`round ${round}: `, "") : (reason ?? "")));
}

/**
 * @param {Run} run
 * @param {RoundLine} line
 */
export function verdictBadges(run, { round, verdict, reverted }) {
  const isPicked = run.people.picks.some((pick) => pick.round === round);
  return [
    badge(verdict, verdict === "open" ? "under way" : reverted ? "promoted, then undone" : verdict),
    isPicked && badge("picked"),
    round === run.best_round && el("span", "badge best", icon("star"), "best"),
  ];
}

/** @param {Run} run */
export function versionLine(run) {
  /** @param {RoundLine} line */
  const stop = (line) => {
    const { round, verdict } = line;
    const isBest = round === run.best_round;
    const symbol = isBest ? "star" : verdict === "promoted" ? "check" : verdict === "rejected" ? "cross" : "dash";
    return el(
      "li",
      `stop ${verdict} ${isBest ? "is-best" : ""}`,
      el(
        "a",
        { href: `#/run/${run.id}/round/${round}`, title: line.reason },
        el("span", `node ${toneOf(verdict)}`, verdict === "open" ? el("i", "dot") : icon(symbol)),
        cover(run.id, line.evidence),
        el(
          "span",
          "stop-title",
          el("b", "", `Round ${round}`),
          " ",
          el("span", isBest ? "accent" : toneOf(verdict), isBest ? "best" : verdict === "open" ? "under way" : verdict),
        ),
        el("span", "stop-text", headline(run, line)),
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
