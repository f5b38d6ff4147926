// What a person can tell a run.
import { actionButton, actionForm } from "./actions.js";
import { el, icon } from "./dom.js";
import { capital } from "./format.js";
import { notify } from "./notices.js";
import { isLive, send } from "./source.js";
import { linkButton } from "./widgets.js";

/** @import {Live} from "./live.js" */
/** @import {Run} from "./types.js" */

/**
 * @param {Live<Run>} live
 * @param {string} action
 * @param {object} body
 * @param {string} [done] Without it, the server says what came of it.
 */
async function steer(live, action, body, done) {
  try {
    const answer = await send(`runs/${live.value.id}/${action}`, body);
    notify(done ?? answer.message);
  } finally {
    // A refusal often means that the page was behind. Its polling reports a server that has gone.
    await live.refresh().catch(() => {});
  }
}

/** @param {Run} run */
export function noteTaken({ tuner_designs: isTuner }) {
  return isTuner
    ? "Recorded, but the tuner follows only its targets. A model would see it."
    : "Recorded. The next Designer will see it.";
}

/** @param {Live<Run>} live */
export function sayForm(live) {
  const text = el("input", {
    name: "text",
    required: true,
    maxlength: 2000,
    autocomplete: "off",
    placeholder: "Tell the Designer what you want…",
    "aria-label": "What you want",
  });
  /** @param {HTMLFormElement} form */
  const say = async (form) => {
    await steer(live, "say", { text: text.value }, noteTaken(live.value));
    form.reset();
  };
  return actionForm("say", text, "Say", say, `say ${live.value.id}`);
}

/** @param {Live<Run>} live */
export function stopButton(live) {
  return actionButton(
    [icon("stop"), "Stop"],
    () => confirm("Stop this run? 'rgc resume' carries it on.") && steer(live, "stop", {}, "Stopped."),
    "quiet",
  );
}

/**
 * @param {Live<Run>} live
 * @param {number} round
 */
export function pickButton(live, round) {
  const pick = () => {
    const open = live.value.rounds.find(({ fate }) => fate === "open" || fate === "unfinished");
    const question = `Make the version of round ${round} the best?${open ? ` Round ${open.round} started from another, and will be abandoned.` : ""}`;
    return confirm(question) && steer(live, "overrule", { round });
  };
  return actionButton([icon("star"), "Make this the best"], pick);
}

/**
 * What the run is waiting for a person to do, if anything.
 * @param {Live<Run>} live
 */
export function questionBanner(live) {
  return live.region(
    ({ approval, call }) => [approval, call],
    ({ id, approval, call }) => {
      if (!isLive) return null;
      if (call)
        return el(
          "div",
          "banner",
          el("p", "", el("b", "", `The ${capital(call.role)} waits for your answer.`), ` Its task: ${call.task}.`),
          linkButton(`#/run/${id}/answer`, null, "Answer", "primary"),
        );
      if (!approval) return null;
      const { round } = approval;
      const actions = [
        linkButton(`#/run/${id}/round/${round}`, "eye", "Look"),
        actionButton([icon("cross"), "Refuse"], () => steer(live, "refuse", approval)),
        actionButton([icon("check"), "Approve"], () => steer(live, "approve", approval), "primary"),
      ];
      return el(
        "div",
        "banner",
        el("p", "", el("b", "", `Round ${round} waits for your approval.`), " The review preferred its version."),
        el("div", "row", actions),
      );
    },
  );
}
