import { plain, type Formatted, type LongWork, type Reply } from "./call.js";
import type * as replies from "./replies.js";
import type { Dice, Players, Seed, Throw } from "./requests.js";
import type { Table, Tables } from "./tables.js";

export interface View extends Formatted {
  /** Gives only what this side knows. Without it, the reply is for the umpire alone. */
  side?: string;
}

export interface OrderOptions extends Throw, Formatted {
  /** Reuses the dice of the order that was last taken back. */
  same_dice?: boolean;
}

/** A whole game. It need not be closed. */
export class Game {
  readonly #tables: Tables;
  readonly #table: Table;
  /** What the library had to say about the file, such as a column that it kept as a label. */
  readonly warning?: string;

  /** @internal */
  constructor(tables: Tables, name: string, members: object) {
    const { table, warning } = tables.open(name, members);
    this.#tables = tables;
    this.#table = table;
    this.warning = warning;
  }

  /** Gives an order as it is typed. One that is not `resolved` changes nothing. */
  order<const O extends OrderOptions>(order: string, options?: O & OrderOptions) {
    return this.call<Reply<replies.OrderRuling, O>>("game.order", { ...plain(options), order });
  }

  /** The odds of an order, without giving it. */
  odds<const O extends Formatted>(order: string, options?: O & Formatted) {
    return this.call<Reply<replies.Odds, O>>("game.order", {
      ...plain(options),
      order,
      odds: true,
    });
  }

  undo(orders = 1) {
    return this.call<replies.Undone>("game.undo", { orders });
  }

  redo(options?: { dice?: Dice }) {
    return this.call<replies.OrderRuling>("game.redo", options);
  }

  /** Replaces the order on a line of the log, and rules on the later ones again. */
  amend(line: number, order: string, options?: { dice?: Dice }) {
    return this.call<replies.Amendment>("game.amend", { ...plain(options), line, order });
  }

  show<const O extends View>(options?: O & View) {
    return this.call<Reply<replies.Position, O>>("game.show", options);
  }

  legal(options?: { unit?: string; side?: string }) {
    return this.call<replies.Legal>("game.legal", options);
  }

  report<const O extends View>(options?: O & View) {
    return this.call<Reply<replies.Report, O>>("game.report", options);
  }

  /** The orders that stand, with the numbers of their lines. */
  log(options?: { orders?: number }) {
    return this.call<{ log: replies.LogLine[] }>("game.log", options).log;
  }

  /** Plays both sides, to the end or for so many orders. */
  auto(options?: LongWork & { orders?: number; players?: Players }) {
    // The library would take 0 for no limit.
    if (options?.orders === 0) throw new RangeError("orders must be at least 1");
    return this.call<replies.Played>("game.auto", options);
  }

  /** A copy to look ahead on, which has dice of its own. */
  clone(options?: { seed?: Seed }) {
    const game = this.#tables.idOf(this.#table);
    return new Game(this.#tables, "game.clone", { ...plain(options), game });
  }

  /** The whole game as the text of a file, which `openGame` and the command read. */
  journal(options?: never) {
    // It is passed on so that one who asks for a side's journal is refused.
    return this.call<replies.Text>("game.journal", options).text;
  }

  /** Any JSON call on this game, such as `game.sight`. */
  call<T = replies.Fields>(name: string, members?: object): T {
    return this.#tables.call<T>(this.#table, name, members);
  }

  /** Frees the game at once. */
  close() {
    this.#tables.close(this.#table);
  }
}
