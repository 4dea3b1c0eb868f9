// What the order in hand still lacks, what it would come to, and what to draw for it.
import type { Fault } from "umpire-wargames";
import type { Plan } from "../board/board";
import { distance, type Geometry } from "../board/geometry";
import { useJob } from "../library/client";
import type { Prospect } from "../library/prospects";
import { distinct } from "../parts/values";
import { counted, percent, rounded, words } from "../parts/words";
import { actionOf, isUmpires, paramsOf, verbNamed } from "./forms";
import { agrees, isAimed, matching, sharedValues, type Offer } from "./offers";
import { BLANK } from "./order";
import type { Play } from "./play";

const MOST_PROSPECTS = 60;

/** What a target stands to suffer, in a few letters. */
export function inBrief({ losses, chance }: Prospect = {}) {
  if (losses || (losses === 0 && !chance)) return losses ? `−${rounded(losses, 1)}` : "no effect";
  return chance === undefined ? "" : percent(chance);
}

const worth = ({ losses = 0, chance = 0 }: Prospect = {}) => losses + chance;

/** A prompt, if the order is not yet worth putting to the library. */
function lackOf({ game, draft, unit, offers }: Play) {
  const { position } = game;
  const verb = verbNamed(position, draft.verb);
  if (draft.typed !== undefined) return draft.typed.trim() ? undefined : "Type an order";
  if (!verb) return `${unit?.name ?? "The unit"} has no order to give now. Try one to see why`;
  const own = offers.filter((offer) => offer.verb === verb.name);
  const isOwedAsIs = own.some((offer) => offer.due && !isAimed(offer));
  const isSet = !!draft.facing || Object.keys(draft.values).length > 0;
  if (draft.units.length < verb.units[0])
    return `Pick ${counted(verb.units[0] - draft.units.length, "more unit")}`;
  if (!isAimed(draft) && !isOwedAsIs) {
    const needsAim = own.length ? own.every(isAimed) : verb.targets[0] > 0;
    if (own.some(({ to }) => to) && !isSet) return "Tap where it goes";
    if (needsAim && !own.some(({ reach }) => reach))
      return own[0]?.to ? "Tap where it goes" : "Tap the target";
  }
  const lacking =
    [...sharedValues(matching(offers, draft)).keys()].find((key) => !draft.values[key]?.trim()) ??
    paramsOf(game, verb.name, unit).find(
      ({ name, required }) => required && !draft.values[name]?.trim(),
    )?.name;
  if (lacking) return `Give the ${words(lacking)}`;
  return isUmpires(position, "set") && verb.name === "set" && !isSet
    ? "Change what you like"
    : undefined;
}

function useProspects({ moment, draft, offers, everyones }: Play) {
  const isSure = ({ values }: Offer) => !Object.values(values).includes(BLANK);
  const asked = draft.units.length
    ? offers.filter(({ targets }) => targets.length)
    : everyones.filter(({ due, to }) => due && !to);
  const orders = asked
    .filter(isSure)
    .slice(0, MOST_PROSPECTS)
    .map(({ text, targets }): [string, string?] => [text, targets[0]]);
  const { value = {}, busy } = useJob(
    "prospects",
    orders.length ? { ...moment, orders } : undefined,
    { slow: true },
  );
  const of = ({ text }: Offer) => (busy ? undefined : value[text]);
  /** The best that any of the offers can do. */
  const best = (some: Offer[]) => inBrief(some.map(of).sort((a, b) => worth(b) - worth(a))[0]);
  return { of, best };
}

function usePlan({ moment, draft, unit, offers }: Play, geometry: Geometry | undefined): Plan {
  const from = unit?.at && geometry?.centre(unit.at);
  const own = offers.filter(({ verb }) => verb === draft.verb);
  const looker = from && geometry && unit && { ...moment, unit: unit.name, places: geometry.cells };
  const seen = useJob("inSight", looker || undefined, { slow: true });
  const place = draft.to ?? draft.at;
  const end = place ?? draft.targets[0];
  const range = useJob(
    "range",
    from && unit && end ? { ...moment, from: unit.name, to: end } : undefined,
  );
  if (!geometry) return {};

  const to = geometry.centre(draft.to ?? "");
  const length = geometry.isTable && from && to ? distance(from, to) : range.value;
  const reaches = own.filter((offer) => offer.reach && agrees(offer, draft.values));
  const asAsked = reaches.find(
    ({ values }) =>
      Object.keys(values).every((key) => key in draft.values) &&
      Object.keys(draft.values).every((key) => key in values),
  );
  return {
    places: geometry.isTable ? [] : distinct(own.flatMap(({ to, at }) => to ?? at ?? [])),
    seen: seen.busy ? undefined : seen.value,
    reach: (asAsked ?? reaches[0])?.reach,
    to: draft.to ?? (draft.verb === "set" ? draft.values.at : undefined),
    at: draft.at ?? (draft.verb === "add" ? draft.values.at : undefined),
    facing: draft.facing,
    length: length === undefined ? undefined : rounded(length, 1) + (geometry.isTable ? "″" : ""),
  };
}

export function useOutlook(play: Play, geometry: Geometry | undefined) {
  const { game, moment, draft, order } = play;
  const isDrafted = !!(draft.verb || draft.units.length) || draft.typed !== undefined;
  const lack = isDrafted ? lackOf(play) : undefined;
  const isWhole = isDrafted && !lack;
  const trial = useJob("tryOrder", isWhole ? { ...moment, order, dice: draft.dice } : undefined);
  const thrown = trial.value;
  // How to type an order is of no help with one that was tapped.
  const faults: Fault[] = [...trial.faults, ...play.trouble].map((fault) =>
    draft.typed === undefined
      ? { ...fault, message: fault.message.replace(/\. Its form is: .*/, "") }
      : fault,
  );

  const wantsOdds = !!thrown?.throws.length && draft.verb !== "next";
  const odds = useJob(
    "prospects",
    wantsOdds ? { ...moment, orders: [[order, draft.targets[0]]] } : undefined,
    { slow: true },
  );

  // The umpire's own figures are left out, to find what the game would have said without them.
  const action = actionOf(game, draft.verb)?.name;
  const isGiven = ([key]: [string, string]) => play.offers.some(({ values }) => key in values);
  const bare = play.textOf({
    ...draft,
    anyway: true,
    values: Object.fromEntries(Object.entries(draft.values).filter(isGiven)),
  });
  const supplied = useJob(
    "supplied",
    isWhole && action ? { ...moment, order: bare, action } : undefined,
  );

  const plan = usePlan(play, geometry);
  return {
    ...{ isDrafted, lack, thrown, faults, busy: trial.busy },
    prospect: odds.value?.[order],
    prospects: useProspects(play),
    supplied: supplied.value ?? {},
    plan: { ...plan, isRefused: thrown?.ruling.status === "not_allowed" },
  };
}

export type Outlook = ReturnType<typeof useOutlook>;
