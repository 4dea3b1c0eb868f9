// The library keeps only so many games open, and a finaliser may never run. So the game that has
// lain idle longest is put away as its journal, and is opened again if it is ever used.
import { plain, type Call } from "./call.js";
import type { Text } from "./replies.js";

/** Half of the library's limit, which leaves room for games opened through `call`. */
const MOST_OPEN = 32;

/** Where one game is now. With neither member, it has been closed. */
export interface Table {
  id?: number;
  journal?: string;
}

export class Tables {
  readonly #call: Call;
  /** The longest idle comes first. */
  readonly #open = new Set<Table>();

  constructor(call: Call) {
    this.#call = call;
  }

  /** Makes a call that opens a game. */
  open(name: string, members: object, table: Table = {}) {
    const { game_id, warning } = this.#call<{ game_id: number; warning?: string }>(name, members);
    Object.assign(table, { id: game_id, journal: undefined });
    this.#open.add(table);
    const [idle] = this.#open;
    if (idle && this.#open.size > MOST_OPEN) {
      const journal = this.#call<Text>("game.journal", { game: idle.id }).text;
      this.close(idle);
      idle.journal = journal;
    }
    return { table, warning };
  }

  /** The number by which the library knows the game, until the next one is opened. */
  idOf(table: Table) {
    if (table.journal) this.open("game.open", { text: table.journal }, table);
    if (!this.#open.delete(table)) throw new Error("This game has been closed");
    this.#open.add(table);
    return table.id;
  }

  call<T>(table: Table, name: string, members?: object) {
    return this.#call<T>(name, { ...plain(members), game: this.idOf(table) });
  }

  close(table: Table) {
    if (this.#open.delete(table)) this.#call("game.close", { game: table.id });
    table.id = table.journal = undefined;
  }
}
