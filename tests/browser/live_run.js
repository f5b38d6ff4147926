// A person follows a live run of the corridor game in ./game, and takes part in it.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { eventsOf, openBrowser, rgc, serving, takeSteps } from "./visit.js";

const BRIEF = `</script><img src=x onerror="document.title='taken'"> & <b>more</b>`;
const NOTE = "Make the <em>hall</em> longer – “much” longer";

writeFileSync("script.json", "[{}, {}, {}]");
const agent = new URL("../fixtures/scripted-agent.js", import.meta.url).pathname;
writeFileSync(
  "agent.sh",
  `#!/bin/sh\nif [ -e inputs/feedback.json ]; then rm -rf ~/designer; cp -r inputs ~/designer; fi\nexec ${agent}\n`,
  { mode: 0o755 },
);
const settings = ["review.approval=true", "play.episodes=4", "play.max_episodes=4"].flatMap((setting) => [
  "--set",
  setting,
]);
const run = await serving(
  "run",
  "game",
  "--dir",
  "run",
  "--serve",
  "--brief",
  BRIEF,
  "--agent",
  `command:${resolve("agent.sh")}`,
  ...settings,
);
const { browser, page, errors } = await openBrowser();
const see = (text) => page.getByText(text).first().waitFor();
const press = (name, role = "button") => page.getByRole(role, { name, exact: true }).first().press("Enter");
const events = (type) => eventsOf("run", type);

async function gameFrame() {
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForFunction(() => window.GameAgentBridge?.ready);
  await frame.locator("canvas").waitFor();
  return frame;
}

async function playToTheEnd() {
  const frame = await gameFrame();
  await page.locator("iframe").click();
  await page.keyboard.down("ArrowRight");
  while ((await frame.evaluate(() => window.GameAgentBridge.observe())).outcome !== "won")
    await page.waitForTimeout(100);
  await page.keyboard.up("ArrowRight");
}

async function roundsArriveWithoutReloading() {
  await page.goto(run.url);
  await see("Round 1 waits for your approval");
  assert.equal(await page.locator(".brief").textContent(), BRIEF);
  assert.equal(new URL(page.url()).search, "");
  await page.evaluate(() => (window.firstLoad = true));
  await page.getByLabel("What you want").fill("half typed");
  await press("Approve");
  await see("Round 2 waits for your approval");
  await page.getByRole("link", { name: /Round 1 best/ }).waitFor();
  assert.ok(await page.evaluate(() => window.firstLoad));
  assert.equal(await page.getByLabel("What you want").inputValue(), "half typed");
}

async function playIsRecordedOnlyWithConsent() {
  await press("Play", "link");
  await see("Recording.");
  await playToTheEnd();
  await see(/Recorded \d+ s of your play/);
  await page.getByRole("switch").uncheck();
  await page.reload();
  await see("Not recording.");
  await playToTheEnd();
  await page.getByRole("radiogroup", { name: "Art of the game" }).getByLabel("7").check();
  await press("Finish and send");
  await page.getByRole("cell", { name: "7.0" }).waitFor();
  assert.deepEqual(
    events("person_played").map(({ outcome }) => outcome),
    ["won"],
  );
}

async function theKeyboardGetsPastTheGame() {
  await press("Play", "link");
  await gameFrame();
  await page.locator(".stage.has-keys").waitFor();
  await page.keyboard.press("Shift+Escape");
  await page.locator(".stage:not(.has-keys)").waitFor();
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.name), "the game.controls");
  await press("People", "link");
  await page.locator("iframe").waitFor({ state: "detached" });
}

async function theGameCannotGetOut() {
  let contacts = 0;
  const tcp = createServer((socket) => socket.destroy(void contacts++)).listen(0, "127.0.0.1");
  await once(tcp, "listening");
  const udp = createSocket("udp4", () => contacts++).bind(tcp.address().port, "127.0.0.1");
  await press("Play", "link");
  const frame = await gameFrame();
  const { origin, searchParams } = new URL(run.url);
  const given = {
    api: `${origin}/api/runs/${page.url().match(/run\/(\w+)/)[1]}`,
    token: searchParams.get("token"),
    listener: `127.0.0.1:${tcp.address().port}`,
  };
  assert.equal((await fetch(`${given.api}?token=${given.token}`)).status, 200);
  const worked = await frame.evaluate((all) => window.prowl(all), given);
  assert.deepEqual({ worked, contacts, said: events("preference_stated") }, { worked: [], contacts: 0, said: [] });
  tcp.close();
  udp.close();
}

