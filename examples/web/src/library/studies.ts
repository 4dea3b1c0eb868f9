// The long jobs of Compare.
import { UmpireError, type BattlesOptions } from "umpire-wargames";
import { marginals } from "../parts/marginals";
import type { Values } from "../parts/values";
import { attempt, rulesOf, type RulesIn } from "./rules";
import { readQuestion, TRIALS } from "./rulings";

export interface Point {
  /** The mean of each number, by its field, and the chance of each word, by `FIELD=WORD`. */
  measures?: Record<string, number>;
  simulated?: boolean;
  /** Why there are no measures. */
  reason?: string;
}

interface Sweep {
  cases: RulesIn[];
  action: string;
  values: Values;
  /** The values that differ at each point. */
  points: Values[];
  finish: boolean;
}

function pointOf(source: RulesIn, { action, values, finish }: Sweep, varied: Values): Point {
  const { rules, params } = readQuestion({
    rules: source,
    action,
    values: { ...values, ...varied },
  });
  const odds = rules.odds(
    action,
    { ...params, ...varied },
    { finish, or_simulate: TRIALS, seed: 1 },
  );
  if (odds.status !== "resolved") return { reason: odds.verdict };
  const measures = { ...odds.mean };
  for (const [field, chances] of marginals(odds))
    for (const [value, chance] of chances)
      if (typeof value !== "number") measures[`${field}=${String(value)}`] = chance;
  return { measures, simulated: odds.method === "simulated" };
}

/** Tells only of whole hundredths, since each is a message to the page. */
function sparing(tell: (done: number) => void) {
  let told = 0;
  return (done: number) => void (done - told >= 0.01 && tell((told = done)));
}

export const jobs = {
  /** A point for each case and value. One that is refused is a gap, and spoils no other. */
  sweep(sweep: Sweep, tell: (done: number) => void) {
    const onProgress = sparing(tell);
    const { cases, points } = sweep;
    return cases.map((rules, row) =>
      points.map((varied, column): Point => {
        onProgress((row + column / points.length) / cases.length);
        const point = attempt(() => pointOf(rules, sweep, varied));
        return point instanceof UmpireError ? { reason: point.message } : point;
      }),
    );
  },

  battles(
    { rules, scenario, ...options }: { rules: RulesIn; scenario: string } & BattlesOptions,
    tell: (done: number) => void,
  ) {
    return rulesOf(rules).battles(scenario, {
      ...options,
      format: "json",
      onProgress: sparing(tell),
    });
  },
};
