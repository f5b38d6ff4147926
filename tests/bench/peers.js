// `rgc playtest` side by side with Playwright, on the same games and policies and on one core.
// Arguments are further games' folders. One that is named like a folder of outside/ gets the probe
// and policy there; any other needs a policy.js, and the bridge or a probe.js.
// --only NAME (repeatable) chooses rows, and --episodes N changes their length.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { parse } from "smol-toml";
import { peakMegabytes } from "./peers/memory.js";
import { examples, timeRgc } from "./program.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", multiple: true }, episodes: { type: "string", default: "200" } },
});
const episodes = Number(values.episodes);
const peerSeconds = 4;
const scratch = mkdtempSync(`${tmpdir()}/rgc-bench-`);
process.on("exit", () => rmSync(scratch, { recursive: true }));
const isChosen = (name) => values.only?.includes(name) ?? true;

function gameIn(folder, policy = "policy.js") {
  const toml = join(folder, "rgc.toml");
  const { entry = "index.html", viewport = [960, 540], start = [], probe = "probe.js" } = (existsSync(toml) && parse(readFileSync(toml, "utf8")).game) || {};
  return { name: basename(folder), folder, entry, viewport, start, policy: join(folder, policy), probe: join(folder, probe), maxSeconds: 60 };
}

function outsideGame(folder) {
  const name = basename(folder);
  if (!existsSync(`${here}outside/${name}`)) return gameIn(resolve(folder));
  for (const part of [folder, `${here}outside/${name}`]) cpSync(part, join(scratch, name), { recursive: true });
  return gameIn(join(scratch, name));
}

function arena(name, changes, policy) {
  const folder = join(scratch, name);
  cpSync(`${here}arena`, folder, { recursive: true });
  writeFileSync(`${folder}/variant.js`, `Object.assign(window.variant, ${JSON.stringify(changes)});`, { flag: "a" });
  return gameIn(folder, policy);
}

function wordsFor(game, count) {
  return ["playtest", game.folder, "--policy", game.policy, "--persona", "expert", "--max-seconds", `${game.maxSeconds}`, "--episodes", `${count}`];
}

function playtest(game, count, cores = 1) {
  const { seconds, result, progress } = timeRgc(cores, ...wordsFor(game, count));
  const broken = result.episodes.find(({ fault }) => fault);
  if (broken) throw new Error(`${game.name} has a ${broken.fault} on seed ${broken.seed}, so its speed would mean nothing`);
  const gameSeconds = result.episodes.reduce((sum, episode) => sum + episode.game_seconds, 0);
  return { seconds, gameSeconds, playing: Number(/^playing: (\S+) s/m.exec(progress)[1]), result };
}

function playAs(peer, game) {
  const order = JSON.stringify({ peer, game, seconds: peer === "bare" ? peerSeconds / 2 : peerSeconds });
  // Like rgc, the peers reach nothing but the game's own files.
  const offline = ["--dev-bind", "/", "/", "--unshare-net", "taskset", "-c", "0"];
  return JSON.parse(execFileSync("bwrap", [...offline, process.execPath, `${here}peers/play.js`, order], { encoding: "utf8" }));
}

function compare(game) {
  const whole = playtest(game, episodes);
  // The browser's start is in both, and so not in the difference.
  const first = playtest(game, 1);
  const rollouts = (whole.gameSeconds - first.gameSeconds) / (whole.playing - first.playing);
  // A peer's start-up counts once, and its other costs for as much play as rgc did.
  const [clock, evaluate] = ["page.clock", "evaluate"].map((peer) => {
    const { startUp, perEpisode, perGameSecond, gameSeconds } = playAs(peer, game);
    return { lead: (startUp + episodes * perEpisode + whole.gameSeconds * perGameSecond) / whole.seconds, gameSeconds };
  });
  const row = {
    game: game.name,
    "game s": whole.gameSeconds,
    "rgc s": whole.seconds,
    "× page.clock": clock.lead,
    "× evaluate": evaluate.lead,
    "× real time": rollouts,
    "of bare loop": game.policy.endsWith(".py") ? NaN : rollouts * playAs("bare", game).perGameSecond,
    "peers played, game s": `${Math.round(clock.gameSeconds)}, ${Math.round(evaluate.gameSeconds)}`,
    findings: whole.result.findings.map(({ kind }) => kind).join(" "),
  };
  console.error(JSON.stringify(row));
  return row;
}

const checks = [];
function check(what, measured, relation, target) {
  checks.push({ what, measured, target: `${relation} ${target}`, met: relation === "≥" ? measured >= target : measured <= target });
}

function show(rows) {
  const rounded = ([name, value]) => [name, typeof value === "number" ? Number(value.toPrecision(3)) : value];
  console.table(rows.map((row) => Object.fromEntries(Object.entries(row).map(rounded))));
}

const lanternRun = gameIn(`${examples}lantern-run`);
const exampleFolders = readdirSync(examples).map((name) => examples + name).filter((folder) => existsSync(`${folder}/policy.js`));
const short = arena("short", { seconds: 2 });
const outsideGames = positionals.map(outsideGame);
// These have WebGL or no `reset`, and so are reported in rows of their own.
const standsApart = ({ name }) => ["Astray", "adarkroom", "clumsy-bird", "floppybird", "underrun"].includes(name);
const flatGames = [...exampleFolders.map((folder) => gameIn(folder)), arena("arena", {}), ...outsideGames.filter((game) => !standsApart(game))];
const otherGames = [
  ...outsideGames.filter(standsApart),
  arena("webgl", { webgl: true }),
  arena("pointer", { pointer: true }),
  arena("no-reset", { reset: false }),
  short,
  arena("100-kb", { scenery: 1900, seconds: 10 }),
  arena("python", {}, "policy.py"),
];
const [flatRows, otherRows] = [flatGames, otherGames].map((games) => games.filter(({ name }) => isChosen(name)).map(compare));

const meanTargets = { "× page.clock": 200, "× evaluate": 10, "× real time": 500, "of bare loop": 0.5 };
for (const [column, target] of flatRows.length > 0 ? Object.entries(meanTargets) : []) {
  check(`2D games, geometric mean: ${column}`, flatRows.reduce((product, row) => product * row[column], 1) ** (1 / flatRows.length), "≥", target);
}
for (const row of otherRows) {
  check(`${row.game}: × the faster peer`, Math.min(row["× page.clock"], row["× evaluate"]), "≥", 1);
  if (row.game === "python") check("python: × page.clock", row["× page.clock"], "≥", 5);
}
if (isChosen("cold")) check("one episode from a cold start, s", playtest(lanternRun, 1, availableParallelism()).seconds, "≤", 1);
if (isChosen("jobs") && availableParallelism() > 1) {
  check("two jobs against one", playtest(lanternRun, episodes).seconds / playtest(lanternRun, episodes, 2).seconds, "≥", 1.7);
}
if (isChosen("memory")) {
  const [few, many] = [await peakMegabytes(...wordsFor(short, 10 * episodes)), await peakMegabytes(...wordsFor(short, 50 * episodes))];
  check(`memory for ${50 * episodes} episodes (${Math.round(many)} MB) against ${10 * episodes}`, many / few, "≤", 1.2);
}
show([...flatRows, ...otherRows]);
show(checks);
process.exitCode = checks.every(({ met }) => met) ? 0 : 1;
