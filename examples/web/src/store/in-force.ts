// Which variants and charts are turned on under each ruleset, and the rules that they make.
import type { RulesIn } from "../library/rules";
import { title } from "../parts/words";
import { change, read } from "./store";
import { kindOf, parsed, type Thing } from "./things";

export interface InForce {
  /** In the order in which they apply: the keys of things, and `shipped/NAME`. */
  on: string[];
  strict: boolean;
}

const shipped = (layer: string) => /^shipped\/(.*)/.exec(layer)?.[1];

/** A thing that has been deleted keeps its place, in case it comes back. */
export function inForce(ruleset: string): InForce {
  const { on = [], strict = false } = read<InForce>(`in-force/${ruleset}`) ?? {};
  return { on: on.filter((layer) => shipped(layer) ?? read(layer)), strict };
}

export const layerName = (layer: string) => read<Thing>(layer)?.name ?? title(shipped(layer) ?? "");

/** A chart goes as a variant too, so that whatever was turned on last has the last word. */
function asVariant(layer: string) {
  const thing = read<Thing>(layer);
  if (!thing) return shipped(layer) ?? "";
  const { name, slot = "", text } = thing;
  if (kindOf(layer) === "chart") return { format: 1, name, charts: { [slot]: `${text}\n` } };
  const file = parsed<object>(text);
  // Text with no brace would be taken for the name of a shipped variant.
  return file ? { ...file, name } : text.includes("{") ? text : { name };
}

/** `layers` with one more at the end, in place of any chart for the same slot. */
export function withLayer(layers: string[], layer: string) {
  const slot = read<Thing>(layer)?.slot;
  const stays = (other: string) => other !== layer && (!slot || read<Thing>(other)?.slot !== slot);
  return [...layers.filter(stays), layer];
}

export const withoutLayer = (layers: string[], layer: string) =>
  layers.filter((other) => other !== layer);

export function setInForce(ruleset: string, part: (now: InForce) => Partial<InForce>) {
  void change<InForce>(`in-force/${ruleset}`, (now = { on: [], strict: false }) => ({
    ...now,
    ...part(now),
  }));
}

export const turn = (ruleset: string, layer: string, on: boolean) =>
  setInForce(ruleset, (now) => ({ on: (on ? withLayer : withoutLayer)(now.on, layer) }));

export function rulesFor(ruleset: string, layers = inForce(ruleset).on): RulesIn {
  return {
    source: read<Thing>(`ruleset/${ruleset}`)?.text ?? ruleset,
    variants: layers.map(asVariant),
    strict: inForce(ruleset).strict,
  };
}

export function namesInForce(ruleset: string) {
  const { on, strict } = inForce(ruleset);
  return [...on.map(layerName), ...(strict ? ["No house values"] : [])];
}
