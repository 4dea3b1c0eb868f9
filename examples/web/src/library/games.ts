// The jobs of a game in play. Each takes a journal, and one that changes the game gives another.
import type { Game, OrderRuling, Text } from "umpire-wargames";
import { headerOf, stampOf } from "./journal";
import { describeGame, refusal, umpire, unlessRefused } from "./rules";
import { shareOut, type Die } from "./throws";

export interface Moment {
  journal: string;
  /** The line of an order, for the game as it stood before that was given. */
  before?: number;
}

const MOST_KEPT = 4;
const kept = new Map<string, Game>();

const keyOf = ({ journal, before }: Moment) => `${stampOf(journal)} ${before}`;

function keepOpen(moment: Moment, game: Game) {
  kept.delete(keyOf(moment));
  kept.set(keyOf(moment), game);
  for (const [key, oldest] of [...kept].slice(0, -MOST_KEPT)) {
    oldest.close();
    kept.delete(key);
  }
  return game;
}

function open({ journal, before }: Moment) {
  const game = umpire.openGame(journal, { name: "The game" });
  if (before === undefined) return game;
  const log = game.log();
  const index = log.findIndex(({ line }) => line === before);
  if (index < 0) throw refusal("That order has since been taken back or amended.");
  game.undo(log.length - index);
  return game;
}

/** A game that must be left as it is. */
export const gameAt = (moment: Moment) => keepOpen(moment, kept.get(keyOf(moment)) ?? open(moment));

export function onCopy<T>(moment: Moment, work: (copy: Game) => T) {
  const copy = gameAt(moment).clone();
  try {
    return work(copy);
  } finally {
    copy.close();
  }
}

function changing<T>(journal: string, work: (game: Game) => T) {
  const game = gameAt({ journal });
  const reply = work(game);
  kept.delete(keyOf({ journal }));
  const after = game.journal();
  keepOpen({ journal: after }, game);
  return { reply, journal: after };
}

/** A game keeps the rules that it began with. */
function rulesOfGame(journal: string) {
  const { ruleset = "", rules: own, changes = [], strict } = headerOf(journal) ?? {};
  const variants = changes.map(({ name, variant }) => variant ?? name);
  // The game still opens if a later release refuses a figure of its variants.
  const rules =
    unlessRefused(() => umpire.rules(own ?? ruleset, { variants })) ?? umpire.rules(own ?? ruleset);
  return {
    ...describeGame(rules),
    inForce: [...changes.map(({ name }) => name), ...(strict ? ["No house values"] : [])],
  };
}

interface Attempt extends Moment {
  order: string;
  dice: Die[];
  /** Throws the dice that are lacking. */
  roll?: boolean;
}

export const jobs = {
  game(moment: Moment) {
    const { journal } = moment;
    const position = gameAt(moment).show();
    return { position, log: gameAt({ journal }).log(), rules: rulesOfGame(journal) };
  },

  sidesView({ journal, side }: { journal: string; side: string }) {
    const game = gameAt({ journal });
    const { log } = game.report({ side });
    return { position: game.show({ side }), log, rules: rulesOfGame(journal) };
  },

  legalOrders: ({ unit, ...moment }: Moment & { unit: string }) => ({
    unit,
    legal: gameAt(moment).legal({ unit }).legal,
  }),

  /** What an order would come to with these dice. */
  tryOrder: ({ order, dice, roll, ...moment }: Attempt) =>
    onCopy(moment, (copy) => shareOut((faces) => copy.order(order, { dice: faces }), dice, roll)),

  /** Gives the order if it can, or with `before` amends that line. Spare dice must be allowed. */
  give(attempt: Attempt & { allowSpare: boolean }) {
    const { journal, before, order } = attempt;
    const thrown = jobs.tryOrder(attempt);
    const faces = thrown.throws.flatMap((each) => each.dice.map(({ face }) => face));
    if (thrown.ruling.status !== "resolved" || (thrown.spare.length && !attempt.allowSpare))
      return { thrown, journal };
    const { reply, journal: after } = changing(journal, (game) =>
      before === undefined
        ? game.order(order, { dice: faces })
        : game.amend(before, order, { dice: faces }),
    );
    if (reply.status !== "resolved")
      throw refusal(
        `${reply.verdict}. To change both, undo back to this order and give them again.`,
      );
    const ruling: OrderRuling = { ...thrown.ruling, line: reply.line };
    const ruledAgain = "ruled_again" in reply ? reply.ruled_again?.slice(1) : [];
    return { thrown: { ...thrown, ruling }, journal: after, ruledAgain };
  },

  undo: ({ journal }: Moment) => changing(journal, (game) => game.undo()).journal,

  paper({ journal, call, ...members }: Moment & { call: string; format: string; side?: string }) {
    return gameAt({ journal }).call<Text>(call, members).text;
  },
};
