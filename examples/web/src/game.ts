// The open game. The library holds it, and its journal is stored after every order.
import { useEffect, useState } from "preact/hooks";
import { bareRuleset } from "./changes";
import { call } from "./library";
import { failed, faultsOf } from "./replies";
import type {
  Action,
  Description,
  Fault,
  LogLine,
  Position,
  Reply,
  Ruleset,
  Ruling,
  Text,
} from "./replies";
import { recall, remember, storageKey } from "./storage";

export interface Game {
  id: number;
  position: Position;
  journal: string;
  log: LogLine[];
  board?: string;
  /** The names of the variants, charts and settings that the game began with. */
  changes: string[];
  actions: Action[];
  /** A user's ruleset, as the journal holds it. */
  ownRules?: Ruleset;
}

interface Header {
  rules?: { title?: string };
  strict?: boolean;
  changes?: { name: string; variant?: object }[];
}

function must<T extends object>(reply: Reply<T>): T {
  if (failed(reply)) throw new Error(reply.errors[0]?.message);
  return reply;
}

function read(id: number): Game {
  const position = must(call<Position>("game.show", { game: id }));
  const journal = must(call<Text>("game.journal", { game: id })).text;
  const {
    changes = [],
    strict,
    rules,
  } = JSON.parse(journal.trimStart().split("\n", 1)[0] ?? "") as Header;
  const variants = changes.map(({ name, variant }) => variant ?? name);
  const described = call<Description>("describe", { ruleset: position.ruleset, rules, variants });
  return {
    id,
    position,
    journal,
    log: must(call<{ log: LogLine[] }>("game.report", { game: id })).log,
    board: position.board && must(call<Text>("game.show", { game: id, format: "svg" })).text,
    changes: [...changes.map(({ name }) => name), ...(strict ? ["no house values"] : [])],
    actions: failed(described) ? [] : described.actions,
    ownRules: rules && {
      ...bareRuleset(position.ruleset),
      title: rules.title ?? position.ruleset,
      packed: JSON.stringify(rules),
    },
  };
}

interface State {
  game?: Game;
  /** Whether the browser has the latest journal. */
  kept: boolean;
  /** A stored journal that will not open, which the user may still want. */
  damaged?: { text: string; faults: Fault[] };
}

function restore(): State {
  const text = recall<string>("journal");
  if (!text) return { kept: true };
  const reply = call<{ game_id: number }>("game.open", { text, name: "the stored game" });
  return failed(reply)
    ? { kept: true, damaged: { text, faults: reply.errors } }
    : { kept: true, game: read(reply.game_id) };
}

export function useGame() {
  const [state, setState] = useState(restore);
  const id = state.game?.id;
  useEffect(() => () => void (id && call("game.close", { game: id })), [id]);

  // Following another tab keeps this one from writing an older game over it.
  useEffect(() => {
    function follow({ key }: StorageEvent) {
      if (key === storageKey("journal") && state.kept) setState(restore());
    }
    function warn(event: Event) {
      if (!state.kept) event.preventDefault();
    }
    addEventListener("storage", follow);
    addEventListener("beforeunload", warn);
    return () => {
      removeEventListener("storage", follow);
      removeEventListener("beforeunload", warn);
    };
  }, [state.kept]);

  function keep(gameId: number) {
    const game = read(gameId);
    setState({ game, kept: remember("journal", game.journal) });
  }

  return {
    ...state,
    begin(name: "game.new" | "game.open", members: object) {
      const reply = call<{ game_id: number }>(name, members);
      if (!failed(reply)) keep(reply.game_id);
      return faultsOf(reply);
    },
    play(name: "game.order" | "game.undo", members: object = {}) {
      const reply = call<Ruling & { order?: string }>(name, { game: id, ...members });
      if (id && !failed(reply) && reply.status === "resolved") keep(id);
      return reply;
    },
    end() {
      remember("journal", null);
      setState({ kept: true });
    },
  };
}

export type GameKeeper = ReturnType<typeof useGame>;
