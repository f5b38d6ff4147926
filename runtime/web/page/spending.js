// What each role has used.
import { capital, cost, duration } from "./format.js";
import { table } from "./widgets.js";

/** @import {Spending} from "./types.js" */

/** @param {Record<string, Spending>} parts */
export function spendingTable(parts) {
  /** @param {Spending} spent */
  const tokens = ({ usage: { input_tokens: taken, output_tokens: given } }) =>
    taken === null && given === null ? "unknown" : ((taken ?? 0) + (given ?? 0)).toLocaleString("en");
  return table(
    ["Role", "Calls", "Tokens", "Time", "Cost"],
    Object.entries(parts).map(([role, spent]) => [
      capital(role),
      spent.calls,
      tokens(spent),
      duration(spent.seconds),
      cost(spent),
    ]),
  );
}
