// A game in play: its position, the order that is being made up, and the giving of it.
import { useMemo, useRef, useState } from "preact/hooks";
import type { Fault, LogLine } from "umpire-wargames";
import type { Tap } from "../board/board";
import { run, useJob, type Output } from "../library/client";
import { stampOf } from "../library/journal";
import { diceOf, emptyHand, withTyped, type Hand } from "../parts/dice";
import { toast } from "../parts/toast";
import { newId, read, write } from "../store/store";
import { edit, type Thing } from "../store/things";
import { paramsOf } from "./forms";
import { isAimed, meaningOf, offersOf, opening, orderReader, withAnother } from "./offers";
import { noOrder, textOfOrder, type Order } from "./order";

export interface Draft extends Order, Hand {
  /** The game records this when the order is given, which is what empties the draft. */
  id: string;
  /** The line of the order that it is to replace. */
  amends?: number;
  /** Each tap adds a unit or a target. */
  several?: boolean;
  /** The last tap, which may have meant something else. */
  tap?: Tap;
}

/** The last order, as it was ruled on. It holds only for the journal that it stamps. */
export type Last = Omit<Output<"give">, "journal"> & { stamp: string; order: string };

export const noDraft: Draft = {
  ...noOrder,
  ...emptyHand,
  id: "",
  amends: undefined,
  several: false,
  tap: undefined,
};

export function draftOf(key: string) {
  const draft = read<Draft>(`order/${key}`);
  return draft && draft.id !== read<Thing>(key)?.given ? draft : noDraft;
}

export type Loaded = Output<"game">;

export function usePlay(key: string, journal: string, game: Loaded) {
  const { position } = game;
  const draft = draftOf(key);
  const moment = { journal, before: draft.amends };
  const unit = position.units.find(({ name }) => name === draft.units[0]);
  const [trouble, setTrouble] = useState<{ about: string; faults: Fault[] }>();
  const isGiving = useRef(false);

  const everyones = useMemo(() => offersOf(game, position.legal), [game]);
  const { value: listed, busy: isListing } = useJob(
    "legalOrders",
    unit && { ...moment, unit: unit.name },
  );
  const briefOffers = (name?: string) => everyones.filter(({ units }) => units[0] === name);
  const offers = useMemo(
    () =>
      unit && listed?.unit === unit.name && !isListing
        ? offersOf(game, listed.legal)
        : briefOffers(unit?.name),
    [game, listed, isListing, unit],
  );
  const textOf = (order: Order) =>
    textOfOrder(
      order,
      paramsOf(game, order.verb, unit).map(({ name }) => name),
    );

  const put = (next: Draft) => write(`order/${key}`, { ...next, id: next.id || newId() });
  const alter = (part: Partial<Draft>) => put({ ...draftOf(key), ...part });

  /** Starts another order. One that was under way can be put back. */
  function start(part: Partial<Draft> = {}) {
    const old = draftOf(key);
    const isBegun =
      isAimed(old) || old.dice.length || Object.keys(old.values).length || old.facing || old.typed;
    if (isBegun) toast(`Not given: ${textOf(old)}`, () => put({ ...old, id: "" }));
    put({ ...noDraft, ...part });
  }

  const picking = (name: string) => ({
    ...noDraft,
    units: [name],
    ...opening(game, briefOffers(name)),
    amends: draft.amends,
  });

  function onTap(tap: Tap) {
    const now = draftOf(key);
    const [name] = tap.units;
    if (now.several && name) return alter(withAnother(game, now, name));
    const meaning = meaningOf(game, offers, now, tap);
    if (typeof meaning === "string") start({ ...picking(meaning), tap });
    else if (meaning || name) alter({ ...meaning, tap });
  }

  /** Saves the journal, unless another tab has changed the game since `before`. */
  async function advance(before: string, after: string, given?: string) {
    const saved = await edit(key, ({ text }) => (text === before ? { text: after, given } : {}));
    if (saved?.text !== after)
      toast("The game has moved on in another tab. Look again before you go on.");
    return saved?.text === after;
  }

  /** With `allowSpare`, the umpire has seen any dice that are left over. */
  async function give(order: Draft, options: { roll?: boolean; allowSpare?: boolean } = {}) {
    const seen = JSON.stringify(draftOf(key));
    const before = read<Thing>(key)?.text ?? "";
    const text = textOf(order);
    const { roll, allowSpare = false } = options;
    const input = {
      journal: before,
      before: order.amends,
      order: text,
      dice: order.dice,
      roll,
      allowSpare,
    };
    const { value, faults } = await run("give", input);
    // A later tap has its own turn.
    if (JSON.stringify(draftOf(key)) !== seen || read<Thing>(key)?.text !== before) return;
    setTrouble({ about: text + JSON.stringify(order.dice), faults });
    if (!value || value.journal === before)
      return put({ ...order, dice: value && roll ? diceOf(value.thrown) : order.dice });
    const { journal: after, ...ruled } = value;
    write(`last/${key}`, { ...ruled, stamp: stampOf(after), order: text });
    await advance(before, after, draftOf(key).id || read<Thing>(key)?.given);
  }

  /** For a button that does not wait on a draft, and so would work twice over. */
  async function once(work: () => Promise<unknown>) {
    if (isGiving.current) return;
    isGiving.current = true;
    await work().finally(() => (isGiving.current = false));
  }

  const drafted = ({ order, dice }: LogLine, part: Partial<Draft> = {}) => ({
    ...orderReader(game)(order),
    dice: dice.map((face) => ({ face: String(face) })),
    ...part,
  });

  async function undo() {
    const entry = game.log.at(-1);
    const { value } = await run("undo", { journal });
    if (!entry || !value || !(await advance(journal, value, read<Thing>(key)?.given))) return;
    const offer = () => start(drafted(entry));
    if (entry.order === "next" && !entry.dice.length) toast("Went back a phase", offer);
    else offer();
  }

  const last = read<Last>(`last/${key}`);
  const order = textOf(draft);
  return {
    ...{ game, moment, draft, order, unit, offers, everyones },
    last: last?.stamp === stampOf(journal) ? last : undefined,
    /** Why the order that could be ruled on could not be given. */
    trouble: trouble?.about === order + JSON.stringify(draft.dice) ? trouble.faults : [],
    ...{ alter, start, onTap, textOf },
    pick: (name: string) => put({ ...picking(name), tap: draft.tap }),
    amend: (entry: LogLine, part?: Partial<Draft>) =>
      start(drafted(entry, { amends: entry.line, ...part })),
    undo: () => void once(undo),
    next: () => void once(() => give({ ...noDraft, verb: "next" })),
    give: () => void give(draftOf(key), { allowSpare: true }),
    roll(thrown: Parameters<typeof withTyped>[1]) {
      const hand = withTyped(draftOf(key), thrown);
      if (hand) void give({ ...draftOf(key), ...hand }, { roll: true });
    },
    /** The die that completes an order gives it. */
    alterHand(change: (hand: Hand) => Hand | undefined) {
      const old = draftOf(key);
      const hand = change(old);
      if (!hand) return;
      alter(hand);
      if (hand.dice !== old.dice && hand.dice.length >= old.dice.length) void give(draftOf(key));
    },
  };
}

export type Play = ReturnType<typeof usePlay>;
