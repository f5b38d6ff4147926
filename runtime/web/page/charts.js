import { el } from "./dom.js";
import { duration, percent, personasIn } from "./format.js";
import { colour, themed } from "./theme.js";
import { legend, panel } from "./widgets.js";

/** @import {Episode, Interval, RoundLine, Run} from "./types.js" */
/** @typedef {{x: number, y: number, interval: Interval | null, text: string, line: RoundLine}} Point */
/** @typedef {{title: string, target: string, column: "wins" | "game_seconds" | "progress", text: (value: number) => string, isShare: boolean}} Measure */

/** With more rounds than this, points are small and have no whiskers. */
const ROOMY_ROUNDS = 40;

/** @type {Measure[]} */
const MEASURES = [
  { title: "Win rate", target: "win_rate", column: "wins", text: percent, isShare: true },
  { title: "Median play time", target: "game_seconds.median", column: "game_seconds", text: duration, isShare: false },
  { title: "Median progress", target: "progress.median", column: "progress", text: percent, isShare: true },
];

/**
 * @param {string} label What a reader who cannot see it is told.
 * @param {() => {type: string, data: object, options: object, plugins?: object[]}} configure
 */
function chart(label, configure) {
  const canvas = el("canvas", { role: "img", "aria-label": label });
  themed(canvas, () => {
    Object.assign(Chart.defaults, { color: colour("muted"), borderColor: colour("line", 0.7) });
    Object.assign(Chart.defaults.font, { family: getComputedStyle(canvas).fontFamily, size: 11 });
    const config = configure();
    const drawn = new Chart(canvas, {
      ...config,
      options: { animation: false, maintainAspectRatio: false, ...config.options },
    });
    return () => drawn.destroy();
  });
  return el("div", "chart", canvas);
}

/** @param {string} who */
function personaKey(who) {
  return { label: who, tone: who };
}

/**
 * @param {RoundLine[]} rounds
 * @param {string} who
 * @param {Measure} measure
 * @returns {Point[]}
 */
function pointsOf(rounds, who, { column }) {
  return rounds.flatMap((line) => {
    const figures = line.figures?.[who];
    const y = figures?.[column];
    if (!figures || typeof y !== "number") return [];
    const interval = column === "wins" ? figures.interval : null;
    const text = figures.text[column] + (interval ? ` (${figures.text.interval})` : "");
    return [{ x: line.round, y, interval, text, line }];
  });
}

/**
 * Draws target bands behind the points, and each point's 95% interval.
 * @param {{who: string, min: number, max: number}[]} bands
 * @param {{who: string, points: Point[]}[]} whiskered
 */
function backdrop(bands, whiskered) {
  const tints = new Map([...bands, ...whiskered].map(({ who }) => [who, [colour(who, 0.13), colour(who, 0.45)]]));
  /** @param {Chart} drawn */
  const beforeDatasetsDraw = ({ ctx, chartArea, scales }) => {
    /** @param {number} value */
    const heightOf = (value) => Math.min(Math.max(scales.y.getPixelForValue(value), chartArea.top), chartArea.bottom);
    for (const { who, min, max } of bands) {
      ctx.fillStyle = tints.get(who)?.[0] ?? "";
      ctx.fillRect(chartArea.left, heightOf(max), chartArea.right - chartArea.left, heightOf(min) - heightOf(max));
    }
    for (const { who, points } of whiskered) {
      ctx.fillStyle = tints.get(who)?.[1] ?? "";
      for (const { x, interval } of points) {
        if (interval)
          ctx.fillRect(
            scales.x.getPixelForValue(x) - 0.75,
            heightOf(interval[1]),
            1.5,
            heightOf(interval[0]) - heightOf(interval[1]),
          );
      }
    }
  };
  return { id: "backdrop", beforeDatasetsDraw };
}

/**
 * A line through the versions that were kept, and a ring for each that was not. The line is dashed
 * where the policy changed, since that step compares more than two games.
 * @param {{who: string, points: Point[]}} series
 * @param {boolean} isRoomy
 */
function datasetsOf({ who, points }, isRoomy) {
  const kept = points.filter(({ line }) => line.is_kept);
  /** @param {{p1DataIndex: number}} step */
  const borderDash = ({ p1DataIndex: end }) => (kept[end].line.has_new_policy ? [4, 4] : undefined);
  const shared = { label: who, borderColor: colour(who), clip: 8, pointHoverRadius: 5 };
  return [
    {
      ...shared,
      data: kept,
      segment: { borderDash },
      backgroundColor: colour(who),
      borderWidth: isRoomy ? 2 : 1.25,
      pointRadius: isRoomy ? 3 : 0,
    },
    {
      ...shared,
      data: points.filter(({ line }) => !line.is_kept),
      showLine: false,
      backgroundColor: colour("panel"),
      borderColor: colour(who, isRoomy ? 0.8 : 0.3),
      borderWidth: isRoomy ? 1.5 : 1,
      pointRadius: isRoomy ? 3 : 1,
    },
  ];
}

