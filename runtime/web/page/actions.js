// Buttons and forms that do something which may take time, or fail.
import { el } from "./dom.js";
import { dropDraft, keepForm } from "./drafts.js";
import { messageOf, notify } from "./notices.js";

/** @import {Content} from "./dom.js" */

/**
 * Does what a button asks, once at a time, and shows what goes wrong.
 * @param {HTMLElement} button
 * @param {() => unknown} work
 */
async function perform(button, work) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    notify(messageOf(error), "bad");
  }
  button.ariaBusy = null;
}

/**
 * @param {Content} label
 * @param {() => unknown} work
 */
export function actionButton(label, work, kind = "") {
  const button = el("button", { class: `button ${kind}`, type: "button" }, label);
  button.addEventListener("click", () => perform(button, work));
  return button;
}

/**
 * @param {string} kind
 * @param {Content} fields
 * @param {string} label
 * @param {(form: HTMLFormElement) => unknown} work
 * @param {string} [draft] The name under which its fields are kept until the work is done.
 */
export function actionForm(kind, fields, label, work, draft) {
  const button = el("button", "button primary", label);
  const form = el("form", kind, fields, button);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    perform(button, async () => {
      await work(form);
      if (draft) dropDraft(draft);
    });
  });
  if (draft) keepForm(form, draft);
  return form;
}
