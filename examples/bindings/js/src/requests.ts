// What calls take. The names are those of the JSON call.
import type { Formatted, LongWork } from "./call.js";
import type { Scalar } from "./replies.js";

/** Values by name. A distance is a number in the ruleset's own unit, or text such as "19cm". */
export type Params = object;

/** The faces that were thrown, in the order of the procedure. */
export type Dice = string | readonly (number | string)[];

export type Seed = number | bigint | string;

/** A shipped scenario's name, the text of a roster or a scenario, or a scenario's JSON. */
export type Scenario = string | object;

/** `simple` or `careful`, for both sides or for each by name. */
export type Players = string | Record<string, string>;

export interface Changes {
  /** Each is a shipped variant's name, or a variant as an object or as text. */
  variants?: readonly (string | object)[];
  /** The CSV for each slot. */
  charts?: Record<string, string>;
  /** Figures and switches, by key. */
  set?: Record<string, Scalar | null>;
  /** Stops rather than use a house value. */
  strict?: boolean;
}

export interface Throw {
  dice?: Dice;
  seed?: Seed;
}

export interface OddsOptions extends Formatted, LongWork {
  /** Fights on until one side is beaten. */
  finish?: boolean;
  rounds?: number;
  attacker_breaks?: number;
  defender_breaks?: number;
  /** So many trials, in place of exact odds. */
  simulate?: number;
  /** So many trials, but only if exact odds are too large. */
  or_simulate?: number;
  seed?: Seed;
}

/** Another case to compare: a variant's name, a setting as text, or changes with a name. */
export type Against =
  string | (Changes & { name?: string; ruleset?: string; request?: string; params?: Params });

export interface CompareOptions extends OddsOptions {
  /** Up to two sweeps, such as "range=1..6". */
  vary?: readonly string[];
  against?: readonly Against[];
  first_point?: number;
  points?: number;
}

export interface BattlesOptions extends Formatted, LongWork {
  games?: number;
  seed?: Seed;
  players?: Players;
  against?: readonly Against[];
  vary?: readonly string[];
}

export interface GameOptions {
  /** What errors call the scenario's file. */
  name?: string;
  seed?: Seed;
  /** Draws each order's dice from the system, so that the journal cannot foretell them. */
  system_dice?: boolean;
}
