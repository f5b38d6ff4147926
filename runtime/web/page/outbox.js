// Episodes that people have played, kept until the run has them.
import { draftNames, dropDraft, keepDraft, readDraft } from "./drafts.js";
import { duration } from "./format.js";
import { messageOf, notify } from "./notices.js";
import { Refusal, load, send } from "./source.js";

/**
 * @typedef {object} Destination
 * @property {string} path
 * @property {{version: string, seed: number}} [played]
 * @property {string} [ballot] Play for a blind vote waits until that is cast.
 */
/** @typedef {{steps: {state: unknown}[]}} Report */
/** @typedef {{to: Destination, report: Report, ms: number}} Unsent */

const NAME = "episode ";

let sending = Promise.resolve();

/** @param {string} name */
async function sendOne(name) {
  /** @type {Unsent | undefined} */
  const unsent = readDraft(name);
  if (!unsent) return;
  const { to, report, ms } = unsent;
  try {
    if (to.ballot && !(await load(`ballots/${to.ballot}`)).is_cast) return;
    await send(to.path, { ...to.played, ...report });
    notify(`Recorded ${duration(ms / 1000)} of your play for the next Designer.`);
  } catch (error) {
    if (!(error instanceof Refusal && error.isFinal)) return;
    notify(`Your play was not recorded. ${messageOf(error)}`, "bad");
  }
  dropDraft(name);
}

/** Sends each that can go now. */
export function sendEpisodes() {
  return (sending = sending.then(async () => {
    for (const name of draftNames(NAME)) await sendOne(name);
  }));
}

/**
 * It is kept before this returns, since the page may be closing.
 * @param {Unsent} episode
 * @param {boolean} isLastChance Then one that is too large is kept without its states.
 */
export function keepEpisode(episode, isLastChance) {
  const name = `${NAME}${Date.now()} ${Math.random()}`;
  if (keepDraft(name, episode) || !isLastChance) return;
  for (const step of episode.report.steps) step.state = null;
  keepDraft(name, episode);
}
