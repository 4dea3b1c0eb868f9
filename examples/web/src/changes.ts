// The user's changes to one ruleset, and the members that put them in force.
import { words } from "./controls";
import type { Ruleset } from "./replies";

export interface Changes {
  shipped: string[];
  files: Record<string, string>;
  charts: Record<string, string>;
  set: Record<string, string>;
  strict: boolean;
}

export const noChanges: Changes = { shipped: [], files: {}, charts: {}, set: {}, strict: false };

export function overlays({ shipped, files, charts, set }: Changes) {
  return { variants: [...shipped, ...Object.values(files)], charts, set };
}

export const bareRuleset = (id: string): Ruleset => ({
  id,
  title: id,
  variants: [],
  scenarios: [],
});

export const baseRules = ({ id, packed }: Ruleset) => ({ ruleset: id, rules: packed });

export const rulesWith = (ruleset: Ruleset, changes: Changes) => ({
  ...baseRules(ruleset),
  ...overlays(changes),
  strict: changes.strict,
});

export function listChanges({ shipped, files, charts, set, strict }: Changes) {
  return [
    ...shipped.map(words),
    ...Object.keys(files),
    ...Object.keys(charts).map((slot) => `your ${words(slot)} chart`),
    ...Object.entries(set).map(([key, value]) => `${key} = ${value}`),
    ...(strict ? ["no house values"] : []),
  ];
}
