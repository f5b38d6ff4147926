// Games that take minutes to play: rollouts beside the bare loops, a playtest, a round and a search.
// Arguments are games' folders, each with a policy and tunable numbers. --keep DIR keeps the runs.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { parse } from "smol-toml";
import { bareSpeeds } from "./heavy/bare_loops.js";
import { timeRgc } from "./program.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { keep: { type: "string" } } });
if (positionals.length === 0) throw new Error("name the folders of the games to measure");
const scratch = mkdtempSync(`${tmpdir()}/rgc-bench-`);
process.on("exit", () => rmSync(scratch, { recursive: true }));
const agent = fileURLToPath(new URL("heavy/agent.js", import.meta.url));
const CORES = 2;

function rolloutSpeed(folder, profile) {
  const { result, progress } = timeRgc(1, "playtest", folder, "--episodes", "8", "--persona", "expert", "--profile", profile);
  return result.episodes.reduce((sum, episode) => sum + episode.game_seconds, 0) / Number(/^playing: (\S+) s/m.exec(progress)[1]);
}

/** One round with default settings and an agent that answers at once, changes the policy and asks for a search. */
function roundOf(folder) {
  const run = join(values.keep ?? scratch, `${basename(folder)}-run`);
  const { result } = timeRgc(CORES, "run", folder, "--dir", run, "--rounds", "1", "--agent", `command:${agent}`);
  const log = execFileSync(process.env.RGC, ["log", run, "--json"], { encoding: "utf8", maxBuffer: 1 << 30 });
  const all = log.trim().split("\n").map((line) => JSON.parse(line));
  const events = all.slice(all.findLastIndex(({ type }) => type === "round_started"));
  const seconds = { host: 0, search: 0, agents: 0 };
  const parts = { call_received: "agents", search_advanced: "search", candidate_balanced: "search" };
  events.slice(1).forEach(({ type, time_ms }, index) => (seconds[parts[type] ?? "host"] += (time_ms - events[index].time_ms) / 1000));
  const { candidate, opponent } = events.findLast(({ type }) => type === "rollouts_measured") ?? {};
  const wholeEpisodes = (side) => Object.values(side?.report.personas ?? {}).reduce((sum, { episodes }) => sum + episodes, 0);
  const casualWins = (side) => side?.report.personas.casual?.win_rate.toFixed(2);
  return {
    ...seconds,
    episodes: Math.min(wholeEpisodes(candidate), wholeEpisodes(opponent)),
    outcome: `${result.rounds.at(-1).verdict}: casual wins ${casualWins(opponent)} → ${casualWins(candidate)}`,
  };
}

function measure(original) {
  const name = basename(original);
  const folder = join(scratch, name);
  cpSync(original, folder, { recursive: true, verbatimSymlinks: true });
  const settings = (existsSync(`${folder}/rgc.toml`) && parse(readFileSync(`${folder}/rgc.toml`, "utf8")).game) || {};
  const profile = settings.profiles?.find((each) => !each.includes("@")) ?? "default";
  // It goes first, and so pays for Godot's import unless that is in the cache.
  const playtest = timeRgc(CORES, "playtest", folder, "--episodes", "8", "--out", join(scratch, `${name}-playtest`)).seconds;
  const rollouts = rolloutSpeed(folder, profile);
  const { host, search, episodes, outcome } = roundOf(folder);
  const { drawn, skipped } = bareSpeeds(folder, settings, profile);
  const rows = [
    ["bare loop, × real time", drawn],
    ["the same with drawing code skipped", skipped],
    ["rollouts, × real time on one core", rollouts, "≥", 2 * drawn],
    ["playtest --episodes 8 --out, s", playtest, "≤", 45],
    ["the host's share of a round, s", host, "≤", 300],
    ["whole episodes a side", episodes, "≥", 30],
    ["a search, s", search, "≤", 300],
  ].map(([what, measured, relation, target]) => ({
    game: name,
    what,
    measured: Number(measured.toPrecision(3)),
    target: relation ? `${relation} ${Math.round(target)}` : "",
    met: !relation || (relation === "≥" ? measured >= target : measured <= target),
  }));
  console.error(name, outcome, JSON.stringify(rows.map(({ measured }) => measured)));
  return rows;
}

const rows = positionals.map((folder) => resolve(folder)).flatMap(measure);
console.table(rows);
process.exitCode = rows.every(({ met }) => met) ? 0 : 1;
