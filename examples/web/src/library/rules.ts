// A worker's copy of the library.
import {
  load,
  UmpireError,
  type Changes,
  type GameDescription,
  type Rules,
  type Umpire,
} from "umpire-wargames";

export let umpire: Umpire;

export async function start(wasm: WebAssembly.Module) {
  umpire = await load({ wasm, scripts: true });
}

export interface RulesIn extends Changes {
  /** A built-in ruleset's id, or the file of the user's own. */
  source: string;
}

export const rulesOf = ({ source, ...changes }: RulesIn) => umpire.rules(source, changes);

/** What the forms of a game under these rules are built from. */
export const describeGame = (rules: Rules) => ({
  ...rules.call<GameDescription>("game.describe"),
  actions: rules.describe().actions,
});

export const refusal = (message: string, where = "") =>
  new UmpireError([{ code: "", where, message }]);

/** The result, or else the library's error. */
export function attempt<T>(work: () => T) {
  try {
    return work();
  } catch (error) {
    if (error instanceof UmpireError) return error;
    throw error;
  }
}

/** The result, or nothing if the library refuses. */
export function unlessRefused<T>(work: () => T) {
  const result = attempt(work);
  return result instanceof UmpireError ? undefined : result;
}
