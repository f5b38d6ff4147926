import { el, fill } from "./dom.js";
import { capital, duration, figure, personasIn, words } from "./format.js";
import { messageOf } from "./notices.js";
import { Projector } from "./projector.js";
import { filmedReels, storedReel, trajectoryReel } from "./reels.js";
import { episodesOf, sideTitle } from "./sides.js";
import { isLive, load, loadText } from "./source.js";
import { empty } from "./widgets.js";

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
 * Any episode that the run played, which the server plays again to film it.
 * @param {string} run
 * @param {Side} side
 * @param {string[]} asked A persona and a seed, or nothing.
 * @param {AbortSignal} left
 */
async function filmedEpisodes(run, side, [askedPersona, askedSeed], left) {
  const episodes = await episodesOf(run, side);
  const personas = personasIn(side.report.personas);
  const projector = new Projector();
  const persona = el(
    "select",
    "",
    personas.map((who) =>
      el("option", { value: who, selected: who === (askedPersona ?? personas.at(-1)) }, capital(who)),
    ),
  );
  const seed = el("select");
  let leave = new AbortController();
  const film = async () => {
    leave.abort();
    const signal = AbortSignal.any([left, (leave = new AbortController()).signal]);
    history.replaceState(null, "", `#/run/${run}/watch/${side.name}/${persona.value}/${seed.value}`);
    projector.clear("Playing the episode again…");
    let hasBegun = matchMedia("(prefers-reduced-motion)").matches;
    try {
      for await (const reel of filmedReels(
        run,
        { side: side.name, persona: persona.value, seed: Number(seed.value) },
        signal,
      )) {
        projector.show(reel);
        if (!hasBegun) projector.play((hasBegun = true));
      }
    } catch (error) {
      if (!signal.aborted) projector.clear(messageOf(error));
    }
  };
  /** @param {string | undefined} wanted A seed; else the episode of median length. */
  const listEpisodes = (wanted) => {
    const own = episodes
      .filter((each) => each.persona === persona.value)
      .sort((one, other) => one.game_seconds - other.game_seconds);
    /** @param {Episode} each */
    const option = (each) =>
      el(
        "option",
        { value: each.seed },
        [
          words(each.outcome),
          duration(each.game_seconds),
          ...("score" in each.numbers ? [`score ${figure(each.numbers.score)}`] : []),
          `seed ${each.seed}`,
        ].join(" · "),
      );
    fill(
      seed,
      [...Map.groupBy(own, ({ outcome }) => outcome)].map(([outcome, group]) =>
        el("optgroup", { label: `${capital(words(outcome))} (${group.length})` }, group.map(option)),
      ),
    );
    seed.value = own.some((each) => String(each.seed) === wanted) ? String(wanted) : String(own[own.length >> 1]?.seed);
    film();
  };
  persona.addEventListener("change", () => listEpisodes(seed.value));
  seed.addEventListener("change", film);
  listEpisodes(askedSeed);
  return [el("div", "row", labelled("Persona", persona), labelled("Episode", seed)), projector.node];
}

/**
 * @param {Run} run
 * @param {string[]} address
 * @param {AbortSignal} left
 */
export async function watchPage(run, [name = "best", ...episode], left) {
  const [round, role] = name.split("-");
  /** @type {Side | null} */
  const side = role ? (await load(`runs/${run.id}/rounds/${round}`))[role] : name === "first" ? run.first : run.best;
  if (!side) return empty("The run has not played that version.");
  return [
    el("h2", "section", `Watching ${sideTitle(run, name)}`),
    ...(isLive ? await filmedEpisodes(run.id, side, episode, left) : storedEpisodes(run.id, side)),
  ];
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
