// The parts of a variant's or a ruleset's file that the page has controls for.
import type { Scalar } from "umpire-wargames";
import { fileValue, textOf } from "../parts/values";

/** A value, alone or with its reason and limits. */
export type Held = Scalar | null | { value?: Scalar | null; help?: string };

export interface Modifier {
  value: Scalar;
  applies_to: string[];
  help?: string;
  when?: unknown;
}

export type Rows = string | string[][] | Record<string, Record<string, Held>>;

export type Slot = Rows | { help?: string; rows: Rows; columns?: object };

export interface RulesFile {
  set?: Record<string, Held>;
  add?: Record<string, Record<string, Record<string, Held>>>;
  figures?: Record<string, Held>;
  modifiers?: Record<string, Modifier>;
  tables?: Record<string, Slot>;
  charts?: Record<string, Slot>;
  actions?: Record<string, { help?: string; params?: Record<string, object>; outcome?: object }>;
  script?: string | string[] | string[][];
}

export const heldText = (held: Held | undefined) =>
  textOf(typeof held === "object" ? held?.value : held);

/** Keeps whatever else is said of the value. */
export function withText(held: Held | undefined, text: string): Held {
  const value = text ? fileValue(text) : null;
  return held && typeof held === "object" ? { ...held, value } : value;
}

/** A variant may nest its keys at the dots. */
export function flatSettings(set: object = {}, above = ""): Record<string, Held> {
  return Object.fromEntries(
    Object.entries(set).flatMap(([key, held]: [string, Held]) =>
      held && typeof held === "object" && !("value" in held)
        ? Object.entries(flatSettings(held, `${above}${key}.`))
        : [[above + key, held]],
    ),
  );
}

/** A name as a script and an order can use it. */
export const asName = (text: string) =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s,+=.]+/g, "_");
