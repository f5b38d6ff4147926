// A US keyboard.

/**
 * @typedef {object} Key
 * @property {string} code
 * @property {string} key
 * @property {string} shifted
 * @property {number} keyCode
 * @property {number} location
 * @property {number} modifier Its bit in DevTools' mask, if it is a modifier.
 */

export const ALT = 1;
export const CONTROL = 2;
export const META = 4;
export const SHIFT = 8;
const NUMPAD = 3;

/** @type {Map<string, Key>} */
const KEYS = new Map();

/**
 * Adds a key under its code, and under the names of what it types unless those are taken.
 * @param {string} code
 * @param {number} keyCode
 */
function add(code, keyCode, key = code, shifted = key, location = 0, modifier = 0) {
  const entry = { code, key, shifted, keyCode, location, modifier };
  KEYS.set(code, entry);
  if (!KEYS.has(key)) KEYS.set(key, entry);
  if (!KEYS.has(shifted)) KEYS.set(shifted, { ...entry, key: shifted });
}

for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ") add(`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase(), letter);
[...")!@#$%^&*("].forEach((shifted, digit) => add(`Digit${digit}`, 48 + digit, `${digit}`, shifted));
for (let number = 1; number <= 12; number++) add(`F${number}`, 111 + number);

const NAMED = { Backspace: 8, Tab: 9, Enter: 13, Pause: 19, CapsLock: 20, Escape: 27, PageUp: 33, PageDown: 34, End: 35, Home: 36 };
const EDITING = { ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Insert: 45, Delete: 46, ContextMenu: 93 };
for (const [code, keyCode] of Object.entries({ ...NAMED, ...EDITING })) add(code, keyCode);
add("Space", 32, " ");

/** @type {[code: string, keyCode: number, plainAndShifted: string][]} */
const PUNCTUATION = [
  ["Semicolon", 186, ";:"],
  ["Equal", 187, "=+"],
  ["Comma", 188, ",<"],
  ["Minus", 189, "-_"],
  ["Period", 190, ".>"],
  ["Slash", 191, "/?"],
  ["Backquote", 192, "`~"],
  ["BracketLeft", 219, "[{"],
  ["Backslash", 220, "\\|"],
  ["BracketRight", 221, "]}"],
  ["Quote", 222, "'\""],
];
for (const [code, keyCode, [key, shifted]] of PUNCTUATION) add(code, keyCode, key, shifted);

for (const [name, [keyCode, bit]] of Object.entries({ Shift: [16, SHIFT], Control: [17, CONTROL], Alt: [18, ALT], Meta: [91, META] })) {
  add(`${name}Left`, keyCode, name, name, 1, bit);
  add(`${name}Right`, keyCode, name, name, 2, bit);
}

for (let digit = 0; digit <= 9; digit++) add(`Numpad${digit}`, 96 + digit, `${digit}`, `${digit}`, NUMPAD);
for (const [name, keyCode, key] of /** @type {const} */ ([
  ["Multiply", 106, "*"],
  ["Add", 107, "+"],
  ["Subtract", 109, "-"],
  ["Decimal", 110, "."],
  ["Divide", 111, "/"],
  ["Enter", 13, "Enter"],
])) {
  add(`Numpad${name}`, keyCode, key, key, NUMPAD);
}

/** @type {Map<string, string>} */
const ALIASES = new Map(Object.entries({ "\n": "Enter", "\r": "Enter", "\t": "Tab", Return: "Enter", Esc: "Escape", Spacebar: "Space", Ctrl: "Control" }));

/**
 * @param {string} name A `KeyboardEvent.code`, or a single character of any script.
 * @returns {Key | undefined}
 */
export function keyNamed(name) {
  const key = KEYS.get(name) ?? KEYS.get(ALIASES.get(name) ?? "");
  if (key || !/^[^\p{Cc}\p{Cs}]$/u.test(name)) return key;
  return { code: "", key: name, shifted: name, keyCode: 0, location: 0, modifier: 0 };
}
