import { actionForm } from "./actions.js";
import { el } from "./dom.js";
import { GameFrame } from "./game_frame.js";
import { notify } from "./notices.js";
import { noteField, ratingFields, ratingsIn } from "./ratings.js";
import { sideTitle } from "./sides.js";
import { send } from "./source.js";
import { noteTaken } from "./steering.js";
import { panel } from "./widgets.js";

/** @import {Run} from "./types.js" */

/**
 * @param {Run} run
 * @param {string} name
 * @param {AbortSignal} left
 */
export function playPage(run, name, left) {
  // The best may change during play, and the ratings are for the version that was played.
  const side = name === "best" ? `${run.best_round}-candidate` : name;
  const game = new GameFrame(left);
  game.open(`runs/${run.id}/play`, { side });
  const note = noteField("What should change? This becomes a stated preference.");
  const form = actionForm("stack", [ratingFields("the game"), note], "Finish and send", async (filled) => {
    await game.close();
    const ratings = ratingsIn(filled, "the game");
    await send(`runs/${run.id}/ratings`, { side, ratings });
    if (note.value.trim()) await send(`runs/${run.id}/say`, { text: note.value });
    if (note.value.trim() || Object.keys(ratings).length > 0) notify(noteTaken(run));
    location.hash = `#/run/${run.id}/people`;
  });
  return [
    el("h2", "section", `Playing ${sideTitle(run, name)}`),
    el("div", "with-aside", game.node, panel("How was it?", form)),
  ];
}
