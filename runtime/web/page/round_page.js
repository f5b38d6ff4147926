// One round: what was tried, what play and the review showed, and what came of it.
import { diffView } from "./diff_view.js";
import { el } from "./dom.js";
import { filePreviews } from "./file_preview.js";
import { capital, count } from "./format.js";
import { heatMaps } from "./heat_maps.js";
import { issueItem } from "./issues.js";
import { numberChanges, sideCard } from "./sides.js";
import { filePath, isLive, load } from "./source.js";
import { spendingTable } from "./spending.js";
import { pickButton } from "./steering.js";
import { verdictBadges } from "./version_line.js";
import { badge, bullets, linkButton, paged, panel, toneOf } from "./widgets.js";

/** @import {Live} from "./live.js" */
/** @import {Review, Round, Run} from "./types.js" */

/** @param {Round} round */
function planPanel({ plan, balance, build, balanced, problem, repairs, repair_requests: requests = [] }) {
  /** @type {(title: string, content: import("./dom.js").Content) => Node} */
  const part = (title, content) => el("div", "", el("h3", "", title), content);
  return (
    plan &&
    panel(
      "The plan",
      plan.changes.length > 0 && bullets(plan.changes),
      plan.keep.length > 0 && part("To keep", bullets(plan.keep)),
      balance.length > 0 &&
        part("To balance", bullets(balance.map(({ name, band }) => [el("code", "", name), ` from ${band}`]))),
      balanced &&
        part(`Found in ${count(balanced.episodes, "episode")}`, [
          numberChanges(balanced.changes),
          balanced.shortfall && el("p", "muted", capital(balanced.shortfall)),
        ]),
      build &&
        part(
          `The Builder's own account${repairs ? `, after ${count(repairs, "repair")}` : ""}`,
          el("p", "prose", build.summary),
        ),
      requests.map(({ asked, cause }) => part(`Sent back to the ${capital(asked)}`, el("p", "prose", cause))),
      problem && part("Its check failed", el("pre", "", problem)),
    )
  );
}

/** @param {Round} round */
function goalsPanel({ round, goals = [], candidate }) {
  const results = new Map(candidate?.report.goals.map((report) => [report.goal, report]));
  /** @param {NonNullable<Round["goals"]>[0]} goal */
  const item = ({ id, situation, input, result }) => {
    const report = results.get(id);
    const origin = id.startsWith(`r${round}-`) ? "new" : `from round ${id.match(/\d+/)?.[0]}`;
    const tally =
      report && report.result !== "by_eye"
        ? `, in ${report.episodes_passed} of ${count(report.episodes_reached, "episode")}`
        : "";
    return el(
      "li",
      "",
      badge(report?.result ?? "untested"),
      el(
        "div",
        "",
        el("p", "", capital(result)),
        el("p", "muted", `${capital(situation)}; ${input} (${origin}${tally})`),
      ),
    );
  };
  /** @param {{id: string}} goal */
  const rank = ({ id }) => (results.get(id)?.result === "failed" ? 0 : 1);
  const passed = goals.filter(({ id }) => results.get(id)?.result === "passed").length;
  const sorted = goals.toReversed().sort((one, other) => rank(one) - rank(other));
  return (
    goals.length > 0 &&
    panel(
      ["Goals ", el("span", "muted", `${passed} of ${goals.length} passed`)],
      paged(el("ul", "checks"), sorted, item, 8),
    )
  );
}

/**
 * @param {string} run
 * @param {Review} review
 * @param {number} index
 */
