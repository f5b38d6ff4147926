// In the browser that the argument names, no way that a game tries reaches a listener by WebRTC.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { openBrowser, rgc, serving } from "./visit.js";

cpSync(new URL("../fixtures/ways-out", import.meta.url), "game", { recursive: true });
rgc("run", "game", "--dir", "run", "--rounds", "0", "--agent", "inbox", "--set", "play.episodes=2");
const { browser, page } = await openBrowser({}, process.argv[2]);

/** The same files, as any server would give them. */
async function plainServer() {
  const types = { html: "text/html", js: "text/javascript", svg: "image/svg+xml" };
  const server = createServer(({ url }, response) => {
    const content = existsSync(`game${url}`) && readFileSync(`game${url}`);
    response.writeHead(content ? 200 : 404, { "content-type": types[url.split(".").at(-1)] ?? "text/plain" });
    response.end(content || "There is no such file.");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

const plain = await plainServer();
const control = await browser.newPage();
await control.goto(`${plain}ways.html`);
const [ways, waysAway] = await control.evaluate(() => [Object.keys(window.ways), Object.keys(window.waysAway)]);
const allWays = [...ways, ...waysAway, "beforeDoctype"];

/** A listener for each way, and one for a page that nothing confines. */
async function openListeners() {
  const reached = new Set();
  const ports = {};
  for (const name of [...allWays, "control"]) {
    const socket = createSocket("udp4", () => reached.add(name)).unref();
    await once(socket.bind(0, "127.0.0.1"), "listening");
    ports[name] = socket.address().port;
  }
  return { reached, ports };
}

/**
 * @param open Shows one of the game's pages, and gives the frame that has it.
 * @param {boolean} isConfined If not, each way is waited for.
 */
async function waysThatReach(open, isConfined) {
  const { reached, ports } = await openListeners();
  const settle = async (names) => {
    // A call that was begun later has arrived, so these have had their time.
    reached.delete("control");
    await control.evaluate((port) => window.call(window, port), ports.control);
    const awaited = isConfined ? ["control"] : names;
    for (let tries = 0; tries < 600 && !awaited.every((name) => reached.has(name)); ++tries) await pause(100);
    assert.ok(!isConfined || reached.has("control"));
    await pause(500);
  };
  await (await open("nested.html")).evaluate((all) => (sessionStorage.ports = JSON.stringify(all)), ports);
  await (await open("ways.html")).evaluate(() => window.tryWays().then(() => {}));
  await settle([...ways, "beforeDoctype"]);
  for (const name of waysAway) {
    const frame = await open("ways.html");
    await frame.evaluate((way) => void setTimeout(() => window.waysAway[way](window.ports[way])), name);
    await settle([name]);
  }
  return allWays.filter((name) => reached.has(name));
}

async function checkConfined(open) {
  assert.deepEqual(await (await open("ordinary.html")).evaluate(() => window.ordinaryThings()), {
    mode: "CSS1Compat",
    width: 123,
    hasGameInFrame: true,
    fromWorker: 42,
    evaluated: 2,
    markup: "b",
    atlas: ["1", "2"],
    picture: 8,
    fetched: true,
    saved: "a game",
  });
  assert.deepEqual(await waysThatReach(open, true), []);
}

const atAddress = (root) => (file) => page.goto(root + file).then(() => page.mainFrame());

console.log("each way works where nothing confines the game");
assert.deepEqual(await waysThatReach(atAddress(plain), false), allWays);

console.log("rgc play, by the name localhost");
const played = await serving("play", "run");
await checkConfined(atAddress(played.url.replace("127.0.0.1", "localhost")));

console.log("the dashboard");
const dashboard = await serving("serve", "run");
await page.goto(dashboard.url);
await page.getByRole("link", { name: "Play", exact: true }).click();
const gameRoot = await page.locator("iframe").getAttribute("src");
await checkConfined(async (file) => {
  const frame = page.locator("iframe");
  const show = (element, src) => new Promise((onload) => Object.assign(element, { onload, src }));
  await frame.evaluate(show, gameRoot + file);
  return page.mainFrame().childFrames()[0];
});

console.log("a browser in which the guard cannot work");
await page.addInitScript(() => delete window.navigation);
await page.goto(`${played.url}ways.html`, { waitUntil: "commit" });
await page.getByText("This browser cannot keep a game off the network").waitFor();
assert.equal(await page.evaluate(() => typeof window.ways), "undefined");

await browser.close();
await Promise.all([played.stop(), dashboard.stop()]);
