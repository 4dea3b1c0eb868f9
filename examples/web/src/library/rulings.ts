// The jobs of one ruling outside a game.
import type { Action, Param, Rules } from "umpire-wargames";
import { exampleValues, given, type Values } from "../parts/values";
import { rulesOf, umpire, unlessRefused, type RulesIn } from "./rules";
import { shareOut, type Die } from "./throws";

export interface Question {
  rules: RulesIn;
  action: string;
  values: Values;
}

export const TRIALS = 5000;
/** Beyond this, trying each rare parameter would hold up the odds. */
const QUICK_ODDS_MS = 30;

const isChoice = ({ options, list }: Param) => !!options && !list;
const isNeededNumber = (param: Param) => !!param.required && !param.options;

/**
 * The options that the rules forbid after the choices above them, such as a way of moving that
 * the unit lacks. One that is only out of range is allowed with other numbers, and stays.
 */
function idleOptions(rules: Rules, action: Action, values: Values) {
  const numbers = action.params.filter(isNeededNumber);
  const numbersFrom = (value: (param: Param) => string | undefined) =>
    Object.fromEntries(numbers.map((param) => [param.name, value(param)]));
  const example = exampleValues(action);
  const trials = [
    numbersFrom(({ name }) => example[name]),
    numbersFrom(({ min = 0 }) => String(Math.max(min, 1))),
    numbersFrom(({ name }) => values[name] ?? example[name]),
  ];
  const choices = action.params.filter((param) => isChoice(param) && !param.rare);
  const idle: Record<string, string[]> = {};
  const chosen: Values = {};
  for (const [index, { name, options = [] }] of choices.entries()) {
    const isForbidden = (option: string) =>
      trials.every((trial) => {
        const params = { ...trial, ...chosen, [name]: option };
        const ruling = unlessRefused(() => rules.resolve(action.name, params, { dice: [] }));
        return ruling?.status === "not_allowed";
      });
    const forbidden = index ? options.map((option) => option.name).filter(isForbidden) : [];
    if (forbidden.length < options.length) idle[name] = forbidden;
    if (values[name] && !idle[name]?.includes(values[name])) chosen[name] = values[name];
  }
  return idle;
}

/** The rare parameters that change the odds now, but not without the things that were added. */
function awakened(rules: Rules, action: Action, values: Values) {
  const lists = action.params.filter((param) => param.list && !param.required);
  const plain = { ...values, ...Object.fromEntries(lists.map(({ name }) => [name, undefined])) };
  const oddsOf = (params: Partial<Values>) =>
    JSON.stringify(unlessRefused(() => rules.odds(action.name, params).outcomes));
  const matters = ({ name, type }: Param, params: Partial<Values>) =>
    oddsOf({ ...params, [name]: type === "flag" ? "yes" : "2" }) !==
    oddsOf({ ...params, [name]: undefined });
  if (!lists.some(({ name }) => values[name])) return [];
  return action.params
    .filter((param) => param.rare && ["flag", "count"].includes(param.type))
    .filter((param) => matters(param, values) && !matters(param, plain))
    .map(({ name }) => name);
}

/** Leaves out the values that the form does not show, so that none counts unseen. */
export function readQuestion({ rules: source, action: name, values }: Question) {
  const rules = rulesOf(source);
  const [action] = rules.call<{ actions: [Action] }>("describe", { action: name }).actions;
  const idle = idleOptions(rules, action, given(action.params, values));
  const shown = Object.entries(values).filter(([key, value]) => !idle[key]?.includes(value));
  return { rules, action, idle, params: given(action.params, Object.fromEntries(shown)) };
}

export const jobs = {
  rulesets: () => umpire.rulesets(),

  describe: ({ rules }: { rules: RulesIn }) => rulesOf(rules).describe(),

  idleOptions: (question: Question) => readQuestion(question).idle,

  ruling(question: Question & { dice: Die[]; roll?: boolean }) {
    const { rules, action, params } = readQuestion(question);
    const rule = (dice: string[]) => rules.resolve(action.name, params, { dice });
    return { ...shareOut(rule, question.dice, question.roll), params };
  },

  odds(question: Question) {
    const { rules, action, params } = readQuestion(question);
    const began = performance.now();
    const odds = rules.odds(action.name, params, { or_simulate: TRIALS, seed: 1 });
    const isQuick = performance.now() - began < QUICK_ODDS_MS;
    return { odds, awakened: isQuick ? awakened(rules, action, params) : [] };
  },
};
