import type { Odds, Scalar } from "umpire-wargames";

/** The library's odds, added up field by field. */
export function marginals(odds: Odds) {
  const fields = new Map<string, Map<Scalar, number>>();
  for (const { outcome, probability } of odds.outcomes ?? [])
    for (const [name, value] of Object.entries(outcome)) {
      const chances = fields.get(name) ?? new Map<Scalar, number>();
      fields.set(name, chances.set(value, (chances.get(value) ?? 0) + probability));
    }
  return [...fields];
}
