// How fast a game plays on one core with its policy inside it, and with no rgc.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { timeRgc } from "../program.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const onOneCore = (...words) => execFileSync("bwrap", ["--dev-bind", "/", "/", "--unshare-net", "taskset", "-c", "0", ...words], { encoding: "utf8" });

function inBrowser(folder, { build, entry = "index.html", viewport = [960, 540], start = [] }) {
  if (build) execSync(build, { cwd: folder, stdio: "ignore" });
  const site = [join(folder, "dist"), folder].find((each) => existsSync(join(each, entry)));
  const game = { folder: site, entry, viewport, start, policy: join(folder, "policy.js"), probe: join(folder, "probe.js"), maxSeconds: 1200 };
  const speed = (skipsRendering) =>
    1 / JSON.parse(onOneCore(process.execPath, beside("../peers/play.js"), JSON.stringify({ peer: "bare", game, seconds: 5, skipsRendering }))).perGameSecond;
  return { drawn: speed(false), skipped: speed(true) };
}

function inGodot(folder, profile) {
  const godot = timeRgc(1, "doctor", "--engine", "godot").result.checks.find(({ name }) => name === "godot").detail.split(" at ")[1];
  execFileSync(godot, ["--headless", "--path", folder, "--import"], { stdio: "ignore" });
  const speed = () => Number(/^speed (\S+)/m.exec(onOneCore(godot, "--headless", "--fixed-fps", "60", "--path", folder, "--script", beside("bare_loop.gd"), "--", profile))[1]);
  const drawn = speed();
  for (const script of scriptsIn(folder)) writeFileSync(script, readFileSync(script, "utf8").replaceAll("func _draw(", "func _never_draw("));
  return { drawn, skipped: speed() };
}

function scriptsIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? scriptsIn(path) : path.endsWith(".gd") ? [path] : [];
  });
}

/** In times real time, with drawing calls muted and with drawing code skipped too. It changes the folder. */
export function bareSpeeds(folder, settings, profile) {
  return existsSync(`${folder}/project.godot`) ? inGodot(folder, profile) : inBrowser(folder, settings);
}
