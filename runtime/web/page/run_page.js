// The frame around every page of one run, and which page an address means.
import { answerPage } from "./answer_page.js";
import { beforeAndAfter } from "./compare_page.js";
import { el } from "./dom.js";
import { capital } from "./format.js";
import { Live } from "./live.js";
import { overviewTab } from "./overview.js";
import { peopleTab } from "./people_page.js";
import { playPage } from "./play_page.js";
import { roundList } from "./round_list.js";
import { roundPage } from "./round_page.js";
import { isLive, load } from "./source.js";
import { carryOnBanner } from "./standing.js";
import { questionBanner, stopButton } from "./steering.js";
import { votePage } from "./vote_page.js";
import { recordedEpisode, watchPage } from "./watch_page.js";
import { badge, eventually, linkButton } from "./widgets.js";

/** @import {Run} from "./types.js" */

const TABS = [
  ["", "Overview"],
  ["rounds", "Rounds"],
  ["compare", "Before/after"],
  ["watch", "Watch"],
  ["people", "People"],
];

/** @type {Run | null} Moving between one run's pages loads only what has changed. */
let lastRun = null;

/**
 * @param {Live<Run>} live
 * @param {string[]} address
 * @param {AbortSignal} left
 */
function contentOf(live, [page, ...rest], left) {
  const run = live.value;
  switch (page) {
    case "rounds":
      // The open round's reason changes every second, and drawing again would close the list.
      return live.region(
        ({ rounds }) => rounds.map((line) => [line.fate, line.is_kept, line.evidence, line.hypothesis]),
        roundList,
      );
    case "round":
      return roundPage(live, Number(rest[0]));
    case "compare":
      return live.region(({ first, best, caveat, faults }) => [first, best, caveat, faults], beforeAndAfter);
    case "people":
      return live.region(({ people, preferences, undone }) => [people, preferences.stated, undone], peopleTab);
    case "watch":
      return watchPage(live, rest, left);
    case "recorded":
      return eventually(recordedEpisode(run.id, rest[0]));
    case "play":
      return playPage(run, rest[0], left);
    case "vote":
      return eventually(votePage(live, rest[0], left));
    case "answer":
      return eventually(answerPage(run.id));
    default:
      return overviewTab(live);
  }
}

/** @param {Live<Run>} live */
function runHead(live) {
  /** @param {Run} run */
  const canVote = ({ rounds, rounds_done: done }) =>
    rounds.filter(({ round, evidence }) => evidence && round <= done).length > 1;
  return live.region(
    (run) => [run.state, run.reason, run.best !== null, canVote(run), live.trouble],
    (run) => {
      const { id, state } = run;
      const isAtWork = state === "running" || state === "waiting";
      const isStale = isAtWork && live.trouble !== "";
      const reason = isStale || (isAtWork && (run.call || run.approval)) ? "" : capital(run.reason);
      const actions = [
        isAtWork && !isStale && stopButton(live),
        canVote(run) && linkButton(`#/run/${id}/vote`, "vote", "Vote blind"),
        run.best && linkButton(`#/run/${id}/play/best`, "play", "Play", "primary"),
      ];
      return el(
        "header",
        "page-head",
        el("div", "title", el("h1", "", run.name), badge(isStale ? "out_of_date" : state), el("p", "muted", reason)),
        isLive && el("div", "row", actions),
      );
    },
  );
}

/**
 * @param {string} id
 * @param {string[]} address
 * @param {AbortSignal} left
 */
export async function runPage(id, address, left) {
  /** @type {(known: Run | null) => Promise<Run | null>} */
  const fetchNewer = async (known) => {
    const newer = known && !isLive ? null : await load(`runs/${id}`, known?.stamp);
    lastRun = newer ?? known;
    return newer;
  };
  const known = lastRun?.id === id ? lastRun : null;
  // What is known can still be shown once the server has ended.
  const newest = await fetchNewer(known).catch((error) => known ?? Promise.reject(error));
  const live = new Live(/** @type {Run} */ (newest ?? known), fetchNewer);
  if (left.aborted) return null;
  live.follow(left);
  const { name, viewport } = live.value;
  document.title = `${name} · rgc`;
  document.body.style.setProperty("--shape", viewport.join(" / "));
  const current = { round: "rounds", vote: "people", recorded: "people" }[address[0]] ?? address[0] ?? "";
  const tabs = TABS.map(([page, label]) =>
    el("a", { href: `#/run/${id}/${page}`, "aria-current": page === current && "page" }, label),
  );
  return [
    el("div", "", runHead(live), el("nav", { class: "tabs", "aria-label": "This run" }, tabs)),
    !["play", "vote"].includes(address[0]) && live.region(({ carry_on: command }) => command, carryOnBanner),
    address[0] !== "answer" && questionBanner(live),
    contentOf(live, address, left),
  ].flat();
}
