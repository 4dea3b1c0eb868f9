// The controls of the order in hand: its kind, its target or place, its facing and its values.
import { FacingControl } from "../board/facing";
import { bearing, type Geometry } from "../board/geometry";
import { Chip, Chips, Fold, Select, TextField } from "../parts/controls";
import { Field, Form } from "../parts/form";
import { distinct, withValue } from "../parts/values";
import { isUmpires, paramsOf, verbNamed, verbTitle, type OrderParam } from "./forms";
import {
  agrees,
  completed,
  isAimed,
  matching,
  noAim,
  sharedValues,
  withPlace,
  withTarget,
} from "./offers";
import { BLANK } from "./order";
import type { Outlook } from "./outlook";
import type { Play } from "./play";

interface Props {
  play: Play;
  outlook: Outlook;
  geometry?: Geometry;
}

const USUAL = ["loss", "set"];

export function Verbs({ play }: { play: Play }) {
  const { game, draft, offers, unit } = play;
  const { position } = game;
  if (!unit || draft.typed !== undefined) return null;
  const legal = distinct(offers.map(({ verb }) => verb));
  // For a unit with nothing to do, trying one of the phase's orders gets the reason why.
  const open = position.verbs.filter(
    (verb) => verb.open && verb.units[1] && !isUmpires(position, verb.name),
  );
  const shown = distinct(
    [...(legal.length ? legal : open.map(({ name }) => name)), ...USUAL, draft.verb].filter(
      Boolean,
    ),
  );
  const others = distinct(
    position.verbs
      .filter(
        ({ name, units }) =>
          units[1] && name !== "add" && name !== (unit.hidden ? "hide" : "reveal"),
      )
      .map(({ name }) => name),
  ).filter((name) => !shown.includes(name));
  function choose(verb: string) {
    if (verb === draft.verb) return;
    const fresh = { ...draft, verb, values: {}, facing: undefined, anyway: false };
    const keepsAim = matching(offers, fresh).length > 0;
    const units = isUmpires(position, verb) ? draft.units.slice(0, 1) : draft.units;
    play.alter(completed(game, offers, { ...fresh, units, ...(keepsAim ? {} : noAim) }));
  }
  return (
    <Chips label="Kind of order">
      {shown.map((verb) => (
        <Chip on={verb === draft.verb} onClick={() => choose(verb)}>
          {verbTitle(position, verb)}
        </Chip>
      ))}
      <Select
        label="Other orders"
        value=""
        options={[
          ["", "Other"],
          ...others.map((verb): [string, string] => [verb, verbTitle(position, verb)]),
        ]}
        onChange={choose}
      />
    </Chips>
  );
}

/** What else the last tap may have meant. */
export function Instead({ play }: { play: Play }) {
  const { game, draft, offers } = play;
  const { units = [], place } = draft.tap ?? {};
  const moved =
    place && draft.targets.length > 0 ? withPlace(game, offers, draft, place) : undefined;
  const others = units.filter((name) => name !== draft.units[0]);
  if (!others.length) return null;
  return (
    <Chips label="Instead">
      {others.map((name) => (
        <button onClick={() => play.pick(name)}>Pick {name} instead</button>
      ))}
      {moved && moved.to && matching(offers, moved).length > 0 && (
        <button onClick={() => play.alter(moved)}>Go to that spot instead</button>
      )}
    </Chips>
  );
}

function Targets({ play, outlook }: Props) {
  const { game, draft, offers } = play;
  const own = offers.filter(({ verb }) => verb === draft.verb);
  const names = distinct(own.flatMap(({ targets }) => targets.slice(0, 1)));
  if (!names.length) return null;
  const odds = (name: string) =>
    outlook.prospects.best(
      own.filter((offer) => offer.targets[0] === name && agrees(offer, draft.values)),
    );
  const choose = (name: string) =>
    play.alter({
      ...(draft.targets[0] === name && own.some((offer) => !isAimed(offer))
        ? noAim
        : withTarget(game, offers, draft, name)),
      tap: undefined,
    });
  return (
    <Chips label="Target">
      <b>Target</b>
      {names.map((name) => (
        <Chip on={draft.targets.includes(name)} onClick={() => choose(name)}>
          {name} <small>{odds(name)}</small>
        </Chip>
      ))}
    </Chips>
  );
}

/** A place can be named without the board. */
function Place({ play, outlook, geometry }: Props) {
  const { game, draft, offers } = play;
  const value = draft.to ?? draft.at ?? "";
  const places = outlook.plan.places ?? [];
  const choose = (place: string) =>
    play.alter({ ...(place ? withPlace(game, offers, draft, place) : noAim), tap: undefined });
  if (outlook.plan.reach) {
    const param = { name: "to", type: "text", help: "Inches east and south, such as 12,30" };
    return (
      <Field
        param={param}
        value={value}
        faults={[]}
        onChange={(text) => choose(text.replace(/[^\d.,;]/g, ""))}
      />
    );
  }
  if (!geometry || !places.length) return null;
  const options = distinct([value, ...places]).map((place): [string, string] => [
    place,
    place || "Choose a place…",
  ]);
  return <Select label="Place" value={value} options={options} onChange={choose} />;
}

