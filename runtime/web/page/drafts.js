// What a person has begun and not sent. The browser keeps it, so it outlasts the page and the server.

const PREFIX = "draft ";
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

/** @type {Map<string, string>} What the browser had no room for. */
const overflow = new Map();

/**
 * @param {string} name
 * @returns {any} Undefined if there is none.
 */
export function readDraft(name) {
  const { time, value } = JSON.parse(overflow.get(PREFIX + name) ?? localStorage.getItem(PREFIX + name) ?? "{}");
  if (Date.now() - time < KEPT_FOR_MS) return value;
  dropDraft(name);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function keepDraft(name, value) {
  const text = JSON.stringify({ time: Date.now(), value });
  dropDraft(name);
  try {
    localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    overflow.set(PREFIX + name, text);
    return false;
  }
}

/** @param {string} name */
export function dropDraft(name) {
  overflow.delete(PREFIX + name);
  localStorage.removeItem(PREFIX + name);
}

/** @param {string} start Of their names. */
export function draftNames(start) {
  const keys = [...Object.keys(localStorage), ...overflow.keys()].filter((key) => key.startsWith(PREFIX + start));
  return keys.map((key) => key.slice(PREFIX.length)).sort();
}

/**
 * Fills a form's named fields as they were left, and keeps each change.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function keepForm(form, name) {
  for (const [field, value] of readDraft(name) ?? []) {
    const control = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(field));
    if (control) control.value = value;
  }
  form.addEventListener("input", () => keepDraft(name, [...new FormData(form)]));
}
