// What a tap means. Each meaning is looked for among the legal orders that the library lists.
import type { LegalOrder } from "umpire-wargames";
import type { Tap } from "../board/board";
import { distinct, toggled, type Values } from "../parts/values";
import { isDemanded, isUmpires, paramsOf, verbNamed, type Described } from "./forms";
import { BLANK, noOrder, readOrder, type Order } from "./order";

export interface Offer extends Order {
  text: string;
  due: boolean;
  /** On a table it stands for any place within this many inches. */
  reach?: number;
}

export function orderReader(game: Described) {
  const { position } = game;
  const names = new Set(position.units.map(({ name }) => name));
  const keys = new Map(
    position.verbs.map(({ name }) => [
      name,
      paramsOf(game, name, position.units[0]).map((param) => param.name),
    ]),
  );
  return (text: string) => readOrder(text, names, (verb) => keys.get(verb));
}

export function offersOf(game: Described, legal: LegalOrder[]): Offer[] {
  const read = orderReader(game);
  const rank = (name: string) => game.position.verbs.findIndex((verb) => verb.name === name);
  const inOrderOfVerbs = legal.toSorted((a, b) => rank(a.verb) - rank(b.verb));
  return inOrderOfVerbs.map(({ order: text, due, reach, verb, unit }) => {
    const order = read(text);
    return { ...order, verb, units: order.typed && unit ? [unit] : order.units, text, due, reach };
  });
}

export const isAimed = ({ targets, to, at }: Order) => !!(targets.length || to || at);

function hasAimOf(offer: Offer, { targets, to, at }: Order) {
  if (to) return offer.to === to || offer.reach !== undefined;
  if (at) return offer.at === at;
  return targets.length ? offer.targets.includes(targets[0] ?? "") : true;
}

/** The legal orders with this verb, and with its target or place if it has one. */
export const matching = (offers: Offer[], order: Order) =>
  offers.filter((offer) => offer.verb === order.verb && hasAimOf(offer, order));

export const agrees = (offer: Offer, values: Values) =>
  Object.entries(offer.values).every(
    ([key, value]) => (values[key] ?? value) === value || value === BLANK,
  );

/** The keys that every one of the offers has, with the values that they take. */
export function sharedValues(offers: Offer[]) {
  const keys = Object.keys(offers[0]?.values ?? {}).filter((key) =>
    offers.every(({ values }) => key in values),
  );
  return new Map(keys.map((key) => [key, distinct(offers.map(({ values }) => values[key] ?? ""))]));
}

/** Fills in what the rules leave no choice about, and takes out what they do not allow. */
export function completed({ position }: Described, offers: Offer[], order: Order): Order {
  const found = matching(offers, order);
  const verb = verbNamed(position, order.verb);
  const values = { ...order.values };
  for (const [key, [only = "", ...others]] of sharedValues(found)) {
    if (only !== BLANK && ![only, ...others].includes(values[key] ?? "")) delete values[key];
    // A gunner is asked for his shot even if only one will do, since it may be wasted.
    if (only !== BLANK && !others.length && verb && !isDemanded(verb, key)) values[key] = only;
  }
  const [first] = found;
  const isJoint = isAimed(order) && found.every(({ units }) => units.length > 1);
  const mustTurn = !!order.to && found.every(({ facing, reach }) => facing && reach === undefined);
  return {
    ...order,
    values,
    units: first && isJoint && order.units.length === 1 ? first.units : order.units,
    facing: order.facing ?? (mustTurn ? first?.facing : undefined),
  };
}

/** The order that a unit starts with when it is picked: the one that it owes, or else its first. */
export function opening(game: Described, offers: Offer[]): Partial<Order> {
  const due = offers.filter((offer) => offer.due);
  const [first] = due.length ? due : offers;
  if (!first) return {};
  const isOnly =
    due.length === 1 && offers.every(({ verb, to }) => verb !== first.verb || to === first.to);
  const start = isOnly
    ? { ...first, values: {} }
    : { ...noOrder, verb: first.verb, units: first.units.slice(0, 1) };
  const { verb, units, targets, to, at, facing, values } = completed(game, offers, start);
  return { verb, units, targets, to, at, facing, values };
}

