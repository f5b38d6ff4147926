// The pages and the report of ./run say what `rgc status` does. In that run a better policy came
// with round 2, a person went back from round 3 to round 2, and it was stopped in round 4.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { openBrowser, rgc, serving } from "./visit.js";

const status = execFileSync(process.env.RGC, ["status", "run"], { encoding: "utf8" });
const [, winsBefore, winsAfter] = status.match(/expert +(\d+%) \(.*?\) +(\d+%)/);
const caveat = status.match(/The policy has changed too.*/)[0];
const pick = status.match(/A person picked.*/)[0];
assert.deepEqual([winsBefore, winsAfter], ["0%", "12%"]);

rgc("report", "run", "--out", "report.html");
const dashboard = await serving("serve", "run");
const { browser, page, errors } = await openBrowser();
const see = (text) => page.getByText(text).first().waitFor();
const go = (name) => page.getByRole("link", { name }).first().click();
const tile = (name) => page.locator(".stat", { hasText: name }).locator("dd").textContent();

for (const address of [dashboard.url, `file://${resolve("report.html")}`]) {
  await page.goto(address);
  await see(caveat);
  await see("the simulated crash");
  await see(/To carry on: rgc resume \S*run$/);
  assert.equal(await tile("Expert wins"), winsAfter);
  assert.equal(await tile("Promoted"), "2 and 1 undone");
  assert.deepEqual((await page.locator(".stop-title").allTextContents()).slice(1), [
    "Round 1 promoted",
    "Round 2 best",
    "Round 3 undone",
    "Round 4 unfinished",
  ]);
  await go(/^Round 4/);
  await see("Unfinished: a test asked");
  await go("Before/after");
  await see(caveat);
  await see("the simulated crash");
  assert.deepEqual(await page.locator(".win b").allTextContents(), [winsBefore, winsAfter]);
  await go("People");
  await see(pick);
}
assert.deepEqual(errors, []);
await browser.close();
await dashboard.stop();
