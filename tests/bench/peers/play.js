// Plays a game as a peer would, for a few seconds, and prints what each part of that cost.
// Its argument is JSON: {peer, game, seconds, skipsRendering}.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { preparePage } from "./page.js";
import { loadPolicy, policyClassIn } from "./policies.js";

const { peer, game, seconds, skipsRendering } = JSON.parse(process.argv[2]);
const [width, height] = game.viewport;
const framesOf = ({ duration_ms = 100 }) => Math.max(1, Math.round((duration_ms * 60) / 1000));
const isOver = ({ outcome }) => outcome === "won" || outcome === "lost";

function serveGame() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer(async ({ url }, response) => {
    const path = join(game.folder, new URL(url, "http://game").pathname);
    const body = await readFile(path).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  return new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(server)));
}

/** Playwright as its manual has it: its own keyboard, mouse and clock. */
function clockDriver(page) {
  let held = [];
  return async ({ keys = [], tap = [], pointer }, frames) => {
    for (const code of held) if (!keys.includes(code)) await page.keyboard.up(code);
    for (const code of [...keys, ...tap]) if (!held.includes(code)) await page.keyboard.down(code);
    if (pointer) await page.mouse[pointer.button === "none" ? "move" : "click"](pointer.x * (width - 1), pointer.y * (height - 1));
    held = keys;
    await page.clock.runFor(Math.round((frames * 1000) / 60));
    for (const code of tap) await page.keyboard.up(code);
    return JSON.parse(await page.evaluate(async () => JSON.stringify(await window.peer.hooks?.observe()) ?? "{}"));
  };
}

/** Input, time and the observation in one round trip. */
function evaluateDriver(page) {
  const step = async ([action, frames]) => {
    window.peer.perform(action, frames);
    return JSON.stringify(await window.peer.hooks?.observe()) ?? "{}";
  };
  return async (action, frames) => JSON.parse(await page.evaluate(step, [action, frames]));
}

/** A whole episode with no round trip, no drawing, no record and no wall around the policy. */
async function bareEpisode([seed, maxFrames]) {
  const { peer } = window;
  const policy = new peer.Policy();
  policy.reset?.(seed, "default");
  const began = peer.realNow();
  let frames = 0;
  for (let state = await peer.hooks.observe(); frames < maxFrames && state.outcome !== "won" && state.outcome !== "lost"; state = await peer.hooks.observe()) {
    const { action, done } = policy.act(state);
    if (!action || done) break;
    const length = Math.max(1, Math.round(((action.duration_ms ?? 100) * 60) / 1000));
    peer.perform(action, length);
    frames += length;
  }
  return { frames, milliseconds: peer.realNow() - began };
}

const server = await serveGame();
const executablePath = execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"], { encoding: "utf8" }).trim();
const args = ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage({ viewport: { width, height } });
if (peer === "page.clock") {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}
await page.addInitScript(preparePage, { ownClock: peer !== "page.clock", muted: peer === "bare", skipsRendering });
const perform = peer === "page.clock" ? clockDriver(page) : evaluateDriver(page);
const policy = loadPolicy(game.policy);

async function loadGame() {
  await page.goto(`http://127.0.0.1:${server.address().port}/${game.entry}`);
  if (existsSync(game.probe)) await page.addScriptTag({ content: readFileSync(game.probe, "utf8") });
  for (let tries = 0; !(await page.evaluate(() => window.peer.hooks !== null)); tries++) {
    if (tries === 200) throw new Error(`${game.name} did not register with GameAgentBridge`);
    await perform({}, 6);
  }
  // The bare loop never yields, so what the game loads in its first frames must have come by then.
  for (let frame = 0; peer === "bare" && frame < 10; frame++) await Promise.all([perform({}, 1), sleep(30)]);
  if (peer === "bare") await page.evaluate(`peer.Policy = ${policyClassIn(game.policy)}; peer.realNow = () => Performance.prototype.now.call(performance);`);
}

/** The page is reused wherever the game has a `reset`. */
async function beginEpisode(seed) {
  if (!(await page.evaluate(() => Boolean(window.peer.hooks.reset)))) await loadGame();
  await page.evaluate((seed) => window.peer.hooks.reset?.(seed), seed);
  for (const action of game.start) await perform(action, framesOf(action));
  await policy.reset(seed);
  return perform({}, 0);
}

/** Plays until `until`, even if that is in the middle of an episode. */
async function playUntil(until) {
  const spent = { begun: 0, beginning: 0, playing: 0, frames: 0 };
  while (performance.now() < until || spent.frames === 0) {
    const began = performance.now();
    let state = await beginEpisode(++spent.begun);
    const ready = performance.now();
    spent.beginning += ready - began;
    let frames = 0;
    if (peer === "bare") {
      const played = await page.evaluate(bareEpisode, [spent.begun, game.maxSeconds * 60]);
      [frames, state] = [played.frames, { outcome: "won" }];
      spent.playing += played.milliseconds;
    } else {
      while (!isOver(state) && frames < game.maxSeconds * 60 && (performance.now() < until || frames === 0)) {
        const { action, done } = await policy.act(state);
        state = !action || done ? { outcome: "lost" } : await perform(action, framesOf(action));
        frames += framesOf(action ?? {});
      }
      spent.playing += performance.now() - ready;
    }
    spent.frames += frames;
  }
  return spent;
}

await loadGame();
const startUp = performance.now();
// Code that has yet to be compiled would make a short run look slower than a long one. This is not counted at all.
await playUntil(performance.now() + 1000);
const spent = await playUntil(performance.now() + seconds * 1000);
policy.close();
await browser.close();
server.close();
console.log(
  JSON.stringify({
    startUp: startUp / 1000,
    perEpisode: spent.beginning / spent.begun / 1000,
    perGameSecond: spent.playing / 1000 / (spent.frames / 60),
    gameSeconds: spent.frames / 60,
  }),
);
