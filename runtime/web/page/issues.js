// What the Reviewer found wrong.
import { el } from "./dom.js";
import { empty, paged, panel } from "./widgets.js";

/** @import {Issue, Run} from "./types.js" */

/**
 * @param {string} run
 * @param {Issue} issue
 */
export function issueItem(run, issue) {
  const found = issue.id?.match(/^r(\d+)-/)?.[1];
  /** @type {(verb: string, round: string | number | undefined) => Node | false} */
  const link = (verb, round) =>
    round !== undefined && el("a", { href: `#/run/${run}/round/${round}` }, `${verb} in round ${round}`);
  const parts = [
    ["Likely cause", issue.likely_cause],
    ["Effect on play", issue.effect_on_play],
    ["Goal", issue.revision_goal],
    ["To check", issue.follow_up],
  ];
  return el(
    "details",
    "issue",
    el("summary", "", issue.problem),
    el(
      "dl",
      "",
      parts.flatMap(([label, text]) => (text ? [el("dt", "", label), el("dd", "", text)] : [])),
    ),
    el("p", "row", link("Raised", found), link("Fixed", issue.fixed_in)),
  );
}

/** @param {Run} run */
export function issuePanels({ id, issues }) {
  /** @type {(title: string, list: Issue[], total: number, none: string) => Node} */
  const issuePanel = (title, list, total, none) =>
    panel(
      [title, " ", el("span", "muted", total)],
      list.length > 0 ? paged(el("div"), list, (issue) => issueItem(id, issue), 6) : empty(none),
      total > list.length && el("p", "muted", `The newest ${list.length} are listed.`),
    );
  return el(
    "div",
    "pair",
    issuePanel("Open issues", issues.open, issues.open_count, "The Reviewer has no open issue."),
    issuePanel("Fixed issues", issues.fixed, issues.fixed_count, "None has been fixed yet."),
  );
}
