const OUTCOMES = { crash: "crashed", hang: "stuck", policy_error: "policy_error" };
const LONGEST_TEXT = 4000;

/** Ends an episode early. */
export class Fault {
  /**
   * @param {keyof typeof OUTCOMES} kind
   * @param {string} message
   */
  constructor(kind, message, stack = "") {
    this.kind = kind;
    this.message = withoutOrigin(message);
    this.stack = withoutOrigin(stack.split("\n").filter(isForeignCall).join("\n"));
  }

  get outcome() {
    return OUTCOMES[this.kind];
  }
}

/** @param {string} text */
function withoutOrigin(text) {
  return text.replaceAll(`${location.origin}/`, "").slice(0, LONGEST_TEXT);
}

/** @param {string} line */
function isForeignCall(line) {
  return /^\s+at .*:\d+/.test(line) && !line.includes("/.rgc/");
}

/**
 * @param {any} thrown Anything at all, as JavaScript allows.
 * @param {string} [place] Where the browser says that it was thrown.
 */
export function crashFrom(thrown, place) {
  try {
    const isPlain = typeof thrown === "object" && String(thrown) === "[object Object]";
    const crash = new Fault("crash", isPlain ? JSON.stringify(thrown) : String(thrown), String(thrown?.stack ?? ""));
    // The stack of a syntax error names only the code that loaded the file, if any.
    if (crash.stack && (thrown.name !== "SyntaxError" || crash.message.includes("JSON"))) return crash;
    place ??= thrown?.stack ? placeInReport(thrown) : undefined;
    return !place || crash.stack.includes(withoutOrigin(place)) ? crash : new Fault("crash", crash.message, `    at ${place}\n${crash.stack}`);
  } catch {
    return new Fault("crash", "the game threw a value that cannot be shown");
  }
}

/**
 * @param {ErrorEvent} report
 * @returns {string | undefined}
 */
export function placeOf({ filename, lineno, colno }) {
  return filename ? `${filename}:${lineno}:${colno}` : undefined;
}

/** @type {ErrorEvent | null} The browser's latest report of an error that nothing in this window caught. */
let lastReport = null;
addEventListener("error", (event) => {
  lastReport = event;
  event.preventDefault();
});

/** @param {() => void} provoke */
function reportOf(provoke) {
  lastReport = null;
  provoke();
  const report = /** @type {ErrorEvent | null} */ (lastReport);
  lastReport = null;
  return report;
}

/** @param {Error} error */
function placeInReport(error) {
  const report = reportOf(() => reportError(error));
  return report ? placeOf(report) : undefined;
}

/**
 * Runs code as a listener, since only the report of an uncaught value says where it was thrown.
 * @param {() => unknown} work
 * @returns {Fault | null}
 */
export function crashOf(work) {
  const relay = new EventTarget();
  relay.addEventListener("work", work);
  const report = reportOf(() => relay.dispatchEvent(new Event("work")));
  return report && crashFrom(report.error, placeOf(report));
}
