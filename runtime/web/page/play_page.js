import { actionForm } from "./actions.js";
import { el } from "./dom.js";
import { GameFrame } from "./game_frame.js";
import { notify } from "./notices.js";
import { noteField, ratingFields, ratingsIn } from "./ratings.js";
import { sideTitle } from "./sides.js";
import { send } from "./source.js";
import { noteTaken } from "./steering.js";
import { empty, panel } from "./widgets.js";

/** @import {Run} from "./types.js" */

/**
 * @param {Run} run
 * @param {string} name
 * @param {AbortSignal} left
 */
export function playPage(run, name, left) {
  const end = name === "best" || name === "first" ? run[name] : undefined;
  if (end === null) return empty("There is no playable version yet.");
  // The best may change during play, and the ratings are for the version that was played.
  const side = end?.pinned ?? name;
  const game = new GameFrame(left);
  game.open(`runs/${run.id}/play`, { side }, { path: `runs/${run.id}/episodes` });
  const note = noteField("What should change? This becomes a stated preference.");
  /** @param {HTMLFormElement} filled */
  const finish = async (filled) => {
    await game.close();
    const ratings = ratingsIn(filled, "the game");
    await send(`runs/${run.id}/ratings`, { side, ratings });
    if (note.value.trim()) await send(`runs/${run.id}/say`, { text: note.value });
    if (note.value.trim() || Object.keys(ratings).length > 0) notify(noteTaken(run));
    location.hash = `#/run/${run.id}/people`;
  };
  const draft = `play ${run.id} ${end?.version ?? name}`;
  const form = actionForm("stack", [ratingFields("the game"), note], "Finish and send", finish, draft);
  const aside = panel(`Playing ${sideTitle(run, name)}`, el("p", "muted", "How was it?"), form);
  return el("div", "with-aside theatre", game.node, aside);
}
