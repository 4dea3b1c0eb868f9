// A set-up is a scenario's file, as the command reads it.
import type { Board, Unit } from "umpire-wargames";
import { keep, parsed, written } from "../store/things";

export type ScenarioUnit = Unit;

export interface Scenario {
  format: 1;
  ruleset?: string;
  name?: string;
  sides: string[];
  turns?: number | string;
  units: ScenarioUnit[];
  board?: Board;
  objectives?: { name: string; points?: number; at?: string; held_by?: string }[];
  break_points?: Record<string, unknown>;
  fog?: Record<string, unknown>;
  game?: Record<string, unknown>;
}

export const blankScenario: Scenario = {
  format: 1,
  name: "My battle",
  sides: ["Blue", "Red"],
  units: [],
};

export const keepSetUp = (ruleset: string, scenario: Scenario) =>
  keep("set-up", {
    name: scenario.name || "My battle",
    ruleset,
    text: written({ ...scenario, ruleset }),
  });

/** Undefined if the file is not in a shape that the page's controls can edit. */
export function editableScenario(text: string) {
  const scenario = parsed<Scenario>(text);
  const isNamed = (unit?: Unit) => typeof unit?.name === "string" && typeof unit.side === "string";
  return Array.isArray(scenario?.sides) &&
    Array.isArray(scenario.units) &&
    scenario.units.every(isNamed)
    ? scenario
    : undefined;
}

export function renameSide(scenario: Scenario, index: number, name: string) {
  const old = scenario.sides[index] ?? "";
  // Two sides of one name could not be told apart again.
  if (!name || scenario.sides.includes(name)) return;
  scenario.sides[index] = name;
  for (const owned of [...scenario.units, ...(scenario.board?.sites ?? [])])
    if (owned.side === old) owned.side = name;
  for (const objective of scenario.objectives ?? [])
    if (objective.held_by === old) objective.held_by = name;
  if (scenario.game?.active === old) scenario.game.active = name;
  if (scenario.break_points && old in scenario.break_points) {
    scenario.break_points[name] = scenario.break_points[old];
    delete scenario.break_points[old];
  }
}
