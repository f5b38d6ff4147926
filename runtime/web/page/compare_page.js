// The first version beside the best.
import { diffView } from "./diff_view.js";
import { el } from "./dom.js";
import { heatMaps } from "./heat_maps.js";
import { sideCard } from "./sides.js";
import { empty, panel } from "./widgets.js";

/** @import {Run} from "./types.js" */

/** @param {Run} run */
export function beforeAndAfter({ id, first, best, first_round: firstRound, best_round: bestRound }) {
  if (!first || !best) return empty("There is no playable version yet.");
  const before = sideCard(id, first, `Before: round ${firstRound}`, heatMaps(id, first));
  if (first.version === best.version) return el("div", "pair", before, empty("Nothing has taken its place so far."));
  return [
    el("div", "pair", before, sideCard(id, best, `After: round ${bestRound}`, heatMaps(id, best))),
    panel("All that changed", diffView(id, first.version, best.version)),
  ];
}
