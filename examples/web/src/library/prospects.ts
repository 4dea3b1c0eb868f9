// What a unit could do: the odds of its orders, the ground that it sees, and how far it gets.
import type { Game, Odds, Scalar } from "umpire-wargames";
import { gameAt, onCopy, type Moment } from "./games";
import { unlessRefused } from "./rules";
import { shareOut } from "./throws";

export interface Prospect {
  odds?: Odds;
  /** For an order that throws outside any one ruling: what each fall of its die would do. */
  falls?: { verdict: string; chance: number }[];
  /** What its target stands to suffer. */
  losses?: number;
  chance?: number;
}

const MOST_FACES = 20;

function fallsOf(copy: Game, order: string, target?: string): Prospect {
  const [first] = shareOut((dice) => copy.order(order, { dice }), []).throws;
  if (first?.wanted !== 1 || first.faces.length > MOST_FACES) return {};
  const chances = new Map<string, number>();
  let chance = 0;
  for (const face of first.faces) {
    const { status, verdict, events } = copy.order(order, { dice: [face] });
    if (status !== "resolved") return {};
    copy.undo();
    chances.set(verdict, (chances.get(verdict) ?? 0) + 1 / first.faces.length);
    if (events?.some(({ unit }) => unit === target)) chance += 1 / first.faces.length;
  }
  return { falls: [...chances].map(([verdict, chance]) => ({ verdict, chance })), chance };
}

function prospectOf(moment: Moment, order: string, target?: string): Prospect {
  const odds = unlessRefused(() => gameAt(moment).odds(order));
  if (!odds)
    return unlessRefused(() => onCopy(moment, (copy) => fallsOf(copy, order, target))) ?? {};
  const losses = odds.mean?.defender_losses;
  const states = odds.outcomes?.filter(({ outcome }) => "defender_state" in outcome) ?? [];
  const shaken = states.filter(({ outcome }) => outcome.defender_state !== "holds");
  const chance = shaken.reduce((sum, { probability }) => sum + probability, 0);
  return { odds, losses, chance: states.length ? chance : undefined };
}

export const jobs = {
  prospects: ({ orders, ...moment }: Moment & { orders: [string, string?][] }) =>
    Object.fromEntries(orders.map(([order, target]) => [order, prospectOf(moment, order, target)])),

  /** The values that the game gives the order's ruling. They are settled before any throw. */
  supplied: ({ order, action, ...moment }: Moment & { order: string; action: string }) =>
    onCopy(moment, (copy) => {
      const ruling = unlessRefused(() => copy.order(order))?.rulings?.[0];
      return (ruling?.action === action ? ruling.params : {}) as Record<string, Scalar>;
    }),

  /** Those of the places that the unit bears on and has a clear line to. */
  inSight({ unit, places, ...moment }: Moment & { unit: string; places: string[] }) {
    const game = gameAt(moment);
    return places.filter((to) => {
      const line = unlessRefused(() => game.call("game.sight", { from: unit, to }));
      return line?.in_arc && line.clear;
    });
  },

  range: ({ from, to, ...moment }: Moment & { from: string; to: string }) =>
    gameAt(moment).call<{ range: number }>("game.sight", { from, to }).range,

  /** The index of the last order that is allowed, of some that go ever further. */
  farthest: ({ orders, ...moment }: Moment & { orders: string[] }) =>
    onCopy(moment, (copy) => {
      let [allowed, refused] = [-1, orders.length];
      while (refused - allowed > 1) {
        const middle = Math.floor((allowed + refused) / 2);
        const ruling = unlessRefused(() => copy.order(orders[middle] ?? "", { dice: [] }));
        if (ruling?.status === "resolved") copy.undo();
        if (ruling && ruling.status !== "not_allowed") allowed = middle;
        else refused = middle;
      }
      return allowed;
    }),
};