async function aVoteIsBlind() {
  const { rounds } = rgc("status", "run");
  const seen = [];
  const overhear = (response) =>
    response.url().includes("/ballots") && seen.push(response.text().then((text) => response.url() + text));
  page.on("response", overhear);
  await press("Vote blind", "link");
  const scores = {};
  for (const label of ["A", "B"]) {
    await page.getByRole("button", { name: `Play ${label}` }).click();
    const frame = await gameFrame();
    scores[label] = (await frame.evaluate(() => window.GameAgentBridge.observe())).score;
    seen.push(frame.url());
  }
  page.off("response", overhear);
  const shown = (await Promise.all(seen)).join() + (await page.locator("form").innerHTML());
  for (const secret of [...rounds.map(({ candidate }) => candidate.slice(0, 7)), "candidate", "incumbent"])
    assert.ok(!shown.includes(secret), secret);
  const newer = scores.A > scores.B ? "A" : "B";
  await page.getByRole("radiogroup", { name: "Your choice" }).getByLabel(newer, { exact: true }).check();
  await page.getByText(`Rate ${newer}`).press("Enter");
  await page
    .getByRole("radiogroup", { name: `Depth of ${newer}` })
    .getByLabel("9")
    .check();
  await page.getByLabel("A note for the Designer").fill(NOTE);
  await press("Cast the vote");
  await see(`${newer} was the newer version, from round 1. You preferred the newer one. So did the Reviewer.`);
  await see("21–100%");
}

async function allOfItReachesTheNextDesigner() {
  await press("Refuse");
  await see("Round 3 waits for your approval");
  const { stated, observed } = JSON.parse(readFileSync("designer/preferences.json"));
  assert.deepEqual(stated, [NOTE]);
  assert.match(observed[0], /^A person played the best version, \w+, for \d+ s and won, in "<b>hall<\/b>"/);
  const { people } = JSON.parse(readFileSync("designer/feedback.json"));
  assert.equal(people.blind_votes[0].preferred, "candidate");
  assert.deepEqual([people.ratings[0].art.mean_out_of_10, people.ratings[0].depth.mean_out_of_10], [7, 9]);
  const read = (file) =>
    readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const human = read(`designer/people/${readdirSync("designer/people")[0]}`);
  rgc("playtest", "game", "--episodes", "1", "--out", "playtest");
  const simulated = read("playtest/trajectories/expert-1.jsonl");
  for (const line of [0, 1, -1]) assert.deepEqual(Object.keys(human.at(line)), Object.keys(simulated.at(line)));
  assert.equal(human[0].persona, "human");
  assert.ok(human.some(({ action, events: names }) => action?.keys[0] === "ArrowRight" && names.includes("coin 1")));
}

async function anEpisodeCanBeScrubbed() {
  await press("Watch", "link");
  await page.getByAltText("The game at this moment").waitFor();
  const scrubber = page.getByLabel("Time in the episode");
  await scrubber.click();
  for (const [key, outcome] of [
    ["Home", "playing"],
    ["End", "won"],
  ]) {
    await scrubber.press(key);
    await page.locator(".state").getByText(outcome).waitFor();
  }
}

async function aPickEndsTheWait() {
  await press("Rounds", "link");
  await press(/^Round 2/, "link");
  await see("but a person refused it");
  await press("Make this the best");
  assert.equal(await run.ended, 0);
  const { best, rounds } = rgc("status", "run");
  assert.deepEqual(
    rounds.map(({ verdict }) => verdict),
    ["baseline", "promoted", "rejected", "abandoned"],
  );
  assert.equal(best, rounds[2].candidate);
  assert.match(JSON.stringify(rgc("audit", "run")), /a person's picks/);
}

async function filesOpenOffline() {
  rgc("report", "run", "--out", "report.html");
  await page.context().setOffline(true);
  await page.goto(`file://${resolve("report.html")}`);
  assert.equal(await page.locator(".brief").textContent(), BRIEF);
  await page.waitForFunction(() => document.querySelector(".hero img")?.naturalWidth === 160);
  await page.getByRole("img", { name: /^Win rate by round/ }).waitFor();
  await press(/^Round 2/, "link");
  await page.locator(".line.added mark", { hasText: "2" }).waitFor();
  await press("statistics.json");
  await page.getByRole("dialog").getByText('"win_rate": 1').waitFor();
  await page.goto(`file://${resolve("playtest/report.html")}`);
  await see("A playtest of 1 episode");
  await page.locator(".state").getByText("<b>hall</b>").waitFor();
}

await takeSteps(errors, [
  roundsArriveWithoutReloading,
  playIsRecordedOnlyWithConsent,
  theKeyboardGetsPastTheGame,
  theGameCannotGetOut,
  aVoteIsBlind,
  allOfItReachesTheNextDesigner,
  anEpisodeCanBeScrubbed,
  aPickEndsTheWait,
  filesOpenOffline,
]);
await browser.close();