function Facing({ play, geometry }: Props) {
  const { game, draft, offers, unit } = play;
  const usage = verbNamed(game.position, draft.verb)?.usage ?? "";
  const isFree = isUmpires(game.position, draft.verb) && ["set", "add"].includes(draft.verb);
  if (!geometry || !(isFree ? unit || draft.verb === "add" : usage.includes("facing=")))
    return null;
  const found = matching(offers, draft).filter(({ to }) => to === draft.to);
  const [from, to] = [unit?.at, draft.to].map((place) => geometry.centre(place ?? ""));
  return (
    <FacingControl
      geometry={geometry}
      now={unit?.facing}
      value={draft.facing}
      allowed={
        geometry.isTable || !found.length ? undefined : found.flatMap(({ facing }) => facing ?? [])
      }
      ahead={geometry.isTable && from && to ? bearing(from, to) : undefined}
      onChange={(facing) => play.alter({ facing })}
    />
  );
}

/** The order's parameters, narrowed to what the legal orders have, and with the game's own values. */
function narrowed({ play, outlook }: Props): OrderParam[] {
  const { game, draft, offers, unit } = play;
  const found = matching(offers, draft);
  const needed = sharedValues(found);
  return paramsOf(game, draft.verb, unit).map((param) => {
    const { name, ruledAs } = param;
    const values = distinct(found.flatMap((offer) => offer.values[name] ?? []));
    const supplied = ruledAs && !needed.has(name) ? outlook.supplied[ruledAs] : undefined;
    const isListed =
      values.length > 0 && !values.includes(BLANK) && (!!param.options || needed.has(name));
    const isLeftOut =
      !!param.options &&
      !values.length &&
      (draft.verb === "next" ||
        (found.length > 0 &&
          (!!game.position.board || offers.some((offer) => name in offer.values))));
    const odds = (value: string) =>
      outlook.prospects.best(found.filter((offer) => offer.values[name] === value));
    const options = distinct([...(typeof supplied === "string" ? [supplied] : []), ...values]);
    return {
      ...param,
      ...(isListed &&
        param.type !== "flag" && { options: options.map((option) => ({ name: option })) }),
      ...(isListed &&
        draft.targets.length > 0 && {
          notes: Object.fromEntries(values.map((value) => [value, odds(value)])),
        }),
      ...(supplied !== undefined && !param.list && { default: supplied }),
      ...(typeof supplied === "number" &&
        supplied !== 0 && { help: `The game gives ${supplied}. ${param.help ?? ""}` }),
      required: param.required || needed.has(name),
      rare: isLeftOut || (param.rare && !needed.has(name) && !isListed),
    };
  });
}

/** What must be given comes first, so that it is in view. */
export function NeededValues(props: Props) {
  const { draft, alter } = props.play;
  const params = narrowed(props).filter(({ required }) => required);
  return (
    <Form
      params={params}
      values={draft.values}
      faults={props.outlook.faults}
      onChange={(values) => alter({ values })}
    />
  );
}

export function OrderForm(props: Props) {
  const { play, outlook } = props;
  const { draft, alter } = play;
  if (draft.typed !== undefined)
    return (
      <TextField label="The order" value={draft.typed} onChange={(typed) => alter({ typed })} />
    );
  const verb = verbNamed(play.game.position, draft.verb);
  if (!verb) return null;
  const params = narrowed(props).filter(({ required }) => !required);
  const outcome = params.filter(({ isOutcome }) => isOutcome);
  return (
    <>
      <Facing {...props} />
      <Targets {...props} />
      <Form
        key={draft.verb}
        params={params.filter(({ isOutcome }) => !isOutcome)}
        values={draft.values}
        faults={outlook.faults}
        onChange={(values) => alter({ values })}
      />
      <Place {...props} />
      {outcome.length > 0 && (
        <Fold
          summary="Give the result myself"
          demand={outcome.some(({ name }) => draft.values[name])}
        >
          {outcome.map((param) => (
            <Field
              param={param}
              value={draft.values[param.name] ?? ""}
              faults={outlook.faults.filter(({ where }) => where === param.name)}
              onChange={(value) => alter({ values: withValue(draft.values, param.name, value) })}
            />
          ))}
        </Fold>
      )}
      <Chips label="Other ways">
        {(verb.units[1] > 1 || verb.targets[1] > 1) && (
          <Chip on={!!draft.several} onClick={() => alter({ several: !draft.several })}>
            Pick several
          </Chip>
        )}
        {!outlook.lack && !outlook.faults.length && (
          <button onClick={() => alter({ typed: play.order })}>Type it</button>
        )}
      </Chips>
    </>
  );
}
