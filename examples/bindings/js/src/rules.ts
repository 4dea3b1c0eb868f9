import { plain, type Call, type Formatted, type Reply } from "./call.js";
import { Game } from "./game.js";
import type * as replies from "./replies.js";
import type * as requests from "./requests.js";
import type { Params } from "./requests.js";
import type { Tables } from "./tables.js";

type Members = requests.Changes & { ruleset?: string; rules?: string | object };

/** A name is one line with no brace. Anything else is the text of a file, or its JSON. */
function scenarioMembers(scenario: requests.Scenario) {
  if (typeof scenario !== "string") return { text: JSON.stringify(plain(scenario, "A scenario")) };
  return /[\r\n{]/.test(scenario) ? { text: scenario } : { scenario };
}

/**
 * A ruleset with any changes to it. Wherever an action is named, a whole request as it is typed
 * will do, such as "fire weapon=rifled attackers=4 range=7".
 */
export class Rules {
  readonly #call: Call;
  readonly #tables: Tables;
  readonly #members: Members;

  /** @internal */
  constructor(call: Call, tables: Tables, members: Members) {
    this.#call = call;
    this.#tables = tables;
    // A fault in the rules shows here, and not at some later ruling.
    call("describe", members);
    this.#members = structuredClone(members);
  }

  /** These rules with further changes. As ever, variants apply first, then charts, then `set`. */
  with(changes: requests.Changes) {
    const { variants = [], charts, set } = this.#members;
    return new Rules(this.#call, this.#tables, {
      ...this.#members,
      ...plain(changes),
      variants: variants.concat(changes.variants ?? []),
      charts: { ...charts, ...plain(changes.charts, "charts") },
      set: { ...set, ...plain(changes.set, "set") },
    });
  }

  /** The actions, with the parameters and outcomes from which a form can be built. */
  describe() {
    return this.call<replies.Description>("describe");
  }

  /** Rules on the dice that were thrown, or else throws them. */
  resolve<const O extends requests.Throw & Formatted>(
    action: string,
    params?: Params,
    options?: O & requests.Throw & Formatted,
  ) {
    return this.#ask<Reply<replies.Ruling, O>>("resolve", action, params, options);
  }

  odds<const O extends requests.OddsOptions>(
    action: string,
    params?: Params,
    options?: O & requests.OddsOptions,
  ) {
    return this.#ask<Reply<replies.Odds, O>>("odds", action, params, options);
  }

  /** The odds across a sweep, and against other rules. */
  compare<const O extends requests.CompareOptions>(
    action: string,
    params?: Params,
    options?: O & requests.CompareOptions,
  ) {
    return this.#ask<Reply<replies.Comparison, O>>("compare", action, params, options);
  }

  /** Plays a scenario many times. */
  battles<const O extends requests.BattlesOptions>(
    scenario: requests.Scenario,
    options?: O & requests.BattlesOptions,
  ) {
    const members = { ...plain(options), ...scenarioMembers(scenario) };
    return this.call<Reply<replies.Battles, O>>("battles", members);
  }

  newGame(scenario: requests.Scenario, options?: requests.GameOptions) {
    const members = { ...this.#members, ...plain(options), ...scenarioMembers(scenario) };
    return new Game(this.#tables, "game.new", members);
  }

  /** Any JSON call under these rules, such as `diff`, `solve`, `rank`, `chart` or `batch`. */
  call<T = replies.Fields>(name: string, members?: object): T {
    return this.#call<T>(name, { ...this.#members, ...plain(members) });
  }

  #ask<T>(name: string, request: string, params?: Params, options?: object) {
    return this.call<T>(name, { ...plain(options), request, params });
  }
}
