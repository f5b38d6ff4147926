// The first version beside the best.
import { diffView } from "./diff_view.js";
import { el } from "./dom.js";
import { heatMaps } from "./heat_maps.js";
import { sideCard } from "./sides.js";
import { caveatBanner, faultsPanel } from "./standing.js";
import { empty, panel } from "./widgets.js";

/** @import {Run} from "./types.js" */

/** @param {Run} run */
export function beforeAndAfter(run) {
  const { id, first, best } = run;
  if (!first || !best) return empty("There is no playable version yet.");
  const before = sideCard(id, first, `Before: round ${first.round}`, heatMaps(id, first));
  if (first.version === best.version)
    return [faultsPanel(run), el("div", "pair", before, empty("It is the best version."))];
  return [
    caveatBanner(run),
    faultsPanel(run),
    el("div", "pair", before, sideCard(id, best, `After: round ${best.round}`, heatMaps(id, best))),
    panel("All that changed", diffView(id, first.version, best.version)),
  ];
}
