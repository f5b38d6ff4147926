// A run's rounds, as a list.
import { el } from "./dom.js";
import { capital, personasIn } from "./format.js";
import { ROUNDS_ON_THE_LINE, headline, verdictBadges } from "./version_line.js";
import { cover, paged } from "./widgets.js";

/** @import {RoundLine, Run} from "./types.js" */

/**
 * Every round, newest first.
 * @param {Run} run
 */
export function roundList(run) {
  /** @param {RoundLine} line */
  const row = (line) => {
    const { round, figures = {}, cost } = line;
    const facts = [
      ...personasIn(figures).map((who) => `${who} wins ${figures[who].text.wins}`),
      line.has_new_policy && "with a new policy",
      !run.tuner_designs && cost,
    ];
    const text = el(
      "div",
      "",
      el("div", "row", el("b", "", `Round ${round}`), verdictBadges(run, line)),
      el("p", "", headline(line)),
      el("p", "muted", [line.hypothesis && capital(line.reason), ...facts].filter(Boolean).join(" · ")),
    );
    return el(
      "li",
      "",
      el("a", { class: "round-row", href: `#/run/${run.id}/round/${round}` }, cover(run.id, line.evidence), text),
    );
  };
  const number = el("input", {
    type: "number",
    min: run.rounds[0]?.round,
    max: run.rounds.at(-1)?.round,
    required: true,
    placeholder: "Go to round…",
    "aria-label": "Go to round",
  });
  /** @param {Event} event */
  const go = (event) => {
    event.preventDefault();
    location.hash = `#/run/${run.id}/round/${number.valueAsNumber}`;
  };
  return [
    run.rounds.length > ROUNDS_ON_THE_LINE && el("form", { onsubmit: go }, number),
    ...paged(el("ol", "panel round-list"), run.rounds.toReversed(), row),
  ];
}
