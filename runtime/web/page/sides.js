// What play showed of one version, or of two side by side.
import { el, icon } from "./dom.js";
import { filePreview } from "./file_preview.js";
import { capital, count, personasIn, words } from "./format.js";
import { filePath, isLive, loadText } from "./source.js";
import { badge, cover, linkButton, table } from "./widgets.js";

/** @import {Content} from "./dom.js" */
/** @import {Report, Run, Side} from "./types.js" */

/**
 * @param {Run} run
 * @param {string} side
 */
export function sideTitle(run, side) {
  const [round, role] = side.split("-");
  return role
    ? `the ${role} of round ${round}`
    : `the ${side} version, of round ${(side === "best" ? run.best : run.first)?.round}`;
}

/**
 * A bar for the win rate, with its 95% interval and its target band.
 * @param {Report} report
 * @param {string} who
 */
function winBar({ personas, targets }, who) {
  const { win_rate: rate, win_rate_interval: interval, text } = personas[who];
  const band = targets.find(({ name }) => name === `${who}.win_rate`)?.band;
  /** @type {(kind: string, span: number[]) => Node} */
  const stretch = (kind, [from, to]) =>
    el("i", { class: kind, style: { left: `${100 * from}%`, width: `${100 * (to - from)}%` } });
  const gauge = el(
    "span",
    { class: "gauge", style: { color: `var(--${who})` } },
    band && stretch("band", band),
    interval && stretch("interval", interval),
    stretch("point", [rate, rate]),
  );
  return el("div", "win", el("b", "", text.wins), gauge, el("small", "muted", text.interval || "all alike"));
}

/** @param {Report} report */
export function personaTable(report) {
  const personas = personasIn(report.personas);
  const numbers = /** @type {const} */ ([
    ["game_seconds", "Time"],
    ["progress", "Progress"],
    ["score", "Score"],
  ]);
  const columns = numbers.filter(([name]) => personas.some((who) => report.personas[who].text[name]));
  const rows = personas.map((who) => [
    capital(who),
    winBar(report, who),
    ...columns.map(([name]) => report.personas[who].text[name]),
  ]);
  const shown = table(
    [count(report.personas[personas[0]]?.episodes ?? 0, "episode"), "Wins", ...columns.map(([, title]) => title)],
    rows,
  );
  shown.classList.add("personas");
  return shown;
}

/** @param {Report} report */
export function targetList({ targets }) {
  const item = (/** @type {Report["targets"][0]} */ { name, text, result }) =>
    el(
      "li",
      "",
      badge(result),
      el(
        "span",
        "",
        el("code", "", name),
        ` ${text.value} `,
        el("span", "muted", `against a target of ${text.band}`),
      ),
    );
  return targets.length > 0 && el("ul", "checks", targets.map(item));
}

/**
 * @param {string} run
 * @param {{pinned: string, evidence: string, report: Pick<Report, "findings">}} side
 */
export function findingList(run, side) {
  const items = side.report.findings.map(({ kind, message, seed, persona, episodes, stack }) => {
    if (kind === "target_missed") return null;
    const folder = `faults/${kind}-${seed}-${persona}`;
    const files = ["last-frame.png", "episode.json"].map((name) =>
      filePreview(filePath(run, side.evidence, `${folder}/${name}`), name),
    );
    const player = kind === "wins_idle" ? "idle" : persona;
    const watch = isLive && linkButton(`#/run/${run}/watch/${side.pinned}/${player}/${seed}`, "eye", "Watch", "small");
    return el(
      "details",
      "finding",
      el("summary", "", badge("failed", words(kind)), el("span", "", message)),
      el("p", "muted", `${count(episodes, "episode")}, first on seed ${seed} as ${player}.`),
      stack && el("pre", "", stack),
      el("div", "row", files, watch),
    );
  });
  return items.filter((item) => item !== null);
}

/**
 * @param {string} run
 * @param {Side} side
 * @param {Content} title
 * @param {Content} [more]
 */
export function sideCard(run, side, title, more) {
  const actions = el(
    "div",
    "row",
    isLive && linkButton(`#/run/${run}/play/${side.name}`, "play", "Play", "small"),
    linkButton(`#/run/${run}/watch/${side.name}`, "eye", "Watch", "small"),
  );
  return el(
    "section",
    "panel side",
    el("header", "row spread", el("h2", "", title, " ", el("code", "muted", side.version.slice(0, 7))), actions),
    cover(run, side.evidence, "A frame of a typical episode"),
    personaTable(side.report),
    targetList(side.report),
    findingList(run, side),
    more,
  );
}

/**
 * @param {{name: string, from: number, to: number}[]} changes
 */
export function numberChanges(changes) {
  return el(
    "div",
    "row",
    changes.map(({ name, from, to }) =>
      el("span", "chip", el("code", "", name), el("span", "muted", from), icon("right"), el("b", "", to)),
    ),
  );
}

/**
 * @param {string} run
 * @param {Side} side
 * @returns {Promise<import("./types.js").Episode[]>}
 */
export async function episodesOf(run, side) {
  return JSON.parse(await loadText(`runs/${run}/blobs/${side.episodes}`));
}
