import { el, fill } from "./dom.js";
import { capital, duration, figure, outcomeWords, personasIn } from "./format.js";
import { messageOf } from "./notices.js";
import { Projector } from "./projector.js";
import { filmedReels, storedReel, trajectoryReel } from "./reels.js";
import { episodesOf, sideTitle } from "./sides.js";
import { isLive, load, loadText } from "./source.js";
import { empty } from "./widgets.js";

/** @import {Live} from "./live.js" */
/** @import {Episode, Run, Side} from "./types.js" */

/**
 * @param {string} label
 * @param {Node} control
 */
function labelled(label, control) {
  return el("label", "field", el("span", "", label), control);
}

/**
 * The three episodes whose stills are stored, which is all that a file can show.
 * @param {string} run
 * @param {Side} side
 */
export function storedEpisodes(run, side) {
  const projector = new Projector();
  const choice = el(
    "select",
    "",
    ["typical", "best", "worst"].map((which) => el("option", { value: which }, capital(which))),
  );
  const show = () => {
    projector.clear("Loading…");
    storedReel(run, side, choice.value).then(
      (reel) => projector.show(reel),
      (error) => projector.clear(messageOf(error)),
    );
  };
  choice.addEventListener("change", show);
  show();
  return [el("div", "row", labelled("Episode", choice)), projector.node];
}

/**
 * What can be watched of one player, by how it ended. An "idle" one touches nothing.
 * @param {Episode[]} episodes
 * @param {Side} side
 * @param {string} who
 */
function choicesFor(episodes, side, who) {
  if (who === "idle")
    return side.report.findings
      .filter(({ kind }) => kind === "wins_idle")
      .map(({ seed }) => ({ seed, ending: "won", facts: [] }));
  return episodes
    .filter((each) => each.persona === who)
    .sort((one, other) => one.game_seconds - other.game_seconds)
    .map(({ seed, outcome, fault, game_seconds: seconds, numbers }) => ({
      seed,
      ending: outcomeWords(fault ?? outcome),
      facts: [duration(seconds), ...("score" in numbers ? [`score ${figure(numbers.score)}`] : [])],
    }));
}

/**
 * Any episode that the run played, which the server plays again to film it.
 * @param {string} run
 * @param {Side} side
 * @param {string[]} asked A persona and a seed, or nothing.
 * @param {AbortSignal} left
 */
async function filmedEpisodes(run, side, [askedPersona, askedSeed], left) {
  const episodes = await episodesOf(run, side);
  if (left.aborted) return [];
  const personas = personasIn(side.report.personas);
  const players = [...personas, ...(choicesFor(episodes, side, "idle").length > 0 ? ["idle"] : [])];
  const projector = new Projector();
  const persona = el(
    "select",
    "",
    players.map((who) => el("option", { value: who }, capital(who))),
  );
  persona.value = askedPersona ?? personas.at(-1);
  const seed = el("select");
  let leave = new AbortController();
  const film = async () => {
    leave.abort();
    const signal = AbortSignal.any([left, (leave = new AbortController()).signal]);
    history.replaceState(null, "", `#/run/${run}/watch/${side.pinned}/${persona.value}/${seed.value}`);
    projector.clear("Playing the episode again…");
    let hasBegun = matchMedia("(prefers-reduced-motion)").matches;
    try {
      for await (const reel of filmedReels(
        run,
        { side: side.pinned, persona: persona.value, seed: Number(seed.value) },
        signal,
      )) {
        projector.show(reel);
        if (!hasBegun) projector.play((hasBegun = true));
      }
    } catch (error) {
      if (!signal.aborted) projector.clear(messageOf(error));
    }
  };
  /** @returns {string} The seed of the episode of median length. */
  const listEpisodes = () => {
    const own = choicesFor(episodes, side, persona.value);
    /** @param {(typeof own)[0]} each */
    const option = (each) =>
      el("option", { value: each.seed }, [each.ending, ...each.facts, `seed ${each.seed}`].join(" · "));
    fill(
      seed,
      [...Map.groupBy(own, ({ ending }) => ending)].map(([ending, group]) =>
        el("optgroup", { label: `${capital(ending)} (${group.length})` }, group.map(option)),
      ),
    );
    return String(own[own.length >> 1]?.seed);
  };
  persona.addEventListener("change", () => {
    const [same, median] = [seed.value, listEpisodes()];
    seed.value = same;
    seed.value ||= median;
    film();
  });
  seed.addEventListener("change", film);
  const median = listEpisodes();
  seed.value = askedSeed ?? median;
  if (seed.value) film();
  else
    projector.clear(`The run did not play ${askedSeed ? `seed ${askedSeed}` : "any"} of this version as ${askedPersona}.`);
  return [el("div", "row", labelled("Persona", persona), labelled("Episode", seed)), projector.node];
}

/**
 * It starts again when its name comes to mean another version.
 * @param {Live<Run>} live
 * @param {string[]} address
 * @param {AbortSignal} left
 */
export function watchPage(live, [name = "best", ...episode], left) {
  const [round, role] = name.split("-");
  /** @param {Run} run */
  const endOf = (run) => (name === "best" || name === "first" ? run[name] : null);
  /** @param {Run} run */
  const key = (run) => (role ? run.rounds.find((line) => String(line.round) === round)?.evidence : endOf(run)?.version);
  /** @type {AbortController | undefined} */
  let drawing;
  return live.region(key, async (run) => {
    const asked = drawing ? [] : episode;
    drawing?.abort();
    const signal = AbortSignal.any([left, (drawing = new AbortController()).signal]);
    /** @type {Side | null} */
    const side = role ? (await load(`runs/${run.id}/rounds/${round}`))[role] : endOf(run);
    if (!side?.episodes) return empty("The run has not played that version.");
    return [
      el("h2", "section", `Watching ${sideTitle(run, name)}`),
      ...(isLive ? await filmedEpisodes(run.id, side, asked, signal) : storedEpisodes(run.id, side)),
    ];
  });
}

/**
 * A person's play. It ran on the real clock, so it cannot be played again for pictures.
 * @param {string} run
 * @param {string} blob
 */
export async function recordedEpisode(run, blob) {
  const trajectory = await loadText(`runs/${run}/blobs/${blob}`);
  const projector = new Projector();
  projector.show({
    ...trajectoryReel(trajectory),
    remark: "Played by a person, in real time. Their screen is not recorded.",
  });
  const download = el(
    "a",
    {
      class: "button small",
      download: `human-${blob.slice(0, 12)}.jsonl`,
      href: URL.createObjectURL(new Blob([trajectory])),
    },
    "Download the trajectory",
  );
  return [el("div", "row spread", el("h2", "section", "A person's play"), download), projector.node];
}
