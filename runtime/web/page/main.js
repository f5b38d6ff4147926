// The page's start, and which page each address means.
import { el, fill, icon } from "./dom.js";
import { messageOf, notices } from "./notices.js";
import { sendEpisodes } from "./outbox.js";
import { playtestPage } from "./playtest_page.js";
import { runPage } from "./run_page.js";
import { runsPage } from "./runs_page.js";
import { isLive, load } from "./source.js";
import { themeButton } from "./theme.js";
import { empty } from "./widgets.js";

const main = el("main", { tabindex: -1 });
let visit = new AbortController();

/**
 * @param {string[]} address
 * @param {AbortSignal} left
 */
async function pageAt([section, id, ...rest], left) {
  if (section === "run") return runPage(id, rest, left);
  /** @type {import("./types.js").Shelf & {playtest?: Parameters<typeof playtestPage>[0]}} */
  const shelf = await load("runs");
  if (shelf.playtest) return playtestPage(shelf.playtest);
  if (shelf.is_one_run) return runPage(shelf.runs[0].id, [], left);
  document.title = "Runs · rgc";
  document.body.style.removeProperty("--shape");
  return runsPage(shelf, left);
}

/** @param {Event} [event] */
async function route(event) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const content = await pageAt(location.hash.split("/").slice(1), signal).catch((error) => empty(messageOf(error)));
  if (signal.aborted) return;
  const wasOnTab = document.activeElement?.closest(".tabs");
  fill(main, content);
  if (!event) return;
  scrollTo(0, 0);
  /** @type {HTMLElement} */ ((wasOnTab && main.querySelector(".tabs [aria-current]")) || main).focus({
    preventScroll: true,
  });
}

/** @param {KeyboardEvent} event */
function turnPage({ key, target, ctrlKey, metaKey }) {
  const side = { "[": "left", "]": "right" }[key];
  if (side && !ctrlKey && !metaKey && !(/** @type {Element} */ (target).closest("input, textarea, select")))
    /** @type {HTMLElement | null} */ (main.querySelector(`.to-${side}`))?.click();
}

const brand = el(
  "a",
  { class: "brand", href: "#/" },
  el("span", "logo", icon("play")),
  "rgc",
  el("span", "muted", isLive ? "all runs" : "report"),
);
document.body.prepend(el("header", "top", brand, themeButton()), main, notices);
addEventListener("hashchange", route);
addEventListener("keydown", turnPage);
route();
if (isLive) sendEpisodes();
