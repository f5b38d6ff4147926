import { el } from "./dom.js";
import { count } from "./format.js";
import { filePath, loadText } from "./source.js";
import { colour, themed } from "./theme.js";
import { empty, eventually, legend } from "./widgets.js";

/** @import {HeatMap, Insight, Side} from "./types.js" */

const WIDEST = 640;
const TALLEST = 360;
const MARGIN = 12;

/** @param {HeatMap} map */
function heatMap({ area, origin, cell_size: size, rows, endings }) {
  const columns = rows[0]?.length ?? 1;
  const cell = Math.max(1, Math.floor(Math.min(WIDEST / columns, TALLEST / rows.length, 48)));
  const lost = endings.reduce((sum, place) => sum + place.lost, 0);
  const stalled = endings.reduce((sum, place) => sum + place.stalled, 0);
  const canvas = el("canvas", {
    width: columns * cell + 2 * MARGIN,
    height: rows.length * cell + 2 * MARGIN,
    role: "img",
    "aria-label": `Where players spent their time in ${area || "the game"}`,
  });
  themed(canvas, () => {
    const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    brush.reset();
    brush.translate(MARGIN, MARGIN);
    brush.fillStyle = colour("accent");
    rows.forEach((row, y) =>
      [...row].forEach((level, x) => {
        brush.globalAlpha = level === "." ? 0 : 0.06 + 0.94 * (Number(level) / 9) ** 2;
        brush.fillRect(x * cell, y * cell, cell, cell);
      }),
    );
    Object.assign(brush, { globalAlpha: 1, lineWidth: 3 });
    const [loss, stall] = [colour("bad"), colour("warn")];
    for (const place of endings) {
      const [x, y] = [0, 1].map((axis) => ((place.position[axis] - origin[axis]) / size[axis] + 0.5) * cell);
      brush.strokeStyle = place.lost >= place.stalled ? loss : stall;
      brush.beginPath();
      brush.arc(x, y, Math.min(3 + 2 * Math.sqrt(place.lost + place.stalled), MARGIN + cell / 2 - 2), 0, 2 * Math.PI);
      brush.stroke();
    }
  });
  return el(
    "figure",
    "heat",
    canvas,
    el(
      "figcaption",
      "",
      el("b", "", area || "Everywhere"),
      el("span", "muted", lost + stalled > 0 ? ` ${lost} lost, ${count(stalled, "stall")}` : ""),
    ),
  );
}

/**
 * @param {string} run
 * @param {Side} side
 * @returns {Promise<Insight>}
 */
export async function insightOf(run, side) {
  return JSON.parse(await loadText(filePath(run, side.evidence, "insight.json")));
}

/**
 * @param {string} run
 * @param {Side} side
 */
export function heatMaps(run, side) {
  return eventually(
    insightOf(run, side).then(({ heat_maps: maps }) =>
      maps.length === 0
        ? empty("The game reports no position, so there is no map.")
        : [
            el("div", "heats", maps.map(heatMap)),
            legend([
              { label: "time spent", tone: "accent" },
              { label: "losses", tone: "bad", shape: "ring" },
              { label: "stalls", tone: "warn", shape: "ring" },
            ]),
          ],
    ),
  );
}
