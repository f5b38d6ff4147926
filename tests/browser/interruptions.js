// On a small laptop, nothing that a person does is lost or goes stale when pages and servers come and go.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { eventsOf, openBrowser, rgc, serving, takeSteps } from "./visit.js";

writeFileSync("script.json", "[{}, {}, {}]");
writeFileSync("game/rgc.toml", readFileSync("game/rgc.toml", "utf8").replace("[160, 90]", "[960, 540]"));
const agent = `command:${new URL("../fixtures/scripted-agent.js", import.meta.url).pathname}`;
const settings = ["review.approval=true", "play.episodes=2", "play.max_episodes=2"].flatMap((each) => ["--set", each]);
let server = await serving("run", "game", "--dir", "run", "--serve", "--rounds", "2", "--agent", agent, ...settings);
const { browser, page, errors } = await openBrowser({ viewport: { width: 1366, height: 650 } });
const see = (text, where = page) => where.getByText(text).first().waitFor();
const click = (name, role = "button", where = page) => where.getByRole(role, { name, exact: true }).first().click();
const note = page.getByLabel("A note for the Designer");
const plays = () => eventsOf("run", "person_played");

/** Begins an episode and leaves it unfinished, after more than the second that makes it count. */
async function playALittle() {
  await page.locator(".stage.has-keys").waitFor();
  const frame = await (await page.$("iframe")).contentFrame();
  await frame.waitForFunction(() => window.GameAgentBridge?.ready);
  await page.keyboard.press("ArrowDown");
  await stepsPass(20);
}

/** The game reports a step every tenth of a second. */
function stepsPass(count) {
  return page.evaluate(
    (left) =>
      new Promise((resolve) => {
        addEventListener("message", () => --left === 0 && resolve());
      }),
    count,
  );
}

async function theWholeGameIsInViewAndKeysDoNotScroll() {
  await page.goto(server.url);
  await see("Round 1 waits for your approval");
  await click("Play", "link");
  for (const viewport of [
    { width: 700, height: 650 },
    { width: 1366, height: 650 },
  ]) {
    await page.setViewportSize(viewport);
    await playALittle();
    assert.equal(await page.evaluate(() => scrollY), 0);
  }
  const { y, height } = await page.locator("iframe").boundingBox();
  assert.ok(y >= 0 && y + height <= 650 && height > 380, `the game is ${height} high at ${y}`);
}

async function aReloadKeepsTheEpisodeAndTheNote() {
  await note.fill("half a thought");
  await page.reload();
  await see(/Recorded \d+ s of your play/);
  assert.equal(plays().length, 1);
  assert.equal(await note.inputValue(), "half a thought");
}

async function typingIsNotPlay() {
  const start = Date.now();
  await playALittle();
  await note.click();
  const attended = (Date.now() - start) / 1000;
  while (Date.now() - start < 2000 * attended + 2000) await stepsPass(10);
  await click("Finish and send");
  await see("Recorded play");
  assert.ok(plays()[1].game_seconds < attended + 1, `${plays()[1].game_seconds} s were recorded of ${attended}`);
}

async function openPagesFollowTheBest() {
  const watching = await page.context().newPage();
  await watching.goto(page.url().replace("people", "watch"));
  await see("Watching the best version, of round 0", watching);
  await click("Before/after", "link");
  await see("Before: round 0");
  await click("Approve");
  await see("Round 1 is approved");
  await see("After: round 1");
  await see("Watching the best version, of round 1", watching);
  await watching.close();
}

async function stopGivesNoErrorAndSaysHowToCarryOn() {
  await see("Round 2 waits for your approval");
  await click("Overview", "link");
  await click("Stop");
  await see(/To carry on: rgc resume/);
  assert.equal(await server.ended, 0);
  await see("server has ended");
  await page.getByRole("link", { name: /Round 2 unfinished/ }).waitFor();
  assert.equal(await page.locator(".notice.bad").count(), 0);
}

async function theLastPageShowsTheEnd() {
  server = await serving("resume", "run", "--serve");
  await page.goto(server.url);
  await click("Approve");
  assert.equal(await server.ended, 0);
  await see("server has ended");
  assert.equal(await page.locator(".title .badge").textContent(), "done");
  await see("Play the best version, of round 2");
}

async function restartServer() {
  await server.stop();
  await see("server has ended");
  server = await serving("serve", "run");
  await see("has been restarted");
  const other = await page.context().newPage();
  await other.goto(server.url);
  await other.close();
  await page.getByText("has been restarted").waitFor({ state: "detached" });
}

async function aRestartLosesNothing() {
  server = await serving("serve", "run");
  await page.goto(server.url);
  await click("Play", "link");
  await playALittle();
  await note.fill("kept through a restart");
  await restartServer();
  await click("Finish and send");
  await see("Recorded play");
  assert.equal(plays().length, 3);
  assert.equal(rgc("status", "run").stated_preferences.at(-1), "kept through a restart");
}

async function playForAVoteWaitsUntilItIsCast() {
  await click("Vote blind", "link");
  await playALittle();
  await click("Play B");
  await playALittle();
  await page.getByRole("radiogroup", { name: "Your choice" }).getByLabel("B", { exact: true }).check();
  await page.reload();
  await note.waitFor();
  await restartServer();
  assert.equal(plays().length, 3);
  await click("Cast the vote");
  await see("Your vote is in");
  const [{ candidate, incumbent }] = eventsOf("run", "person_voted");
  const versions = plays().map(({ version }) => version);
  assert.deepEqual(versions.slice(3).sort(), [candidate, incumbent].sort());
}

async function aKilledServerLeavesNoClaimThatTheRunIsAtWork() {
  await server.stop();
  server = await serving("resume", "run", "--serve", "--rounds", "3");
  await page.goto(server.url);
  await see("Round 3 waits for your approval");
  await server.stop("SIGKILL");
  await see("out of date");
  assert.equal(await page.getByRole("button", { name: "Stop" }).count(), 0);
}

await takeSteps(errors, [
  theWholeGameIsInViewAndKeysDoNotScroll,
  aReloadKeepsTheEpisodeAndTheNote,
  typingIsNotPlay,
  openPagesFollowTheBest,
  stopGivesNoErrorAndSaysHowToCarryOn,
  theLastPageShowsTheEnd,
  aRestartLosesNothing,
  playForAVoteWaitsUntilItIsCast,
  aKilledServerLeavesNoClaimThatTheRunIsAtWork,
]);
await browser.close();
