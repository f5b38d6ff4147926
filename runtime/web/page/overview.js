// A run's first page.
import { roundsCharts } from "./charts.js";
import { el, icon } from "./dom.js";
import { capital, count, personasIn } from "./format.js";
import { heatMaps } from "./heat_maps.js";
import { issuePanels } from "./issues.js";
import { isLive } from "./source.js";
import { spendingTable } from "./spending.js";
import { caveatBanner, faultsPanel } from "./standing.js";
import { sayForm } from "./steering.js";
import { versionLine } from "./version_line.js";
import { bullets, cover, empty, panel, stat } from "./widgets.js";

/** @import {Live} from "./live.js" */
/** @import {Run} from "./types.js" */

/** @param {Run} run */
function bestPicture({ id, best }) {
  const picture = cover(id, best?.evidence, "A frame of the best version");
  if (!best) return el("div", "hero-picture", picture, el("span", "caption", "No playable version yet"));
  const caption = el(
    "span",
    "caption",
    icon(isLive ? "play" : "eye"),
    `${isLive ? "Play" : "Watch"} the best version, of round ${best.round}`,
  );
  return el("a", { class: "hero-picture", href: `#/run/${id}/${isLive ? "play" : "watch"}/best` }, picture, caption);
}

/** @param {Run} run */
function runFigures(run) {
  const [before, after] = [run.first?.report.personas ?? {}, run.best?.report.personas ?? {}];
  const targets = run.best?.report.targets ?? [];
  const isComparable = run.first?.version !== run.best?.version && !run.caveat;
  const wins = personasIn(after).map((who) =>
    stat(
      `${capital(who)} wins`,
      after[who].text.wins,
      isComparable && who in before && `from ${before[who].text.wins}`,
    ),
  );
  return [
    run.brief && el("p", "brief", run.brief),
    el(
      "dl",
      "stats tiles",
      stat(
        "Rounds",
        run.rounds_done.toLocaleString("en"),
        run.rounds_planned !== null && `of ${run.rounds_planned.toLocaleString("en")}`,
      ),
      stat("Promoted", run.promoted, run.undone > 0 && `and ${run.undone} undone`),
      stat("Spent", run.cost, run.budget ? `of ${run.budget}` : `in ${run.time}`),
      wins,
      targets.length > 0 &&
        stat("Targets met", targets.filter(({ result }) => result === "met").length, `of ${targets.length}`),
    ),
  ];
}

/** @param {Run} run */
function preferencePanels({ preferences }) {
  /** @type {[keyof preferences, string][]} */
  const kinds = [
    ["stated", "by people; outranks the rest"],
    ["inferred", "by the Reviewer"],
    ["observed", "in play"],
  ];
  return el(
    "div",
    "trio",
    kinds.map(([kind, source]) =>
      panel(
        [capital(kind), " ", el("span", "muted", source)],
        preferences[kind].length > 0 ? bullets(preferences[kind]) : empty("Nothing yet."),
      ),
    ),
  );
}

/** @param {Live<Run>} live */
export function overviewTab(live) {
  /** @param {Run} run */
  const roundsKey = ({ rounds }) => rounds.map(({ fate, is_kept: isKept, evidence }) => [fate, isKept, evidence]);
  return [
    el(
      "div",
      "hero",
      live.region(({ best }) => [best?.evidence, best?.round], bestPicture),
      el(
        "div",
        "hero-text",
        live.region(({ stamp }) => stamp, runFigures),
        isLive && sayForm(live),
      ),
    ),
    live.region(({ caveat }) => caveat, caveatBanner),
    live.region(({ faults }) => faults, faultsPanel),
    live.region(
      (run) => [roundsKey(run), run.rounds.at(-1)],
      (run) => run.rounds.length > 0 && versionLine(run),
    ),
    live.region(roundsKey, roundsCharts),
    live.region(
      ({ best }) => best?.evidence,
      ({ id, best }) => best && panel("Where simulated players go in the best version", heatMaps(id, best)),
    ),
    live.region(
      ({ issues }) => issues,
      (run) => !run.tuner_designs && issuePanels(run),
    ),
    el("h2", "section", "Preferences"),
    live.region(({ preferences }) => preferences, preferencePanels),
    live.region(
      ({ spent }) => spent,
      (run) =>
        !run.tuner_designs &&
        run.spent.calls > 0 &&
        panel(["Spending ", el("span", "muted", count(run.spent.calls, "call"))], spendingTable(run.spent_by_role)),
    ),
  ];
}
