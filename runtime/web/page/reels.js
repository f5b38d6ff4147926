// What can be watched: a stored episode's stills, a trajectory, or a film that the server is making.
import { pause } from "./pause.js";
import { filePath, load, loadText, send } from "./source.js";

/** @import {Action, Side} from "./types.js" */

/**
 * Each list is in order of time, in seconds.
 * @typedef {object} Reel
 * @property {number} seconds
 * @property {string} outcome
 * @property {string} [fault]
 * @property {{time: number, path: string}[]} pictures
 * @property {{time: number, state: unknown, action?: Action}[]} moments
 * @property {{time: number, name: string}[]} events
 * @property {string} remark
 * @property {number} [filmedUntil] No picture shows a later moment.
 * @property {boolean} [hasStillsOnly]
 * @property {boolean} [isGrowing] Whether more pictures will come.
 */

const FRAMES_PER_SECOND = 60;
const POLL_MS = 300;

/**
 * @param {string} run
 * @param {Side} side
 * @param {string} which "typical", "best" or "worst".
 * @returns {Promise<Reel>}
 */
export async function storedReel(run, side, which) {
  /** @param {string} name */
  const pathOf = (name) => filePath(run, side.evidence, `episodes/${which}/${name}`);
  /** @type {{persona: string, outcome: string, game_seconds: number, frame_seconds: number[], states: string[], events: string[]}} */
  const timeline = JSON.parse(await loadText(pathOf("timeline.json")));
  /** @param {string} line */
  const fieldsOf = (line) =>
    [...line.matchAll(/ (area|progress|score) ("(?:[^"\\]|\\.)*"|\S+)/g)].map(([, name, value]) => [
      name,
      value.replace(/^"|"$/g, ""),
    ]);
  return {
    seconds: timeline.game_seconds,
    outcome: timeline.outcome,
    pictures: timeline.frame_seconds.map((time, index) => ({ time, path: pathOf(`frame-${index + 1}.png`) })),
    moments: timeline.states.map((line) => ({ time: parseFloat(line), state: Object.fromEntries(fieldsOf(line)) })),
    events: timeline.events.map((line) => ({ time: parseFloat(line), name: line.slice(line.indexOf(": ") + 2) })),
    hasStillsOnly: true,
    remark: `Four stills of the ${which} episode, played as ${timeline.persona}.`,
  };
}

/**
 * @param {string} trajectory JSON lines.
 * @returns {Reel}
 */
export function trajectoryReel(trajectory) {
  const lines = trajectory
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const steps = lines.slice(1, -1);
  return {
    seconds: lines[lines.length - 1].time,
    outcome: lines[lines.length - 1].outcome,
    fault: lines[lines.length - 1].fault?.kind,
    pictures: [],
    // A line has the state at the end of its action, and a moment has the action that begins there.
    moments: [lines[0], ...steps].map(({ time = 0, state }, index) => ({ time, state, action: steps[index]?.action })),
    events: steps.flatMap(({ time, events }) => events.map((/** @type {string} */ name) => ({ time, name }))),
    remark: "",
  };
}

/**
 * Has an episode filmed, and gives it again each time that there is more of it.
 * @param {string} run
 * @param {{side: string, persona: string, seed: number}} episode
 * @param {AbortSignal} left
 * @returns {AsyncGenerator<Reel>}
 */
export async function* filmedReels(run, episode, left) {
  const path = `films/${(await send(`runs/${run}/films`, episode)).film}`;
  for (let states = null, done = false; !done && !left.aborted; await pause(POLL_MS)) {
    /** @type {{has_states: boolean, frames: number[], done: boolean, faithful: boolean, problem: string}} */
    const film = await load(path);
    done = film.done;
    if (!film.has_states && film.problem) throw new Error(film.problem);
    if (!film.has_states) continue;
    states ??= trajectoryReel(await loadText(`${path}/trajectory`));
    const pictures = film.frames.map((frame, index) => ({
      time: frame / FRAMES_PER_SECOND,
      path: `${path}/pictures/${index}`,
    }));
    const remark =
      film.problem ||
      (!done ? "Filming…" : film.faithful ? "" : "The game played differently than in the episode itself.");
    const filmedUntil = done && !film.problem ? Infinity : (pictures.at(-1)?.time ?? 0);
    if (!left.aborted) yield { ...states, pictures, remark, filmedUntil, isGrowing: !done };
  }
}
