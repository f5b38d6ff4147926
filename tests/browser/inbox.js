// On a phone, a person finds the run that waits for them, answers its call, and stops it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { openBrowser, rgc, serving } from "./visit.js";

mkdirSync("runs");
// Any address but the usual one gives each game a port of its own, as for another device.
const dashboard = await serving("serve", "--host", "127.0.0.2");
const { browser, page, errors } = await openBrowser({ viewport: { width: 360, height: 740 } });
const click = (name, role = "button") => page.getByRole(role, { name }).first().click();
const fitsTheScreen = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
await page.goto(dashboard.url);
await page.getByText("There are no runs here yet").waitFor();

const run = spawn(
  process.env.RGC,
  [
    "run",
    "game",
    "--dir",
    "runs/group/<i>one",
    "--brief",
    "a corridor",
    "--agent",
    "inbox",
    "--set",
    "play.episodes=2",
    "--set",
    "play.max_episodes=2",
  ],
  { stdio: "ignore" },
);
process.on("exit", () => run.kill());
const ended = once(run, "close");
await click(/group\/<i>one.*The Reviewer waits for your answer/, "link");
await click("Answer", "link");
await page.getByLabel("Genre").fill("walking");
await click("Add to criteria");
await page.keyboard.type("half written");
await page.goBack();
await click("Answer", "link");
assert.equal(await page.getByLabel("Genre").inputValue(), "walking");
assert.equal(await page.locator(".entry textarea").first().inputValue(), "half written");
await click("Remove from Criteria");
await page.getByLabel("Intended player").fill("anyone");
await fitsTheScreen();
await click("Hand in");
await page.getByText("The Designer waits for your answer").waitFor();
await fitsTheScreen();

await click(/^Play$/, "link");
const frame = await (await page.waitForSelector("iframe")).contentFrame();
await frame.waitForFunction(() => window.GameAgentBridge?.ready);
assert.notEqual(new URL(frame.url()).origin, new URL(page.url()).origin);
await fitsTheScreen();

await click("Stop");
assert.deepEqual(await ended, [0, null]);
const { state, spent_by_role: spent } = rgc("status", "runs/group/<i>one");
assert.deepEqual([state, spent.reviewer.calls, errors], ["stopped", 1, []]);
await browser.close();
assert.equal(await dashboard.stop(), 0);
