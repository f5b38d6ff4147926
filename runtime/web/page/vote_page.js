// A blind vote. The page is not told which round it is, or which side is newer, until it is cast.
// It shows no stills either, since they could be recognised from the line of versions.
import { actionButton, actionForm } from "./actions.js";
import { el, fill, icon } from "./dom.js";
import { keepDraft, readDraft } from "./drafts.js";
import { GameFrame } from "./game_frame.js";
import { sendEpisodes } from "./outbox.js";
import { agreementPanel } from "./people_page.js";
import { noteField, ratingFields, ratingsIn } from "./ratings.js";
import { Refusal, load, send } from "./source.js";
import { linkButton, panel } from "./widgets.js";

/** @import {Live} from "./live.js" */
/** @import {Favourite, Run} from "./types.js" */
/** @typedef {{round: number, newer: string, preferred: Favourite, reviewer_preferred: Favourite | null}} Revelation */

const LABELS = ["A", "B"];

/**
 * @param {Run} run
 * @param {Revelation} revealed
 */
function revelation(run, { round, newer, preferred, reviewer_preferred: reviewer }) {
  const choices = { candidate: "the newer one", incumbent: "the older one", neither: "neither" };
  const opinion =
    reviewer === null
      ? "The Reviewer never judged these two."
      : reviewer === preferred
        ? "So did the Reviewer."
        : `The Reviewer preferred ${choices[reviewer]}.`;
  const again = actionButton(
    [icon("vote"), "Vote again"],
    () =>
      location.hash.endsWith("/vote")
        ? dispatchEvent(new HashChangeEvent("hashchange"))
        : (location.hash = `#/run/${run.id}/vote`),
    "primary",
  );
  const result = panel(
    "Your vote is in",
    el(
      "p",
      "hypothesis",
      `${newer} was the newer version, from round ${round}. You preferred ${choices[preferred]}. ${opinion}`,
    ),
    el("div", "row", again, linkButton(`#/run/${run.id}/round/${round}`, null, `See round ${round}`)),
  );
  return el("div", "pair", result, agreementPanel(run));
}

/**
 * A vote that was begun goes on, with the same sides, until it is cast.
 * @param {string} run
 * @param {string | undefined} round
 * @returns {Promise<string>}
 */
async function ballotFor(run, round) {
  const draft = `ballot ${run} ${round ?? "any"}`;
  const begun = readDraft(draft);
  try {
    if (begun && !(await load(`ballots/${begun}`)).is_cast) return begun;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  const { ballot } = await send(`runs/${run}/ballots`, { round: round === undefined ? null : Number(round) });
  keepDraft(draft, ballot);
  return ballot;
}

/**
 * @param {Live<Run>} live
 * @param {string | undefined} round
 * @param {AbortSignal} left
 */
export async function votePage(live, round, left) {
  const ballot = await ballotFor(live.value.id, round);
  const game = new GameFrame(left);
  const switches = LABELS.map((label) => actionButton([icon("play"), `Play ${label}`], () => play(label)));
  /** @param {string} label */
  const play = (label) => {
    switches.forEach((button, index) => (button.ariaPressed = String(LABELS[index] === label)));
    game.open(`ballots/${ballot}/${label}/play`, {}, { path: `ballots/${ballot}/${label}/episodes`, ballot });
  };
  /** @param {string} label */
  const sidePanel = (label) => el("details", "issue", el("summary", "", `Rate ${label}`), ratingFields(label));
  /** @type {(value: string, label: string) => Node} */
  const choice = (value, label) =>
    el("label", "", el("input", { type: "radio", name: "choice", value, required: true }), el("span", "", label));
  const note = noteField(
    "Why? A note becomes a stated preference. The Designer will not know A from B, so say what you saw.",
  );
  const question = el(
    "div",
    "stack",
    el(
      "div",
      { class: "choices", role: "radiogroup", "aria-label": "Your choice" },
      choice("A", "A"),
      choice("neither", "Neither"),
      choice("B", "B"),
    ),
    note,
  );
  const page = el("div", "region");
  const form = actionForm(
    "stack",
    [question, el("div", "", LABELS.map(sidePanel))],
    "Cast the vote",
    async (filled) => {
      await game.close();
      const ratings = Object.fromEntries(LABELS.map((label) => [label, ratingsIn(filled, label)]));
      const revealed = await send(`ballots/${ballot}`, {
        choice: new FormData(filled).get("choice"),
        ratings,
        note: note.value,
      });
      await sendEpisodes();
      await live.refresh();
      fill(page, revelation(live.value, revealed)).querySelector("button")?.focus();
    },
    `vote ${ballot}`,
  );
  play("A");
  const aside = panel(
    "A blind vote",
    el("p", "muted", "One of these is newer. Play both, rate them if you like, and choose."),
    el("div", "row", switches),
    el("b", "", "Which would you rather play?"),
    form,
  );
  return fill(page, el("div", "with-aside theatre", game.node, aside));
}