function reviewPanel(run, review, index) {
  const { winner, candidate_label: own } = review;
  const opponent = review.against_anchor ? "an older version" : "the incumbent";
  const outcome =
    winner === own
      ? badge("won", "for the candidate")
      : winner === "A" || winner === "B"
        ? badge("lost", `for ${opponent}`)
        : badge(winner);
  /** @type {(label: string, cited: string[]) => Node | false} */
  const citations = (label, cited) => {
    const prefix = `inputs/${label}/`;
    /** @param {string} name */
    const pathOf = (name) =>
      name.endsWith(".png")
        ? filePath(run, label === own ? review.candidate_evidence : review.opponent_evidence, name)
        : filePath(run, review.folder, prefix + name);
    return (
      cited.length > 0 &&
      el(
        "div",
        "cited",
        el("h3", "", `Cited in ${label}, ${label === own ? "the candidate" : opponent}`),
        filePreviews(
          cited.map((name) => name.slice(prefix.length)),
          pathOf,
        ),
      )
    );
  };
  return el(
    "section",
    "panel review",
    el(
      "header",
      "row spread",
      el("h2", "", `Verdict ${index + 1} `, el("span", "muted", `the candidate was ${own}`)),
      outcome,
    ),
    el("p", "prose", review.reasoning),
    el("div", "pair", citations("A", review.cited_in_a), citations("B", review.cited_in_b)),
    review.issues.length > 0 &&
      el(
        "div",
        "",
        el("h3", "", "Issues"),
        review.issues.map((issue) => issueItem(run, issue)),
      ),
  );
}

/**
 * @param {Live<Run>} live
 * @param {Round} round
 */
function roundHead(live, round) {
  const run = live.value;
  const { round: number, fate, label, cost, candidate, incumbent } = round;
  /** @type {(other: number, symbol: "left" | "right") => Node | false} */
  const neighbour = (other, symbol) =>
    run.rounds.some((line) => line.round === other) &&
    linkButton(`#/run/${run.id}/round/${other}`, symbol, `Round ${other}`, `quiet to-${symbol}`);
  const isSettled = isLive && fate !== "open" && fate !== "unfinished" && candidate;
  return el(
    "header",
    "round-head",
    el(
      "div",
      "row spread",
      el("div", "row", el("h2", "", `Round ${number}`), verdictBadges(run, round)),
      el(
        "nav",
        { class: "row", "aria-label": "Other rounds" },
        neighbour(number - 1, "left"),
        neighbour(number + 1, "right"),
      ),
    ),
    round.plan && el("p", "hypothesis", capital(round.plan.hypothesis)),
    el(
      "div",
      `outcome ${toneOf(fate)}`,
      el(
        "p",
        "",
        el("b", "", `${capital(label)}: `),
        round.whole_reason ?? round.reason,
        cost && !run.tuner_designs && el("span", "muted", `. Cost: ${cost}`),
      ),
      el(
        "div",
        "row",
        isSettled && incumbent && linkButton(`#/run/${run.id}/vote/${number}`, "vote", "Vote blind"),
        isSettled && run.best && candidate.version !== run.best.version && pickButton(live, number),
      ),
    ),
  );
}

/**
 * @param {Live<Run>} live
 * @param {number} number
 */
export function roundPage(live, number) {
  const { id } = live.value;
  /** @param {Run} run */
  const lineOf = ({ rounds }) => rounds.find((line) => line.round === number);
  /** @param {Run} run */
  const key = (run) => [
    lineOf(run),
    lineOf(run)?.fate === "open" && run.stamp,
    run.best?.round,
    run.rounds.some((line) => line.round > number),
  ];
  return live.region(key, async (run) => {
    const isTuner = run.tuner_designs;
    /** @type {Round} */
    const round = { ...lineOf(run), ...(await load(`runs/${id}/rounds/${number}`)) };
    const { candidate, incumbent, version } = round;
    return [
      roundHead(live, round),
      candidate &&
        el(
          "div",
          "pair",
          incumbent && sideCard(id, incumbent, "Incumbent"),
          sideCard(id, candidate, incumbent ? "Candidate" : "This version"),
        ),
      el(
        "div",
        "pair",
        round.reviews.map((review, index) => reviewPanel(id, review, index)),
      ),
      el("div", "pair", planPanel(round), goalsPanel(round)),
      version && number > 0 && panel("What changed", diffView(id, round.started_from, version)),
      candidate && panel("Where simulated players go", heatMaps(id, candidate)),
      !isTuner && Object.keys(round.spent).length > 0 && panel("Cost", spendingTable(round.spent)),
    ];
  });
}
