// Times each command on games of several sizes: tests/bench/run commands [godot] [MEGABYTES]...
// A game is the tests' two-lanes, with twenty files of random bytes for each megabyte, and its agent
// answers at once. The usual sizes are 0 and 100; 1000 needs about 10 GB of disk.
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { newUser } from "./hosting.js";

const ROUNDS = 3;
const TARGET_SECONDS = 5;
/** The steps that end in these events are rollouts and replays. */
const PLAY = ["policies_chosen", "shortcuts_proven", "rollouts_measured"];

const isGodot = process.argv[2] === "godot";
const named = process.argv.slice(isGodot ? 3 : 2).map(Number);
const sizes = named.length > 0 ? named : [0, 100];
/** @type {Record<string, Record<string, string>>} */
const table = {};

/** @param {string} file @param {string | Buffer} content */
function write(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** Gives the Godot twin the score and the coins that the scripted agent looks for. @param {string} home */
function addGodotGame(home) {
  cpSync(new URL("../fixtures/two-lanes-godot", import.meta.url), `${home}/game`, { recursive: true });
  const code = readFileSync(`${home}/game/main.gd`, "utf8");
  write(`${home}/game/main.gd`, code.replace('"lane": 0', '$&, "coins": 0, "score": 0').replace("state.frame += 1", "$&; state.coins += 1"));
  const { checks } = JSON.parse(spawnSync(process.env.RGC, ["doctor", "--engine", "godot", "--json"]).stdout);
  const program = checks.find(({ name }) => name === "godot").detail.split(" at ")[1];
  write(`${home}/.config/rgc/config.toml`, `engines.godot = ${JSON.stringify(program)}`);
}

/** @param {number} megabytes */
function userWithGame(megabytes) {
  const user = newUser(`[ ! -f workspace/main.gd ] || sed -i 's/"score": /&1 + /' workspace/main.gd`);
  if (isGodot) addGodotGame(user.home);
  else user.addGame("game");
  // One file in twenty has most of the bytes, as music and textures do.
  for (let index = 0; index < 20 * megabytes; index++)
    write(`${user.home}/game/data/${Math.floor(index / 100)}/${index}.bin`, randomBytes(index % 20 ? 10_000 : 810_000));
  write(`${user.home}/script.json`, JSON.stringify(Array(ROUNDS).fill({ frames: 60 })));
  return user;
}

/**
 * A server is stopped as soon as it has said where it listens.
 * @param {string} home
 * @param {string[]} words
 */
async function measure(home, words) {
  const started = performance.now();
  const child = spawn("time", ["-qo", `${home}/usage`, "-f", "%U %S %M", process.env.RGC, ...words], {
    cwd: home,
    env: { HOME: home, TMPDIR: `${home}/tmp`, PATH: process.env.PATH },
    detached: true,
  });
  let said = "";
  let ready;
  child.stderr.on("data", (text) => (said += text));
  child.stdout.on("data", () => {
    if (ready || !["serve", "play"].includes(words[0])) return;
    ready = performance.now();
    process.kill(-child.pid, "SIGINT");
  });
  const [status] = await once(child, "close");
  const seconds = ((ready ?? performance.now()) - started) / 1000;
  const isRefused = said.includes("too much for one page");
  // Status 1 only means that a playtest has findings.
  if (status !== 0 && !isRefused && !(status === 1 && words[0] === "playtest")) throw new Error(`rgc ${words.join(" ")}: ${said}`);
  const [user, system, kilobytes] = readFileSync(`${home}/usage`, "utf8").split(" ").map(Number);
  return `${isRefused ? "refused: " : ""}${seconds.toFixed(2)} s, ${(user + system).toFixed(2)} s CPU, ${Math.round(kilobytes / 1024)} MB`;
}

/**
 * Each round's seconds without its rollouts and replays, and how many of those went to the check of
 * the candidate, in which an engine imports and launches it.
 * @param {string} log
 */
function hostShares(log) {
  const shares = [];
  const events = log.trim().split("\n").map((line) => JSON.parse(line));
  let share;
  events.forEach((event, index) => {
    const seconds = (event.time_ms - events[index - 1]?.time_ms) / 1000;
    if (event.type === "round_started") share = shares[event.round] = { all: 0, check: 0 };
    else if (share && !PLAY.includes(event.type)) share.all += seconds;
    if (event.type === "candidate_checked") share.check += seconds;
    if (event.type === "round_decided") share = undefined;
  });
  return shares;
}

const run = "--agent command:./agent --set play.episodes=8 --set play.max_episodes=8 --set assets.kit=false";
const commands = {
  "--version": "",
  "--help": "",
  manual: "",
  completion: "bash",
  certificates: "out",
  doctor: "",
  init: "game",
  playtest: "game --episodes 8",
  run: `game --dir run --rounds ${ROUNDS} ${run}`,
  batch: `game --dir out --rounds 0 ${run}`,
  resume: "run",
  status: "run",
  log: "run",
  diff: "run",
  "apply --dry-run": "run game",
  answer: "run",
  say: "run faster",
  stop: "run",
  report: "run --out out",
  serve: "run",
  ...(isGodot ? {} : { play: "run", "export --format html": "run --out out" }),
  replay: "run",
  "export --format git": "run --out out",
  export: "run --out out",
  audit: "run",
  "audit --game": "game run",
  "audit --replay": `run --round ${ROUNDS}`,
  fork: "run --round 2 --dir out",
  pick: "run 1",
  gc: "run",
};

let isMet = true;
for (const megabytes of sizes) {
  const user = userWithGame(megabytes);
  const note = (row, text) => ((table[row] ??= {})[`${megabytes} MB, ${20 * megabytes} files`] = text);
  try {
    for (const [name, rest] of Object.entries(commands)) {
      note(name, await measure(user.home, `${name} ${rest}`.trim().split(" ")));
      rmSync(`${user.home}/out`, { recursive: true, force: true });
    }
    const shares = hostShares(user.run("log", "run", "--json").stdout);
    for (let round = 1; round <= ROUNDS; round++) {
      const { all, check } = shares[round];
      note(`the host's share of round ${round}`, `${all.toFixed(2)} s (the check: ${check.toFixed(2)} s)`);
      isMet &&= all < TARGET_SECONDS;
    }
  } finally {
    rmSync(user.home, { recursive: true });
  }
}
console.table(table);
console.log(`The target for the host's share of a round, under ${TARGET_SECONDS} s, is ${isMet ? "met" : "missed"}.`);
process.exitCode = isMet ? 0 : 1;
