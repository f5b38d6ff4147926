// What the server answers. Fields that mirror a struct in messages/ have its names.

/** @typedef {[number, number]} Interval */
/** @typedef {"baseline" | "promoted" | "rejected" | "abandoned" | "open"} Verdict */
/** @typedef {"candidate" | "incumbent" | "neither"} Favourite */
/** @typedef {{p10: number, median: number, p90: number}} Spread */
/** @typedef {{usage: {cost_usd: number | null, input_tokens: number | null, output_tokens: number | null}, calls: number, unpriced_calls: number, seconds: number}} Spending */

/**
 * @typedef {object} Action
 * @property {string[]} keys
 * @property {string[]} tap
 * @property {{x: number, y: number, button: string, phase: string} | null} [pointer]
 * @property {{x: number, y: number} | null} [wheel]
 * @property {number} duration_ms
 */

/**
 * @typedef {object} Statistics
 * @property {number} episodes
 * @property {number} win_rate
 * @property {Interval | null} win_rate_interval
 * @property {Record<string, Spread>} numbers
 * @property {Record<string, {reached: number, lost: number, stalled: number}>} areas
 */

/**
 * @typedef {object} Report
 * @property {Record<string, Statistics>} personas
 * @property {{name: string, band: Interval, value: number | null, result: string}[]} targets
 * @property {{goal: string, episodes_reached: number, episodes_passed: number, result: string}[]} goals
 * @property {{kind: string, message: string, seed: number, persona: string, episodes: number, stack: string}[]} findings
 */

/**
 * A version as it was played. `evidence` names a tree, and `episodes` a blob.
 * @typedef {{name: string, version: string, report: Report, evidence: string, episodes: string}} Side
 */

/** @typedef {{seed: number, persona: string, outcome: string, game_seconds: number, numbers: Record<string, number>}} Episode */
/** @typedef {{area: string, origin: Interval, cell_size: Interval, rows: string[], endings: {position: Interval, lost: number, stalled: number}[]}} HeatMap */

/**
 * @typedef {object} Insight
 * @property {HeatMap[]} heat_maps
 * @property {Record<string, {controls: {control: string, share: number}[]}>} personas
 * @property {{verdict: string, stronger: string, weaker: string, seeds: number, better: number, worse: number} | null} skill
 * @property {{dominates: boolean, control: string, seeds: number, matched: number} | null} dominance
 * @property {string[]} missing
 */

/**
 * All but `id`, `name` and `state` are missing while it is "loading", and if it is "unreadable".
 * A batch's game that has no run has only `name`, `state` and `reason`.
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {string} state
 * @property {string} reason
 * @property {number} rounds_done
 * @property {number | null} rounds_planned
 * @property {number} promoted
 * @property {Verdict[]} verdicts
 * @property {Spending} spent
 * @property {number | null} budget_usd
 * @property {number} seconds
 * @property {string | null} evidence
 * @property {number | null} approval The round that waits for one.
 * @property {{role: string, task: string} | null} call
 */

/** @typedef {{folder: string, is_one_run: boolean, runs: Card[]}} Shelf */

/**
 * @typedef {object} RoundLine
 * @property {number} round
 * @property {Verdict} verdict
 * @property {string} hypothesis
 * @property {string} [reason]
 * @property {boolean} [reverted]
 * @property {number | null} cost_usd
 * @property {string} [evidence]
 * @property {Record<string, [number, Interval | null, number | null, number | null]>} [figures] By persona: win rate, its interval, play time, progress.
 */

/** @typedef {{id: string, seen_in: string, problem: string, likely_cause: string, effect_on_play: string, revision_goal: string, follow_up: string, fixed_in?: number}} Issue */

/**
 * @typedef {object} People
 * @property {{round: number, after_round: number}[]} picks
 * @property {{round: number, preferred: Favourite}[]} votes
 * @property {{round: number | null, version: string, ratings: Record<string, number>}[]} ratings
 * @property {{round: number | null, outcome: string, game_seconds: number, numbers: Record<string, number>, areas: string[], trajectory: string}[]} plays
 * @property {{votes: number, rounds: number, agreed: number, interval: Interval | null}} agreement
 */

/**
 * @typedef {object} RunDetails
 * @property {string} stamp
 * @property {string} brief
 * @property {Interval} viewport
 * @property {{name: string, min: number, max: number}[]} targets
 * @property {boolean} tuner_designs
 * @property {RoundLine[]} rounds
 * @property {Record<string, Spending>} spent_by_role
 * @property {Side | null} first
 * @property {Side | null} best
 * @property {number | null} first_round
 * @property {number | null} best_round
 * @property {{open: Issue[], fixed: Issue[], open_count: number, fixed_count: number}} issues
 * @property {Record<"stated" | "inferred" | "observed", string[]>} preferences
 * @property {People} people
 */
/** @typedef {Card & RunDetails} Run */

/**
 * @typedef {object} Review
 * @property {"A" | "B"} candidate_label
 * @property {string} winner
 * @property {string} reasoning
 * @property {string[]} cited_in_a
 * @property {string[]} cited_in_b
 * @property {Issue[]} issues
 * @property {boolean} against_anchor
 * @property {string} folder
 * @property {string} candidate_evidence
 * @property {string} opponent_evidence
 */

/**
 * @typedef {object} RoundDetails
 * @property {{hypothesis: string, changes: string[], keep: string[], balance: {name: string, min: number, max: number}[]} | null} plan
 * @property {Record<string, Spending>} spent
 * @property {Review[]} reviews
 * @property {{summary: string} | null} [build]
 * @property {{changes: {name: string, from: number, to: number}[], episodes: number, shortfall: string} | null} [balanced]
 * @property {string} [problem]
 * @property {number} [repairs]
 * @property {{asked: string, cause: string}[]} [repair_requests]
 * @property {{id: string, situation: string, input: string, result: string}[]} [goals]
 * @property {string | null} [version]
 * @property {string | null} [started_from]
 * @property {Side | null} [candidate]
 * @property {Side | null} [incumbent]
 */
/** @typedef {RoundLine & RoundDetails} Round */

export {};
