// What the browser tests and the dashboard's benchmark share.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { chromium, firefox } from "playwright-core";

const PATIENCE_MS = 180_000;
// Each server adds one, which ends it.
process.setMaxListeners(0);

/** Runs a command of the program that $RGC names to its end, and gives its JSON. */
export function rgc(...words) {
  return JSON.parse(execFileSync(process.env.RGC, [...words, "--json"], { encoding: "utf8", maxBuffer: 1 << 28 }));
}

export function eventsOf(run, type) {
  return execFileSync(process.env.RGC, ["log", run, "--json"], { encoding: "utf8", maxBuffer: 1 << 28 })
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((event) => event.type === type);
}

/** Starts a command that serves the dashboard or a game. `ended` gives its exit status. */
export async function serving(...words) {
  const program = spawn(process.env.RGC, words, { stdio: ["ignore", "pipe", "pipe"] });
  process.on("exit", () => program.kill());
  const ended = new Promise((resolve) => program.on("close", resolve));
  let output = "";
  const url = await new Promise((resolve, reject) => {
    const read = (text) => {
      const address = (output += text).match(/(http:\S+)\s/);
      if (address) resolve(address[1]);
    };
    for (const stream of [program.stdout, program.stderr]) stream.on("data", read);
    ended.then(() => reject(new Error(`rgc ended without serving:\n${output}`)));
  });
  return { url, ended, stop: (signal) => program.kill(signal) && ended };
}

/** Of the first that is installed. */
function pathOf(...programs) {
  const script = programs.map((program) => `command -v ${program}`).join(" || ");
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim();
}

function launchChromium(...more) {
  const args = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost, EXCLUDE *.localhost",
    ...more,
  ];
  return chromium.launch({ executablePath: pathOf("chromium-headless-shell", "chromium"), args });
}

const BROWSERS = {
  chromium: launchChromium,
  "chromium-without-allowlist": () => launchChromium("--disable-features=ConnectionAllowlists"),
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: pathOf("firefox-esr"),
      // Without the first, WebRTC would not call a test's listener in any case.
      firefoxUserPrefs: { "media.peerconnection.ice.loopback": true, "network.dns.forceResolve": "127.0.0.1" },
    }),
};

/** A page in a browser that reaches nothing but this machine. `errors` gathers what the page throws. */
export async function openBrowser(options = {}, name = "chromium") {
  const browser = await BROWSERS[name]();
  const page = await (await browser.newContext(options)).newPage();
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("dialog", (dialog) => dialog.accept());
  return { browser, page, errors };
}

/** Takes each step in turn, and fails at the first after which the page has thrown something. */
export async function takeSteps(errors, steps) {
  for (const step of steps) {
    console.log(step.name);
    await step();
    assert.deepEqual(errors, []);
  }
}
