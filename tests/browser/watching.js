// Watch shows the episode that was asked for, as it was. This game is won by doing nothing, and its
// policy walks into a lock.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { openBrowser, serving, takeSteps } from "./visit.js";

writeFileSync(
  "game/game.js",
  `const screen = document.querySelector("canvas").getContext("2d");
  let state, isTouched;
  const reset = () => ([state, isTouched] = [{ outcome: "playing", progress: 0, position: [0, 0] }, false]);
  addEventListener("keydown", () => (isTouched = true));
  function frame() {
    if (state.position[0] < (isTouched ? 30 : 90)) state.progress = ++state.position[0] / 90;
    if (state.progress === 1) state.outcome = "won";
    screen.clearRect(0, 0, 160, 90);
    screen.fillRect(state.position[0], 20, 20, 50);
    requestAnimationFrame(frame);
  }
  reset();
  requestAnimationFrame(frame);
  window.GameAgentBridge?.register({ reset, observe: () => state });`,
);
spawnSync(process.env.RGC, "run game --dir run --rounds 0 --agent inbox --set play.episodes=2".split(" "));
const dashboard = await serving("serve", "run");
const { browser, page, errors } = await openBrowser({ reducedMotion: "reduce" });
const picture = page.getByAltText("The game at this moment");
const ending = page.locator(".projector .row .badge").first();
const scrubber = page.getByLabel("Time in the episode");

async function watchFinding(kind) {
  await page.goto(dashboard.url);
  const finding = page.locator(".finding", { hasText: kind });
  await finding.locator("summary").click();
  await finding.getByRole("link", { name: "Watch" }).click();
  await picture.waitFor();
}

async function anIdleWinIsPlayedByNobody() {
  await watchFinding("wins idle");
  assert.equal(await ending.textContent(), "won");
  assert.equal(await page.locator(".held kbd").count(), 0);
}

async function aSoftLockIsCalledOne() {
  await watchFinding("soft lock");
  assert.equal(await ending.textContent(), "soft lock");
}

async function aMomentThatIsNotFilmedHasNoPicture() {
  const progress = /api\/films\/\w+$/;
  await page.route(progress, async (route) => {
    const film = await (await route.fetch()).json();
    await route.fulfill({ json: { ...film, frames: film.frames.slice(0, 2), done: false } });
  });
  await page.reload();
  await picture.waitFor();
  await scrubber.press("End");
  await page.getByText("This moment has not been filmed yet").waitFor();
  assert.equal(await picture.count(), 0);
  await page.unrouteAll({ behavior: "wait" });
  await picture.waitFor();
}

async function anUnknownSeedIsNotReplaced() {
  await page.goto(page.url().replace(/\d+$/, "7"));
  await page.getByText("The run did not play seed 7 of this version as expert.").waitFor();
  assert.match(page.url(), /\/7$/);
}

await takeSteps(errors, [
  anIdleWinIsPlayedByNobody,
  aSoftLockIsCalledOne,
  aMomentThatIsNotFilmedHasNoPicture,
  anUnknownSeedIsNotReplaced,
]);
await browser.close();
await dashboard.stop();
