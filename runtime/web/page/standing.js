// What must be known of a run before its figures are believed.
import { el } from "./dom.js";
import { findingList } from "./sides.js";
import { panel } from "./widgets.js";

/** @import {Run} from "./types.js" */

/** @param {Run} run */
export function caveatBanner({ caveat }) {
  return caveat && el("p", "banner", caveat);
}

/** @param {Run} run */
export function faultsPanel({ id, faults }) {
  const items = faults.flatMap(({ what, side, evidence }) =>
    findingList(id, { pinned: side, evidence, report: { findings: [what] } }),
  );
  return items.length > 0 && panel("Findings in the best version", items);
}

/** @param {Run} run */
export function carryOnBanner({ carry_on: command }) {
  return command && el("p", "banner", el("span", "", "This run is stopped. To carry on: ", el("code", "", command)));
}
