// Answering the `inbox` call that a run waits for.
import { actionForm } from "./actions.js";
import { el, fill } from "./dom.js";
import { dropDraft, keepDraft, readDraft } from "./drafts.js";
import { filePreviews } from "./file_preview.js";
import { capital, words } from "./format.js";
import { notify } from "./notices.js";
import { schemaField } from "./schema_form.js";
import { load, send } from "./source.js";
import { panel } from "./widgets.js";

/** @param {string} run */
export async function answerPage(run) {
  /** @type {{key: string, role: string, task: string, prompt: string, schema: import("./schema_form.js").Schema, inputs: string[], workspace: string | null}} */
  const call = await load(`runs/${run}/call`);
  const draft = `answer ${run} ${call.key}`;
  const answer = schemaField(call.schema, "Answer", readDraft(draft));
  const objection = el("p", { class: "bad", role: "alert" });
  const form = actionForm("stack", [answer.node, objection], "Hand in", async () => {
    const result = await send(`runs/${run}/call`, { key: call.key, answer: answer.read() });
    if (result.state === "objected") return fill(objection, `Not accepted: ${result.objection}`);
    dropDraft(draft);
    notify(result.state === "accepted" ? "Accepted." : "Kept for when the run is resumed.");
    location.hash = `#/run/${run}`;
  });
  // A click adds an entry to a list, or removes one.
  for (const type of ["input", "click"]) answer.node.addEventListener(type, () => keepDraft(draft, answer.read()));
  const inputs = filePreviews(
    call.inputs.map((name) => name.slice("inputs/".length)),
    (name) => `runs/${run}/call/inputs/${name}`,
  );
  const workspace =
    call.workspace &&
    el("p", "banner", el("span", "", "Edit the files in ", el("code", "", call.workspace), " first."));
  return [
    el("h2", "section", `You are the ${capital(call.role)}: ${words(call.task)}`),
    el(
      "div",
      "pair",
      el("div", "stack", panel("The task", el("pre", { tabindex: 0 }, call.prompt)), panel("Inputs", inputs)),
      panel("Your answer", workspace, form),
    ),
  ];
}
