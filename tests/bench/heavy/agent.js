#!/usr/bin/env node
// A command agent that gives the host all the work of a round, and takes no time itself. It wants a
// casual player to win 60% of the time, and its Reviewer prefers the side that is nearer to that.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));
const { role, task, round } = read("request.json");
const miss = (side) => Math.abs(read(`inputs/${side}/statistics.json`).personas.casual.win_rate - 0.6);

const answers = {
  designer: () => ({
    hypothesis: "A casual player should win three times in five.",
    changes: ["add a note"],
    keep: [],
    goals: [],
    retire_goals: [],
    addresses_issues: [],
    assets: [],
    balance: [{ name: "casual.win_rate", min: 0.4, max: 0.8 }],
  }),
  builder() {
    writeFileSync("workspace/notes.txt", `round ${round}\n`);
    return { summary: "done", notes_for_player: "", tunable: [] };
  },
  player() {
    // A policy that has changed is compared with the last.
    for (const file of ["workspace/policy.js", "workspace/policy.gd"].filter(existsSync)) appendFileSync(file, "\n");
    return { profiles: read("inputs/profiles.json"), tests: [], notes: "" };
  },
  reviewer: () =>
    task === "rubric"
      ? { genre: "any", intended_player: "a casual one", criteria: [] }
      : {
          winner: miss("A") === miss("B") ? "tie" : miss("A") < miss("B") ? "A" : "B",
          comparison: "by its casual win rate",
          cited_in_a: ["inputs/A/statistics.json"],
          cited_in_b: ["inputs/B/statistics.json"],
          issues: [],
          inferred_preferences: [],
        },
};

writeFileSync("answer.json", JSON.stringify(answers[role]()));
