// Messages that float over the page.
import { el, fill } from "./dom.js";
import { capital } from "./format.js";

export const notices = el("div", { class: "notices", role: "status" });
const connection = el("p", "notice");

/** @param {unknown} error */
export function messageOf(error) {
  return capital(error instanceof Error ? error.message : String(error));
}

/** @param {string} text */
export function notify(text, tone = "") {
  const notice = notices.appendChild(el("p", `notice ${tone}`, text));
  setTimeout(() => notice.remove(), tone === "bad" ? 10_000 : 5000);
}

/** @param {string} trouble Empty if there is none. */
export function showConnection(trouble) {
  if (!trouble) connection.remove();
  else if (!connection.isConnected || connection.textContent !== trouble) notices.append(fill(connection, trouble));
}
