// The main fields of the JSON call's replies. A reply may hold more, which pass through untyped.

export type Scalar = string | number | boolean;

export type Fields = Record<string, unknown>;

/** Whether a figure is the author's, our reading of his text, our own, or the user's. */
export type Basis = "printed" | "reading" | "house" | "user";

export type Status = "resolved" | "not_allowed" | "needs_dice" | "needs_choice" | "needs_value";

export type Interval = [low: number, high: number];

export interface Fault {
  code: string;
  message: string;
  where: string;
}

export interface Warned {
  /** Tells of a likely slip, or of a part of the input that had no use. */
  warning?: string;
}

export interface Text extends Warned {
  status: Status;
  text: string;
}

export interface Ruleset {
  id: string;
  title: string;
  author: string;
  actions: string[];
  variants: string[];
  scenarios: string[];
}

/** A parameter of an action or an order, a field of an outcome, or a trait of a unit. */
export interface Param {
  name: string;
  type: string;
  help?: string;
  unit?: string;
  min?: number;
  max?: number;
  options?: { name: string; help?: string }[];
  default?: Scalar;
  required?: boolean;
  list?: boolean;
  rare?: boolean;
  aliases?: string[];
  /** It applies only while each of these parameters has one of the listed values. */
  when?: Record<string, string[]>;
  modifier?: { value: number; basis: Basis };
}

export interface Action {
  name: string;
  /** For a button, if the name would not read well. */
  title?: string;
  kind: string;
  help: string;
  example: string;
  /** Whether it can be fought to the finish. */
  finish: boolean;
  params: Param[];
  outcome: Param[];
}

export interface Description extends Warned {
  ruleset: string;
  title: string;
  author: string;
  actions: Action[];
}

export interface Step {
  text: string;
  rule: string;
  basis: Basis;
}

/** What a ruling waits for: a `key` to be given, or so many `dice`. */
export interface Needs {
  key?: string;
  options?: string[];
  throw?: string;
  for?: string;
  dice?: number;
  lowest?: number;
  highest?: number;
  /** The faces of a die that has its own, with commas between them. */
  faces?: string;
}

export interface Answer extends Warned {
  status: Status;
  basis: Basis[];
  steps: Step[];
  needs?: Needs;
  house_values?: { key: string; value?: Scalar; why?: string }[];
  seed?: string;
}

export interface Ruling extends Answer {
  verdict: string;
  /** Empty unless the status is `resolved`. */
  outcome: Record<string, Scalar>;
  dice: number[];
  unused_dice?: number[];
}

export interface Odds extends Answer {
  /** Why there are no odds, unless the status is `resolved`. */
  verdict?: string;
  method?: "exact" | "simulated";
  trials?: number;
  mean?: Record<string, number>;
  outcomes?: {
    outcome: Record<string, Scalar>;
    probability: number;
    fraction?: string;
    interval?: Interval;
  }[];
  finish?: Fields & { attacker_wins: number; defender_wins: number; expected_rounds: number };
}

/** One case at one point of a sweep. */
export interface Point {
  status: string;
  method?: "simulated";
  mean?: Record<string, number>;
  chances?: Record<string, number>;
}

export interface Comparison extends Warned {
  method: "exact" | "simulated" | "mixed";
  cases: { name: string; ruleset: string; request: string; in_force: string }[];
  vary: { key: string; unit?: string; count: number }[];
  /** The heading of each field of `mean` and `chances`. */
  fields: Record<string, string>;
  rows: (Point & {
    params: Record<string, Scalar>;
    against: (Point & { variant: string; difference?: Record<string, number> })[];
  })[];
  part?: { first_point: number; total_points: number; next_point: number | null };
}

export interface BattleFigures<T> {
  wins: Record<string, T>;
  draws: T;
  losses: Record<string, T>;
  turns: T;
}

export interface BattleCase extends BattleFigures<number> {
  intervals: BattleFigures<Interval>;
  difference?: BattleFigures<number>;
  more_than_chance?: BattleFigures<boolean>;
}

export interface Battles extends BattleCase, Warned {
  status: Status;
  games: number;
  cancelled: boolean;
  seed: string;
  scenario: string;
  sides: string[];
  players_note: string;
  against: (BattleCase & { variant: string })[];
  rows?: (BattleCase & { params: Record<string, string> })[];
}

