// The jobs of making armies and a board, and of starting a game from them.
import Papa from "papaparse";
import { UmpireError, type Game, type GameDescription, type Rules } from "umpire-wargames";
import type { Scenario, ScenarioUnit } from "../set-up/scenario";
import { headerOf } from "./journal";
import { attempt, describeGame, refusal, rulesOf, unlessRefused, type RulesIn } from "./rules";

/** What the rules work out for a unit that leaves it unsaid. */
const DERIVED = ["width", "depth", "strength", "full"];
const STAND_IN = "(no side)";

function startOf(game: Game) {
  const scenario = headerOf(game.journal())?.scenario;
  game.close();
  if (!scenario) throw refusal("The scenario could not be read back.");
  return scenario;
}

/** A journal spells out every value. Those that would be the same unsaid are taken out again. */
function pared(rules: Rules, begun: Scenario) {
  // Each game numbers its own markers.
  const whole = { ...begun, units: begun.units.map((unit) => ({ ...unit, sighting: undefined })) };
  const stateOf = (scenario: Scenario) =>
    JSON.stringify(unlessRefused(() => startOf(rules.newGame(scenario, { seed: 1 })).units));
  const { traits } = rules.call<GameDescription>("game.describe");
  const defaults: Record<string, unknown> = { state: "holds" };
  for (const trait of traits)
    if (trait.rare || !trait.options) defaults[trait.name] = trait.default;
  const spelt = (test: (key: string, unit: ScenarioUnit) => boolean, scenario: Scenario) => ({
    ...scenario,
    units: scenario.units.map(
      (unit) =>
        Object.fromEntries(Object.entries(unit).filter(([key]) => test(key, unit))) as ScenarioUnit,
    ),
  });
  const known = new Set([...traits.map(({ name }) => name), "state"]);
  const expected = stateOf(whole);
  let scenario = spelt((key, unit) => !known.has(key) || unit[key] !== defaults[key], whole);
  const others = new Set(scenario.units.flatMap((unit) => Object.keys(unit)));
  const isCode = (key: string) => scenario.units.every((unit) => !unit[key]);
  for (const key of [...others].filter(isCode).concat(DERIVED)) {
    const shorter = spelt((other) => other !== key, scenario);
    if (stateOf(shorter) === expected) scenario = shorter;
  }
  const fresh = spelt((key, unit) => key !== "full" || unit.full !== unit.strength, scenario);
  if (stateOf(fresh) === expected) scenario = fresh;
  const { game, ...rest } = scenario;
  return stateOf(rest) === expected && game?.turn === 1 ? rest : scenario;
}

/** The library reads a roster only with both sides, and a user often has one army's alone. */
function withBothSides(roster: string, side: string) {
  const rows = Papa.parse<string[]>(roster.trimEnd().replace(/\r\n?/g, "\n")).data;
  const header = rows.reduce((widest, row) => (filled(row) > filled(widest) ? row : widest), []);
  let column = header.findIndex((heading) => /^\s*(side|army)\s*$/i.test(heading));
  if (column < 0) {
    column = Math.max(...rows.map((row) => row.length));
    const [first] = rows.slice(rows.indexOf(header) + 1).filter(filled);
    header[column] = "side";
    if (first) first[column] = side;
  }
  const last = rows.findLast((row) => filled(row) > 1) ?? [];
  if (last === header) throw refusal("The army has headings, but no unit under them.");
  const standIn = header.map((heading, index) =>
    index === column || /^\s*(name|unit)\s*$/i.test(heading) ? STAND_IN : last[index],
  );
  return Papa.unparse([...rows, standIn].map((row) => Array.from(row, (cell) => cell ?? "")));
}

const filled = (row: string[]) => row.filter((cell) => cell.trim()).length;

function readRoster(rules: Rules, roster: string, side: string) {
  const start = (text: string) => rules.newGame(`${text}\n`, { name: "The army" });
  const whole = attempt(() => start(roster));
  if (!(whole instanceof UmpireError)) return whole;
  if (!/\bsides?\b/.test(whole.message)) throw whole;
  return start(withBothSides(roster, side));
}

export const jobs = {
  gameRules: ({ rules }: { rules: RulesIn }) => describeGame(rulesOf(rules)),

  /** `scenario` is the name of a shipped one, or the text of a set-up. */
  newGame({ rules, scenario }: { rules: RulesIn; scenario: string }) {
    const game = rulesOf(rules).newGame(scenario, { name: "The set-up" });
    const { units } = game.show();
    const started = { journal: game.journal(), warning: game.warning, units };
    game.close();
    return started;
  },

  copyOfScenario: ({ rules, scenario }: { rules: RulesIn; scenario: string }) =>
    pared(rulesOf(rules), startOf(rulesOf(rules).newGame(scenario))),

  /** `side` is for a roster that names none. */
  readRoster({ rules, roster, side }: { rules: RulesIn; roster: string; side: string }) {
    const game = readRoster(rulesOf(rules), roster, side);
    const { units, sides } = pared(rulesOf(rules), startOf(game));
    return {
      units: units.filter((unit) => unit.side !== STAND_IN),
      sides: sides.filter((name) => name !== STAND_IN),
      warning: game.warning,
    };
  },
};