/**
 * @param {Run} run
 * @param {Measure} measure
 */
function roundsChart(run, measure) {
  const series = personasIn(...run.rounds.map((line) => line.figures ?? {}))
    .map((who) => ({ who, points: pointsOf(run.rounds, who, measure) }))
    .filter(({ points }) => points.length > 0);
  if (series.length === 0) return null;
  const bands = series.flatMap(({ who }) =>
    run.targets.filter(({ name }) => name === `${who}.${measure.target}`).map((band) => ({ who, ...band })),
  );
  const isRoomy = run.rounds.length <= ROOMY_ROUNDS;
  const latest = series.map(({ who, points }) => `${who} ${points.at(-1)?.text} in round ${points.at(-1)?.x}`);
  const drawing = chart(`${measure.title} by round: ${latest.join(", ")}`, () => {
    const datasets = series.flatMap((each) => datasetsOf(each, isRoomy));
    /** @typedef {{raw: Point, dataset: {label: string}}} Hovered */
    const callbacks = {
      title: (/** @type {Hovered[]} */ [{ raw }]) => `Round ${raw.x}, ${raw.line.label}`,
      label: (/** @type {Hovered} */ { raw, dataset }) => ` ${dataset.label} ${raw.text}`,
    };
    /** @type {(event: unknown, hit: {datasetIndex: number, index: number}[]) => unknown} */
    const onClick = (_, [hit]) =>
      hit && (location.hash = `#/run/${run.id}/round/${datasets[hit.datasetIndex].data[hit.index].x}`);
    const highest = measure.isShare ? 1 : Math.max(0, ...bands.map(({ max }) => max));
    const first = run.rounds[0].round;
    const scales = {
      x: {
        type: "linear",
        min: first,
        max: Math.max(first + 1, run.rounds[run.rounds.length - 1].round),
        grid: { display: false },
        ticks: { precision: 0, maxTicksLimit: 9, maxRotation: 0 },
      },
      y: {
        beginAtZero: true,
        suggestedMax: highest,
        grid: { drawBorder: false, tickLength: 0 },
        ticks: { callback: measure.text, maxTicksLimit: 5, padding: 10, precision: measure.isShare ? 2 : 0 },
      },
    };
    return {
      type: "line",
      data: { datasets },
      plugins: [backdrop(bands, isRoomy ? series : [])],
      options: {
        parsing: false,
        scales,
        onClick,
        layout: { padding: { top: 4, right: 6 } },
        interaction: { mode: "nearest", axis: "x", intersect: false },
        plugins: { legend: { display: false }, tooltip: { callbacks } },
      },
    };
  });
  const hasNewPolicy = run.rounds.some((line) => line.is_kept && line.has_new_policy);
  const keys = [
    ...series.map(({ who }) => personaKey(who)),
    ...(bands.length > 0 ? [{ label: "target", shape: "band" }] : []),
    ...(measure.column === "wins" ? [{ label: "not kept", shape: "ring" }] : []),
    ...(hasNewPolicy ? [{ label: "new policy", shape: "dashes" }] : []),
  ];
  return panel(measure.title, drawing, legend(keys));
}

/** @param {Run} run */
export function roundsCharts(run) {
  return el(
    "div",
    "charts",
    MEASURES.map((measure) => roundsChart(run, measure)),
  );
}

/**
 * The share of each persona's episodes that reached each value.
 * @param {string} title
 * @param {Episode[]} episodes
 * @param {(episode: Episode) => number | undefined} valueOf
 * @param {(value: number) => string} text
 */
export function reachChart(title, episodes, valueOf, text) {
  const measured = episodes.filter((episode) => valueOf(episode) !== undefined);
  const personas = personasIn(Object.fromEntries(measured.map(({ persona }) => [persona, true])));
  if (personas.length === 0) return null;
  /** @param {string} who */
  const datasetOf = (who) => {
    const values = measured
      .flatMap((episode) => (episode.persona === who ? (valueOf(episode) ?? []) : []))
      .sort((one, other) => one - other);
    const data = [
      { x: Math.min(0, values[0]), y: 1 },
      ...values.map((x, index) => ({ x, y: 1 - (index + 1) / values.length })),
    ];
    return { label: who, data, stepped: "before", borderColor: colour(who), borderWidth: 2, pointRadius: 0, clip: 4 };
  };
  const scales = {
    x: { type: "linear", grid: { display: false }, ticks: { callback: text, maxTicksLimit: 6, maxRotation: 0 } },
    y: {
      min: 0,
      max: 1,
      grid: { drawBorder: false, tickLength: 0 },
      ticks: { callback: percent, maxTicksLimit: 5, padding: 10 },
    },
  };
  const options = { parsing: false, scales, events: [], plugins: { legend: { display: false } } };
  return panel(
    title,
    chart(title, () => ({ type: "line", data: { datasets: personas.map(datasetOf) }, options })),
    legend(personas.map(personaKey)),
  );
}
