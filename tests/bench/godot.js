// A Godot game's frame rate under rgc, against the bare engine's, on one core.
// Arguments are games' folders. One that has no policy.gd is played by pressing keys at random.
// Rollouts and drawn replays are timed alone by speaking schemas/rpc.json to `rgc instance`.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { examples, timeRgc } from "./program.js";

const usualGames = [fileURLToPath(new URL("bodies-godot", import.meta.url)), `${examples}comet-hop`];
const games = process.argv.length > 2 ? process.argv.slice(2) : usualGames;
const EPISODES = 100;
const REPEATS = Number(process.env.REPEATS ?? 3);
const EPISODES_IN_JOB = 13;
const MOST_FRAMES = 1800;
const WANDERER = `extends RefCounted
var keys := []
func act(_state):
	if randi() % 4 == 0:
		keys = [["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter"].pick_random()]
	return {"action": {"keys": keys, "duration_ms": 100}}
`;

const doctor = timeRgc(1, "doctor", "--engine", "godot").result;
const godot = doctor.checks.find(({ name }) => name === "godot").detail.split(" at ")[1];
const scratch = (process.env.TMPDIR = mkdtempSync(`${tmpdir()}/rgc-bench-`));
const folder = `${scratch}/game`;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const median = (numbers) => [...numbers].sort((one, other) => one - other)[numbers.length >> 1];

function timed(words, input) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync("taskset", ["-c", "0", ...words], { input, encoding: "utf8", maxBuffer: 1 << 30 });
  if (status !== 0) throw new Error(`${words.join(" ")}: ${stdout}${stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout };
}

/** Its start-up is left out, and rgc's is not. */
function bareRate(frames) {
  const seconds = (count) => timed([godot, "--headless", "--fixed-fps", "60", "--path", folder, "--quit-after", `${count}`]).seconds;
  return frames / (seconds(frames + 1) - seconds(1));
}

function playJobs(shortcuts, requests) {
  const script = (name) => (existsSync(`${folder}/${name}`) ? { name, source: readFileSync(`${folder}/${name}`, "utf8") } : null);
  const game = { engine: "godot", folder, policy: script("policy.gd"), probe: script("probe.gd") };
  const lines = [{ type: "start", engine: "godot", program: godot, memory_mb: 2048, hang_seconds: 5 }];
  for (let first = 0; first < requests.length; first += EPISODES_IN_JOB)
    lines.push({ type: "play", job: { game, shortcuts, episodes: requests.slice(first, first + EPISODES_IN_JOB) } });
  const { seconds, stdout } = timed([process.env.RGC, "instance"], lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const played = stdout.trim().split("\n").flatMap((line) => JSON.parse(line).episode ?? []);
  if (played.length !== requests.length || played.some(({ fault }) => fault)) throw new Error(`the job failed: ${stdout.slice(-500)}`);
  return { played, frames: sum(played.map(({ frames }) => frames)), seconds };
}

function wholeCommandRate() {
  const { seconds, result } = timeRgc(1, "playtest", folder, "--persona", "expert", "--episodes", `${EPISODES}`, "--max-seconds", `${MOST_FRAMES / 60}`);
  return (60 * sum(result.episodes.map((each) => each.game_seconds))) / seconds;
}

function measure(game) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(game, folder, { recursive: true });
  if (!existsSync(`${folder}/policy.gd`)) writeFileSync(`${folder}/policy.gd`, WANDERER);
  timed([godot, "--headless", "--path", folder, "--import"]);
  const requests = Array.from({ length: EPISODES }, (_, index) => ({ seed: index + 1, max_frames: MOST_FRAMES, watch: ["area"] }));
  const trials = Array.from({ length: REPEATS }, () => {
    const { played, frames, seconds } = playJobs({ muted_drawing: true, page_reuse: true, sparse_rendering: true }, requests);
    return { played, rollouts: frames / seconds, bare: bareRate(frames) };
  });
  const replays = trials[0].played.slice(0, 4).map(({ inputs, frames }, index) => ({ ...requests[index], inputs, capture: [frames >> 1] }));
  const drawn = playJobs({}, replays);
  const bare = median(trials.map((trial) => trial.bare));
  return [
    { what: "bare godot --headless --fixed-fps 60", rate: bare },
    { what: `rollouts, ${EPISODES} episodes`, rate: median(trials.map((trial) => trial.rollouts)), target: 80 },
    { what: `the whole command, ${EPISODES} episodes`, rate: wholeCommandRate(), target: 30 },
    { what: "drawn replays, a picture each", rate: drawn.frames / drawn.seconds },
  ].map(({ what, rate, target = 0 }) => ({ game: basename(game), what, "frames/s": Math.round(rate), percent: Math.round((100 * rate) / bare), target }));
}

try {
  const rows = games.flatMap(measure);
  console.table(rows);
  process.exitCode = rows.every(({ percent, target }) => percent >= target) ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true });
}