type Aim = Pick<Order, "targets" | "to" | "at">;

export const noAim: Aim = { targets: [], to: undefined, at: undefined };

/** The order pointed at the first of these aims that is legal, by its own verb if that will do. */
function legallyAimed(game: Described, offers: Offer[], order: Order, aims: Partial<Aim>[]) {
  // A verb that is not among the legal ones was picked on purpose, and is not swapped for one.
  if (order.verb && !offers.some(({ verb }) => verb === order.verb)) return undefined;
  for (const verb of distinct([order.verb, ...offers.map((offer) => offer.verb)]))
    for (const aim of aims) {
      const values = verb === order.verb ? order.values : {};
      const aimed = { ...order, ...noAim, ...aim, verb, values, facing: undefined };
      if (matching(offers, aimed).length) return completed(game, offers, aimed);
    }
  return undefined;
}

export function withTarget(game: Described, offers: Offer[], order: Order, target: string) {
  const { position } = game;
  const takesTarget = (name: string) => !!verbNamed(position, name)?.targets[1];
  const legal = legallyAimed(game, offers, order, [{ targets: [target] }]);
  if (legal) return legal;
  // The library's refusal then says why not.
  const attacks = position.verbs.filter(
    ({ name, open, targets }) => open && targets[0] && !isUmpires(position, name),
  );
  const own = offers.find(({ targets }) => targets.length)?.verb;
  const verb = takesTarget(order.verb) ? order.verb : (own ?? attacks[0]?.name);
  return verb
    ? {
        ...order,
        ...noAim,
        targets: [target],
        verb,
        values: verb === order.verb ? order.values : {},
      }
    : undefined;
}

export function withPlace(game: Described, offers: Offer[], order: Order, place: string) {
  const { position } = game;
  if (isUmpires(position, order.verb))
    return ["set", "add"].includes(order.verb)
      ? { ...order, values: { ...order.values, at: place } }
      : undefined;
  const legal = legallyAimed(game, offers, order, [{ to: place }, { at: place }]);
  const usage = verbNamed(position, order.verb)?.usage ?? "";
  if (legal)
    return {
      ...legal,
      facing: legal.facing ?? (legal.verb === order.verb ? order.facing : undefined),
    };
  if (/\bto [A-Z]/.test(usage)) return { ...order, ...noAim, to: place };
  return /\bat (\S+\|)?(PLACE|SQUARE|HEX)/.test(usage)
    ? { ...order, ...noAim, at: place }
    : undefined;
}

export function withAnother({ position }: Described, order: Order, name: string): Order {
  const sideOf = (unit?: string) => position.units.find((other) => other.name === unit)?.side;
  if (sideOf(name) !== sideOf(order.units[0]))
    return { ...order, ...noAim, targets: toggled(order.targets, name) };
  return name === order.units[0] ? order : { ...order, units: toggled(order.units, name) };
}

/** What the order becomes, or else the unit that is picked in its place. */
export function meaningOf(
  game: Described,
  offers: Offer[],
  order: Order,
  tap: Tap,
): Order | string | undefined {
  const { position } = game;
  const unitNamed = (name?: string) => position.units.find((unit) => unit.name === name);
  const actor = unitNamed(order.units[0]);
  const tapped = unitNamed(tap.units[0]);
  if (order.typed !== undefined) return tapped?.name;
  if (!tapped || (["add", "set"].includes(order.verb) && tap.place && tapped !== actor))
    return tap.place && (actor || order.verb)
      ? withPlace(game, offers, order, tap.place)
      : undefined;
  if (tapped === actor) return undefined;
  if (!actor || !order.verb) return tapped.name;
  if (order.verb === "merge") return withTarget(game, offers, order, tapped.name);
  if (isUmpires(position, order.verb)) return tapped.name;

  const isOffered = offers.some(({ targets }) => targets.includes(tapped.name));
  if (isOffered) return withTarget(game, offers, order, tapped.name);
  const isOpen =
    tap.place && offers.some(({ to, reach }) => to === tap.place && reach === undefined);
  if (isOpen && tap.place) return withPlace(game, offers, order, tap.place);
  return (
    (tapped.side !== actor.side && withTarget(game, offers, order, tapped.name)) || tapped.name
  );
}
