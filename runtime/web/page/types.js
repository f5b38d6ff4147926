// What the server answers. Fields that mirror a struct in messages/ have its names.

/** @typedef {[number, number]} Interval */
/** @typedef {"baseline" | "promoted" | "rejected" | "abandoned" | "undone" | "open" | "unfinished"} Fate */
/** @typedef {"candidate" | "incumbent" | "neither"} Favourite */
/** @typedef {{p10: number, median: number, p90: number}} Spread */
/** @typedef {{calls: number, tokens: string, cost: string, time: string}} Spending */
/** @typedef {{wins: string, interval: string, game_seconds: string, progress: string, score: string}} Figures */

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
 * @property {Figures} text
 * @property {Record<string, {reached: number, lost: number, stalled: number}>} areas
 */

/**
 * @typedef {object} Report
 * @property {Record<string, Statistics>} personas
 * @property {{name: string, band: Interval, result: string, text: {value: string, band: string}}[]} targets
 * @property {{goal: string, episodes_reached: number, episodes_passed: number, result: string}[]} goals
 * @property {{kind: string, message: string, seed: number, persona: string, episodes: number, stack: string}[]} findings
 */

/**
 * A version as it was played. `evidence` names a tree, and `episodes` a blob. "best" and "first"
 * come to name other play, and `pinned` is a name that does not.
 * @typedef {{name: string, pinned: string, version: string, report: Report, evidence: string, episodes: string}} Side
 */

/** @typedef {{seed: number, persona: string, outcome: string, fault: string | null, game_seconds: number, numbers: Record<string, number>}} Episode */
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
 * @property {string} carry_on The command that resumes it, if it is stopped.
 * @property {number} rounds_done
 * @property {number | null} rounds_planned
 * @property {number} promoted
 * @property {number} undone
 * @property {Fate[]} fates
 * @property {{what: Report["findings"][0], side: string, evidence: string}[]} faults Of the best version.
 * @property {{calls: number, usage: {cost_usd: number | null}}} spent
 * @property {string} cost
 * @property {string} budget
 * @property {string} time
 * @property {string | null} evidence
 * @property {{round: number, version: string} | null} approval What waits for one.
 * @property {{role: string, task: string} | null} call
 */

/** @typedef {{folder: string, is_one_run: boolean, cost: string, runs: Card[]}} Shelf */

/**
 * @typedef {object} RoundLine
 * @property {number} round
 * @property {Fate} fate
 * @property {string} label
 * @property {string} reason
 * @property {boolean} is_kept Whether the best version is this round's, or comes from it.
 * @property {string} hypothesis
 * @property {string} cost
 * @property {string} [evidence]
 * @property {boolean} [has_new_policy]
 * @property {Record<string, {wins: number, interval: Interval | null, game_seconds: number | null, progress: number | null, text: Figures}>} [figures] By persona.
 */

/** @typedef {{id: string, seen_in: string, problem: string, likely_cause: string, effect_on_play: string, revision_goal: string, follow_up: string, fixed_in?: number}} Issue */

/**
 * @typedef {object} People
 * @property {{round: number, after_round: number}[]} picks
 * @property {string[]} pick_sentences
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
 * @property {Side & {round: number} | null} first
 * @property {Side & {round: number} | null} best
 * @property {string} caveat Why their figures do not compare the two games, if they do not.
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
 * @property {{hypothesis: string, changes: string[], keep: string[]} | null} plan
 * @property {{name: string, band: string}[]} balance
 * @property {string} [whole_reason]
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
