// The units and the place that have been tapped, and the order that names them.
import { toggled } from "./controls";
import type { Offer, Unit, Verb } from "./replies";

export interface Selection {
  side?: string;
  units: string[];
  targets: string[];
  place?: string;
}

export const nothing: Selection = { units: [], targets: [] };

/** The first unit tapped acts, and one of the other side is its target. */
export function withUnit(selection: Selection, { name, side }: Unit, several: boolean): Selection {
  const pick = (names: string[]) =>
    several || names.includes(name) ? toggled(names, name) : [name];
  if (selection.side !== undefined && side !== selection.side)
    return { ...selection, targets: pick(selection.targets), place: undefined };
  const units = pick(selection.units);
  return units.length ? { ...selection, side, units } : nothing;
}

export const partsOf = (order: string): string[] => order.match(/"(?:\\.|[^"\\])*"|\S+/g) ?? [];

const quoted = (name: string) => `"${name.replace(/["\\]/g, "\\$&")}"`;

export function fits(verb: Verb, { units, targets, place }: Selection) {
  const within = (count: number, [least, most]: [number, number]) =>
    count >= least && count <= most;
  return (
    verb.open &&
    within(units.length, verb.units) &&
    within(targets.length, verb.targets) &&
    (!place || /PLACE|HEX|SQUARE/.test(verb.usage))
  );
}

export function compose(verb: Verb, { units, targets, place }: Selection) {
  const parts = [verb.name, ...units.map(quoted)];
  if (targets.length) parts.push("at", ...targets.map(quoted));
  if (place) parts.push(/\bto\b/.test(verb.usage) ? "to" : "at", place);
  return parts.join(" ");
}

/** A legal order has `KEY=?` for what only the umpire can see, such as a range. */
export function splitBlanks(offer: string) {
  const parts = partsOf(offer);
  return {
    order: parts.filter((part) => !part.endsWith("=?")).join(" "),
    blanks: parts.filter((part) => part.endsWith("=?")).map((part) => part.slice(0, -2)),
  };
}

export function matches({ order, unit }: Offer, { units, targets, place }: Selection) {
  const parts = partsOf(order);
  const names = (name: string) => parts.includes(name) || parts.includes(quoted(name));
  return (
    unit === (units[0] ?? "") && [...units, ...targets, ...(place ? [place] : [])].every(names)
  );
}
