// The page that `rgc playtest --out` writes.
import { reachChart } from "./charts.js";
import { el } from "./dom.js";
import { filePreview } from "./file_preview.js";
import { capital, count, duration, figure, percent, personasIn, words } from "./format.js";
import { heatMaps, insightOf } from "./heat_maps.js";
import { episodesOf, personaTable, targetList } from "./sides.js";
import { filePath } from "./source.js";
import { storedEpisodes } from "./watch_page.js";
import { badge, bullets, cover, empty, panel, table } from "./widgets.js";

/** @import {Insight, Interval, Report, Side} from "./types.js" */

/** @typedef {Record<"kind" | "message" | "stack" | "folder" | "occurrence" | "steps" | "command", string>} Finding */

const RUN = "playtest";

/** @param {Insight} insight */
function insightPanel({ skill, dominance, personas, missing }) {
  const skillVerdicts = {
    rewarded: "Skill is rewarded",
    punished: "Skill is punished",
    not_shown: "Skill makes no clear difference",
  };
  const remarks = [
    skill &&
      `${skillVerdicts[/** @type {keyof skillVerdicts} */ (skill.verdict)]}: the ${skill.stronger} did better than the ${skill.weaker} on ${skill.better} of ${count(skill.seeds, "seed")}, and worse on ${skill.worse}.`,
    dominance &&
      `Only repeating ${dominance.control} did as well as the policy on ${dominance.matched} of ${count(dominance.seeds, "seed")}.`,
    ...personasIn(personas).map(
      (who) =>
        personas[who].controls.length > 0 &&
        `The ${who} pressed ${personas[who].controls
          .slice(0, 6)
          .map(({ control, share }) => `${control} ${percent(share)}`)
          .join(", ")}.`,
    ),
    missing.length > 0 && `The game asked in vain for ${missing.join(", ")}.`,
  ].filter(Boolean);
  return remarks.length > 0 && panel("What play shows", bullets(remarks));
}

/** @param {Report} report */
function areasPanel({ personas }) {
  const rows = personasIn(personas).flatMap((who) =>
    Object.entries(personas[who].areas)
      .sort(([, one], [, other]) => other.reached - one.reached)
      .slice(0, 30)
      .map(([area, { reached, lost, stalled }]) => [area, who, reached, lost, stalled]),
  );
  return rows.length > 0 && panel("Areas", table(["Area", "Persona", "Reached", "Lost", "Stalled"], rows));
}

/**
 * @param {Side} side
 * @param {Finding} finding
 * @param {boolean} open
 */
function findingDetails(side, { kind, message, stack, folder, occurrence, steps, command }, open) {
  const files = ["last-frame.png", "episode.json"].map((name) =>
    filePreview(filePath(RUN, side.evidence, `${folder}/${name}`), name),
  );
  return el(
    "details",
    { class: "finding", open },
    el("summary", "", badge("failed", words(kind)), el("span", "", message)),
    el("p", "muted", `Seen ${occurrence}.`),
    stack && el("pre", "", stack),
    el("p", "steps-to-reproduce", el("b", "", "Steps: "), steps),
    el("pre", { class: "command-to-reproduce", tabindex: 0, "aria-label": "The command that reproduces it" }, command),
    el("div", "row", files),
  );
}

/** @param {{name: string, viewport: Interval, findings: Finding[], side: Side}} playtest */
export async function playtestPage({ name, viewport, findings, side }) {
  document.title = `${name} · rgc playtest`;
  document.body.style.setProperty("--shape", viewport.join(" / "));
  const { report } = side;
  const [episodes, insight] = await Promise.all([episodesOf(RUN, side), insightOf(RUN, side)]);
  const total = Object.values(report.personas).reduce((sum, played) => sum + played.episodes, 0);
  const goals = report.goals.map(({ goal, result, episodes_passed: passed, episodes_reached: reached }) =>
    el("li", "", badge(result), `${capital(words(goal))}: ${passed} of ${count(reached, "episode")}`),
  );
  const standing =
    report.findings.length > 0
      ? badge("failed", count(report.findings.length, "finding"))
      : badge("passed", "no findings");
  const charts = [
    reachChart("Still playing after", episodes, (each) => each.game_seconds, duration),
    reachChart("Got further than", episodes, (each) => each.numbers.progress, percent),
    reachChart("Scored more than", episodes, (each) => each.numbers.score, figure),
  ];
  return [
    el(
      "header",
      "page-head",
      el("div", "title", el("h1", "", name), standing, el("p", "muted", `A playtest of ${count(total, "episode")}`)),
    ),
    el(
      "div",
      "hero",
      el("div", "hero-picture", cover(RUN, side.evidence, "A frame of a typical episode")),
      panel("Results", personaTable(report), targetList(report), goals.length > 0 && el("ul", "checks", goals)),
    ),
    panel(
      "Faults",
      findings.length > 0
        ? findings.map((finding, index) => findingDetails(side, finding, index === 0))
        : empty("No episode showed a fault."),
    ),
    el("div", "charts", charts),
    el("h2", "section", "Episodes"),
    ...storedEpisodes(RUN, side),
    panel("Where simulated players go", heatMaps(RUN, side)),
    el("div", "pair", insightPanel(insight), areasPanel(report)),
  ];
}
