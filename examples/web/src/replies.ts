// The parts of the JSON call's replies that the page reads.

export type Scalar = string | number | boolean;

export interface Fault {
  message: string;
  where?: string;
}

export interface Failure {
  status: "error";
  errors: Fault[];
}

export type Reply<T> = T | Failure;

export function failed<T extends object>(reply: Reply<T>): reply is Failure {
  return "errors" in reply;
}

export const faultsOf = (reply?: object): Fault[] => (reply && failed(reply) ? reply.errors : []);

export const failure = (message: string): Failure => ({ status: "error", errors: [{ message }] });

export interface Text {
  text: string;
}

export interface Ruleset {
  id: string;
  title: string;
  variants: string[];
  scenarios: string[];
  /** The file of a user's own ruleset, which goes with every call. */
  packed?: string;
}

export interface Param {
  name: string;
  type: string;
  help: string;
  unit?: string;
  min?: number;
  max?: number;
  options?: { name: string }[];
  default?: Scalar;
  required?: boolean;
  list?: boolean;
  rare?: boolean;
  when?: Record<string, string[]>;
}

export interface Action {
  name: string;
  help: string;
  example: string;
  finish: boolean;
  params: Param[];
  outcome: Param[];
}

export interface Description {
  actions: Action[];
}

export interface Ruling {
  status: "resolved" | "not_allowed" | "needs_dice" | "needs_choice" | "needs_value";
  verdict?: string;
  dice?: number[];
  unused_dice?: number[];
  basis?: string[];
  steps?: { text: string; rule: string; basis: string }[];
  needs?: { key?: string; lowest?: number; highest?: number };
  house_values?: { key: string; value?: Scalar; why?: string }[];
  warning?: string;
}

export interface Odds extends Ruling {
  method?: string;
  mean?: Record<string, number>;
  outcomes?: { outcome: Record<string, Scalar>; probability: number }[];
}

export interface Unit {
  name: string;
  side: string;
  strength: number;
  full: number;
  state: string;
  type?: string;
  at?: string;
  parent?: string;
  arrives?: number | string;
}

export interface Verb {
  name: string;
  usage: string;
  help: string;
  open: boolean;
  units: [number, number];
  targets: [number, number];
  params: Param[];
  action?: string;
}

export interface Offer {
  order: string;
  verb: string;
  unit: string;
  due: boolean;
}

export interface Position {
  ruleset: string;
  scenario: string;
  finished: boolean;
  winner?: string;
  warning?: string;
  orders: number;
  turn: number;
  phase: string;
  phase_help?: string;
  active: string;
  sides: string[];
  units: Unit[];
  board?: { width: number; height: number };
  verbs: Verb[];
  legal: Offer[];
}

export interface LogLine {
  line: number;
  turn: number;
  order: string;
  dice: number[];
  verdict?: string;
  by_umpire?: boolean;
}
