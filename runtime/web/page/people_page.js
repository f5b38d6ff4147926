// What people have added to a run.
import { el } from "./dom.js";
import { capital, count, duration, figure, percent, percentRange } from "./format.js";
import { QUALITIES } from "./ratings.js";
import { isLive } from "./source.js";
import { badge, bullets, empty, linkButton, panel, stat, table } from "./widgets.js";

/** @import {Run} from "./types.js" */

const MOST_ROWS = 100;

/**
 * @param {Run} run
 * @param {number | null} round
 */
function roundLink({ id }, round) {
  return round === null ? "An earlier build" : el("a", { href: `#/run/${id}/round/${round}` }, `Round ${round}`);
}

/** @param {Run} run */
export function agreementPanel({ people }) {
  const { votes, rounds, agreed, interval } = people.agreement;
  if (!interval)
    return panel(
      "The Reviewer and people",
      empty("Once people have voted blind on rounds that the Reviewer judged, this shows how often they agreed."),
    );
  return panel(
    "The Reviewer and people",
    el(
      "dl",
      "stats",
      stat("Agreed", percent(agreed / rounds), `${agreed} of ${count(rounds, "round")}`),
      stat("95% interval", percentRange(interval)),
      stat("Votes", votes),
    ),
    el("p", "muted", "A round counts once, by the choice that most of its voters made."),
  );
}

/** @param {Run} run */
function votesPanel(run) {
  const byRound = [...Map.groupBy(run.people.votes, ({ round }) => round)].sort(([one], [other]) => other - one);
  const rows = byRound
    .slice(0, MOST_ROWS)
    .map(([round, votes]) => [
      roundLink(run, round),
      badge(run.rounds.find((line) => line.round === round)?.fate ?? ""),
      ...["candidate", "incumbent", "neither"].map(
        (choice) => votes.filter(({ preferred }) => preferred === choice).length,
      ),
    ]);
  return panel(
    "Blind votes",
    rows.length > 0 ? table(["Round", "Verdict", "Newer", "Older", "Neither"], rows) : empty("Nobody has voted yet."),
  );
}

/** @param {Run} run */
function ratingsPanel(run) {
  const rows = [...Map.groupBy(run.people.ratings, ({ round }) => round)]
    .sort(([one], [other]) => (other ?? -1) - (one ?? -1))
    .slice(0, MOST_ROWS)
    .map(([round, given]) => [
      roundLink(run, round),
      ...QUALITIES.map((quality) => {
        const marks = given.flatMap(({ ratings }) => ratings[quality] ?? []);
        return marks.length > 0 ? (marks.reduce((sum, mark) => sum + mark) / marks.length).toFixed(1) : "";
      }),
      given.length,
    ]);
  return panel(
    ["Ratings ", el("span", "muted", "mean, out of 10")],
    rows.length > 0
      ? table(["Version", ...QUALITIES.map(capital), "Raters"], rows)
      : empty("Nobody has rated a version yet."),
  );
}

/** @param {Run} run */
function playsPanel(run) {
  const rows = run.people.plays
    .slice(-MOST_ROWS)
    .reverse()
    .map(({ round, outcome, game_seconds: seconds, numbers, areas, trajectory }) => [
      roundLink(run, round),
      badge(outcome, outcome === "stopped" ? "left" : outcome),
      duration(seconds),
      "progress" in numbers ? percent(numbers.progress) : "",
      "score" in numbers ? figure(numbers.score) : "",
      areas.at(-1),
      isLive && linkButton(`#/run/${run.id}/recorded/${trajectory}`, "eye", "Look", "small"),
    ]);
  return panel(
    "Recorded play",
    rows.length > 0
      ? table(["Version", "Outcome", "Time", "Progress", "Score", "Ended in", ""], rows)
      : empty("Nobody has played with recording on yet."),
  );
}

/** @param {Run} run */
export function peopleTab(run) {
  const decisions = [
    ...run.preferences.stated.map((text) => el("q", "", text)),
    ...run.people.pick_sentences,
  ];
  return [
    el(
      "div",
      "pair",
      agreementPanel(run),
      panel("Notes and picks", decisions.length > 0 ? bullets(decisions) : empty("Nobody has said anything yet.")),
      votesPanel(run),
      ratingsPanel(run),
    ),
    playsPanel(run),
  ];
}
