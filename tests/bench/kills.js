// `kill -9`s a run's host, its worker, a browser or an agent at random moments, and compares what
// each run journals with an undisturbed one: tests/bench/run kills [KILLS]
import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { descendantsOf, isOver, newUser, processAt } from "./hosting.js";

const wanted = Number(process.argv[2] ?? 200);
const user = newUser("sleep 0.2");
user.addGame("game");
const script = [{}, { flaw: "late crash" }, {}].map((options) => ({ frames: 60, ...options }));
writeFileSync(`${user.home}/script.json`, JSON.stringify(script));
user.run("certificates", "keys");
const spare = createServer().listen(0, "127.0.0.1");
await once(spare, "listening");
const address = `127.0.0.1:${spare.address().port}`;
spare.close();

const small = ["play.episodes=4", "play.personas=expert", "assets.kit=false"].flatMap((setting) => ["--set", setting]);
const begin = (run) => ["run", "game", "--dir", run, "--agent", "command:./agent", ...small];
const hosting = ["--jobs", "1", "--listen", address, "--certificate", "keys/host.pem"];
const startWorker = () => user.start("worker", address, "--jobs", "1", "--certificate", "keys/worker.pem");
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];

const withoutCost = (key, value) => (key === "seconds_per_episode" ? 0 : value);

function resultsOf(run) {
  const events = user.run("log", run, "--json").stdout.trim().split("\n").map((line) => JSON.parse(line, withoutCost));
  return events.map((event) => ({ ...event, seq: 0, time_ms: 0, hash: "" })).filter(({ type }) => !["run_resumed", "call_repeated"].includes(type));
}

const undisturbedStart = performance.now();
if (user.run(...begin("undisturbed")).status !== 0) throw new Error("the undisturbed run failed");
// About forty kills for each run, however fast this machine is.
const meanPause = (performance.now() - undisturbedStart) / 20;
const expected = resultsOf("undisturbed");

const kills = { host: 0, worker: 0, browser: 0, agent: 0 };
const killed = () => Object.values(kills).reduce((sum, count) => sum + count);
const seen = new Map();
const faults = [];
let worker = startWorker();

function victimsOf(kind, host) {
  const family = descendantsOf(host.pid, worker.pid);
  for (const each of family) seen.set(each.identity, each);
  if (kind === "browser") return family.filter(({ words }) => /chrom/.test(words[0]));
  if (kind === "agent") return family.filter(({ words }) => words[1] !== "guard" && /agent(\.js)?$/.test(words[1] ?? ""));
  return [kind === "host" ? host : worker];
}

/** Waits for a victim of the kind that is due, and gives whether the host's run is still going. */
async function killOne(host) {
  await sleep(Math.random() * 2 * meanPause);
  const kind = pick(Object.keys(kills).filter((each) => kills[each] < wanted / 4));
  for (; !isOver(host); await sleep(50 * Math.random())) {
    const victim = pick(victimsOf(kind, host));
    if (!victim || !processAt(victim.pid)) continue;
    process.kill(victim.pid, "SIGKILL");
    kills[kind]++;
    return await victim.ended;
  }
}

async function disturbedRun(run) {
  for (let host = user.start(...begin(run), ...hosting); ; ) {
    await (killed() < wanted ? killOne(host) : host.ended);
    if (isOver(worker)) {
      if (worker.signalCode !== "SIGKILL") faults.push(`${run}: the worker ended: ${worker.said.slice(-300)}`);
      worker = startWorker();
    }
    if (!isOver(host)) continue;
    if (host.signalCode !== "SIGKILL") return host;
    host = user.start(...(user.run("status", run).status === 0 ? ["resume", run] : begin(run)), ...hosting);
  }
}

let runs = 0;
while (killed() < wanted) {
  const run = `run${++runs}`;
  const host = await disturbedRun(run);
  const found = resultsOf(run);
  const at = expected.findIndex((event, index) => !isDeepStrictEqual(event, found[index]));
  if (host.exitCode !== 0) faults.push(`${run} ended with ${host.exitCode}: ${host.said.slice(-300)}`);
  else if (at >= 0) faults.push(`${run} differs at its ${found[at]?.type}, result ${at}`);
  if (user.run("audit", run).status !== 0) faults.push(`${run} fails its audit`);
  for (const name of readdirSync(`${user.home}/${run}`))
    if (["scratch", "calls"].includes(name)) faults.push(`${run}/${name} is left`);
  console.error(`${run} has ended, after ${killed()} kills in all; ${faults.length} faults`);
}
// A worker that has only just started would end before it had cleared up.
while (!worker.said && !isOver(worker)) await sleep(50);
worker.kill("SIGTERM");
await worker.ended;
await sleep(1000);
for (const { pid, identity, words } of seen.values())
  if (processAt(pid)?.identity === identity) faults.push(`a stray process: ${pid} ${words[0]}`);
for (const name of readdirSync(`${user.home}/tmp`)) faults.push(`a stray folder: ${name}`);

console.table([{ ...kills, runs, "processes seen": seen.size, faults: faults.length }]);
if (faults.length > 0) console.error([...faults, `The runs are in ${user.home}`].join("\n"));
else rmSync(user.home, { recursive: true });
process.exitCode = faults.length > 0 ? 1 : 0;
