// What each role has used.
import { capital } from "./format.js";
import { table } from "./widgets.js";

/** @param {Record<string, import("./types.js").Spending>} parts */
export function spendingTable(parts) {
  return table(
    ["Role", "Calls", "Tokens", "Time", "Cost"],
    Object.entries(parts).map(([role, { calls, tokens, time, cost }]) => [capital(role), calls, tokens, time, cost]),
  );
}
