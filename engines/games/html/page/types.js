// The shapes that the harness shares with the instance. messages/episode.hpp explains the fields.

/** @typedef {Window & typeof globalThis} Realm A window of the game, with its own built-ins. */

/** @typedef {{name: string, source: string}} Script */

/**
 * @typedef {object} Pointer
 * @property {number} x
 * @property {number} y
 * @property {"none" | "left" | "right"} button
 * @property {"click" | "down" | "move" | "up"} phase
 */

/**
 * @typedef {object} Action
 * @property {string[]} keys
 * @property {string[]} tap
 * @property {Pointer | null} pointer
 * @property {{x: number, y: number} | null} wheel
 * @property {string} text
 * @property {number} duration_ms
 */

/** @typedef {{actions: Action[], steps: [delay: number, action: number][]}} Inputs */

/**
 * @typedef {object} Game
 * @property {string} entry
 * @property {[number, number]} viewport
 * @property {Script | null} preload
 * @property {Script | null} probe
 * @property {Script | null} policy
 * @property {boolean} outside_policy
 * @property {Action[]} start
 * @property {boolean} renderer_shares_chance
 */

/** @typedef {{in_page_input: boolean, muted_drawing: boolean, page_reuse: boolean, counted_jobs: boolean, sparse_rendering: boolean}} Shortcuts */

/**
 * @typedef {object} EpisodeRequest
 * @property {number} seed
 * @property {string} profile
 * @property {string} scenario
 * @property {{delays: number[], slips: number[]}} handicap
 * @property {Inputs | null} inputs
 * @property {number} max_frames
 * @property {number} stretch_frames
 * @property {string[]} watch
 * @property {number} longest_value
 * @property {string[]} watch_events
 * @property {number[]} capture
 * @property {number} rendering_offset
 * @property {boolean} keeps_states
 */

/**
 * What the page asks of the instance, which answers by calling `rgc.resume`.
 * @typedef {{want: "nothing" | "restart" | "empty_storage" | "hooks_promised"}
 *   | {want: "input", device: "keyboard" | "mouse", command: object}
 *   | {want: "pictures", frame: number, count: number}
 *   | {want: "timeline", stopped: boolean}
 *   | {want: "policy", line: string, first: boolean}
 *   | {want: "part", part: object}
 *   | {want: "trace", episode: object, part: object, doing: string}
 *   | {want: "finish", episode: object, loads: number}} Wish
 */

/**
 * Work that the pump runs. It yields nothing to let the game's promise jobs run, a promise to wait
 * for it in real time, or a wish to get the instance's answer.
 * @template [Result=void]
 * @typedef {Generator<undefined | Promise<unknown> | Wish, Result, any>} Work
 */

export {};
