import { copyInto, replaceMethod } from "./patch.js";

/** @import {Realm} from "./types.js" */

export const GAME_STREAM = 1;
export const POLICY_STREAM = 2;
export const RENDERER_STREAM = 3;

/**
 * Chris Doty-Humphrey's small fast counting generator, sfc32. It is copied into other realms.
 * @param {Int32Array} state
 */
export function generator(state) {
  return function random() {
    const sum = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + sum;
    return (sum >>> 0) / 2 ** 32;
  };
}

/**
 * @param {number} seed
 * @param {number} stream
 */
export function seededState(seed, stream) {
  const state = Int32Array.of(stream, seed, 0x9e3779b9, 1);
  const random = generator(state);
  // Neighbouring seeds take about a dozen rounds to part ways.
  for (let round = 0; round < 20; round++) random();
  return state;
}

/**
 * @param {Realm} realm
 * @param {Int32Array} state Shared by all the game's windows.
 */
export function installChance(realm, state) {
  const random = copyInto(realm, generator)(state);
  realm.Math.random = random;
  replaceMethod(realm.Crypto.prototype, "getRandomValues", (crypto, original, [array]) => {
    original.call(crypto, array);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = random() * 256;
    return array;
  });
  replaceMethod(realm.Crypto.prototype, "randomUUID", () =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
      Math.floor(digit === "x" ? random() * 16 : 8 + random() * 4).toString(16),
    ),
  );
}