/** The ruleset's traits, such as `weapon`, are further fields. A view leaves out what is secret. */
export interface Unit extends Fields {
  name: string;
  side: string;
  strength?: number;
  full?: number;
  state?: string;
  type?: string;
  at?: string;
  facing?: string | number;
  width?: number;
  depth?: number;
  parent?: string;
  path?: string;
  player?: string;
  arrives?: number | string;
  hidden?: boolean | "marker" | "dummy";
  role?: "general" | "neutral";
  note?: string;
  labels?: Record<string, string>;
}

export interface Verb {
  name: string;
  usage: string;
  help: string;
  /** Whether it may be given in this phase. */
  open: boolean;
  units: [least: number, most: number];
  targets: [least: number, most: number];
  params: Param[];
  action?: string;
}

export interface LegalOrder {
  order: string;
  verb: string;
  unit: string;
  target: string | null;
  to: string | null;
  at: string | null;
  facing: string | null;
  due: boolean;
  reach?: number;
  needs?: string;
}

export interface Legal extends Warned {
  legal: LegalOrder[];
  complete: boolean;
  cut: boolean;
}

/** The reply to `game.describe`. */
export interface GameDescription {
  board?: "squares" | "hexes" | "table";
  /** The unit in which strengths are counted. */
  strength: string;
  terrain: { name: string; colour: string; edge: boolean }[];
  sites: string[];
  /** One that is `rare` is kept by the game itself. */
  traits: Param[];
  states: string[];
  phases: string[];
}

export interface Board {
  width: number;
  height: number;
  stagger?: "even-low" | "odd-low";
  labels?: "AA-BB" | "AA-AB";
  terrain?: Record<string, string[]>;
  levels?: Record<string, string[]>;
  sites?: { kind: string; side: string; at: string }[];
}

export interface Victory {
  objectives: { name: string; points: number; held_by: string | null; at?: string }[];
  sides: {
    side: string;
    points: number;
    break_point: { lost: number; breaks_at: number; broken: boolean } | null;
  }[];
}

export interface Position extends Warned {
  ruleset: string;
  scenario: string;
  finished: boolean;
  winner?: string;
  turn: number;
  phase: string;
  phase_help?: string;
  active: string;
  sides: string[];
  units: Unit[];
  totals: { side: string; units: number; strength: number; full: number }[];
  game: Record<string, Scalar>;
  board?: Board;
  victory?: Victory;
  verbs: Verb[];
  legal: LegalOrder[];
  legal_cut: boolean;
  /** These two are the umpire's alone. */
  orders?: number;
  state_hash?: string;
  /** These two are in a side's view. */
  view?: string;
  last_seen?: { name: string; side: string; at: string; turn: number }[];
}

export interface GameEvent {
  kind: "ruling" | "outcome" | "loss" | "move" | "change";
  name: string;
  unit: string | null;
  known_to: string[];
  target?: string | null;
  before?: Scalar | null;
  after?: Scalar | null;
  from?: string | null;
  to?: string | null;
}

/** How the game stands after a step. */
export interface Standing extends Warned {
  status: Status;
  due: LegalOrder[];
  finished: boolean;
  orders: number;
  state_hash: string;
}

export interface OrderRuling extends Ruling, Standing {
  line?: number;
  events?: GameEvent[];
  rulings?: { action: string; for?: string; params: Fields; outcome: Record<string, Scalar> }[];
}

export interface Undone extends Standing {
  taken_back: string[];
}

export interface Played extends Standing {
  played: number;
}

export interface Amendment extends Standing {
  verdict: string;
  line?: number;
  ruled_again?: (Omit<LogLine, "turn"> & { changed: boolean; was?: string })[];
  stopped_at?: number;
  needs?: Needs;
}

export interface LogLine {
  line: number;
  turn: number;
  order: string;
  dice: number[];
  verdict: string;
  by_umpire?: boolean;
}

export interface Report extends Warned {
  /** A side's report has no numbers of lines. */
  log: (Omit<LogLine, "line"> & { line?: number; side: string; phase: string })[];
  victory?: Victory;
}
