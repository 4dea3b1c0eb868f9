// Shows what a link or a file brings, before any of it is kept.
import { useLayoutEffect } from "preact/hooks";
import type { Ruleset } from "umpire-wargames";
import { whileBusy } from "../busy";
import { useJob } from "../library/client";
import { Fold, Scroller } from "../parts/controls";
import { useRulesets } from "../parts/ruleset";
import { toast } from "../parts/toast";
import { counted, figureName, title } from "../parts/words";
import { go } from "../place";
import { rulesFor, turn } from "../store/in-force";
import { fate, isLink, readLink, unpack, type Parcel } from "../store/parcel";
import { announce, read } from "../store/store";
import { kindOf, kinds, parsed, type Thing } from "../store/things";
import { openThing } from "./thing";

const MOST_LISTED = 30;

let waiting: { parcel?: Parcel; trouble?: string } | undefined;

export const hasArrival = () => !!waiting;

function show(arrival: typeof waiting) {
  waiting = arrival;
  if (!arrival && location.hash)
    history.replaceState(history.state, "", location.href.split("#")[0]);
  announce();
}

/** Throws an error that is fit to show. */
function checkRulesets({ things }: Parcel, rulesets: Ruleset[]) {
  const builtIn = rulesets.filter(({ author }) => author).map(({ id }) => id);
  for (const [key, { name, ruleset }] of Object.entries(things)) {
    const kind = kindOf(key);
    if (kind === "ruleset" && builtIn.includes(ruleset.toLowerCase()))
      throw new Error(`There is already a ruleset called ${ruleset}. Give yours another id.`);
    const isKnown = rulesets.some(({ id }) => id === ruleset) || `ruleset/${ruleset}` in things;
    if (!isKnown && kind !== "game" && kind !== "ruleset" && Object.keys(things).length === 1)
      throw new Error(`${name} is for the ruleset ${ruleset}, which is not here. Open that first.`);
  }
}

function keepAll(parcel: Parcel) {
  const keys = unpack(parcel);
  const last = keys.at(-1);
  show(undefined);
  if (parcel.in_force || !last) {
    go({ screen: "home" });
    return toast("The backup is restored, beside what was here");
  }
  for (const key of keys.filter((each) => ["variant", "chart"].includes(kindOf(each))))
    turn(read<Thing>(key)?.ruleset ?? "", key, true);
  openThing(last);
}

/** A file that the user chose himself is kept at once, unless it is a backup or replaces something. */
export function offerParcel(parcel: Parcel, rulesets: Ruleset[]) {
  checkRulesets(parcel, rulesets);
  const replaces = Object.entries(parcel.things).some(
    ([key, thing]) => fate(key, thing).effect === "replaces",
  );
  if (parcel.in_force || replaces) show({ parcel });
  else keepAll(parcel);
}

export async function offerLink(address: string, rulesets: Ruleset[]) {
  try {
    const parcel = await whileBusy(readLink(address));
    checkRulesets(parcel, rulesets);
    show({ parcel });
  } catch (error) {
    show({ trouble: (error as Error).message });
  }
}

export function useLinkInAddress() {
  const rulesets = useRulesets();
  useLayoutEffect(() => {
    if (isLink(location.hash)) void offerLink(location.hash, rulesets);
  }, [location.hash]);
}

function Changes({ thing, parcel }: { thing: Thing; parcel: Parcel }) {
  const source = parcel.things[`ruleset/${thing.ruleset}`]?.text ?? rulesFor(thing.ruleset).source;
  const { value = [] } = useJob(
    "changesOf",
    { rules: { source }, variant: thing.text },
    { slow: true },
  );
  const modifiers = Object.keys(parsed<{ modifiers?: object }>(thing.text)?.modifiers ?? {});
  const told = [
    ...value.map(({ key, from, to }) =>
      /^[[{]/.test(to)
        ? `${figureName(key)}: a whole new chart`
        : `${figureName(key)}: ${from === undefined ? "new," : `${from || "none"} →`} ${to || "none"}`,
    ),
    ...modifiers.map((name) => `A modifier: ${name}`),
  ];
  return (
    <ul>
      {told.slice(0, MOST_LISTED).map((line) => (
        <li>{line}</li>
      ))}
      {told.length > MOST_LISTED && <li>And {told.length - MOST_LISTED} more</li>}
    </ul>
  );
}

function Brought({
  thingKey: key,
  thing,
  parcel,
}: {
  thingKey: string;
  thing: Thing;
  parcel: Parcel;
}) {
  const kind = kindOf(key);
  const { effect } = fate(key, thing);
  const { script, actions, units } =
    parsed<{ script?: unknown; actions?: object; units?: unknown }>(thing.text) ?? {};
  return (
    <li>
      <b>{thing.name}</b>, a {kinds[kind].called}
      {kind !== "ruleset" && ` for ${title(thing.ruleset)}`}.
      {effect === "here" && " You have it already."}
      {effect === "replaces" && (
        <p class="warning">It takes the place of yours, which you can put back from Home.</p>
      )}
      {kind === "ruleset" && (
        <p>
          It rules on:{" "}
          {Object.keys(actions ?? {})
            .map(title)
            .join(", ")}
          .
        </p>
      )}
      {Array.isArray(units) && <p>It has {counted(units.length, "unit")}.</p>}
      {kind === "variant" && !parcel.in_force && <Changes thing={thing} parcel={parcel} />}
      {Array.isArray(script) && (
        <p>It has a script of {counted(script.length, "line")}, which can only make rulings.</p>
      )}
      <Fold summary="See it all">
        <Scroller label={`The text of ${thing.name}`} class="listing">
          <pre>{thing.text}</pre>
        </Scroller>
      </Fold>
    </li>
  );
}

export function Arrival() {
  const { parcel, trouble } = waiting ?? {};
  return (
    <>
      <Scroller label="What it brings" class="pane">
        <h2>{parcel ? "This brings" : "The link cannot be opened"}</h2>
        {trouble && (
          <p role="alert" class="faults">
            {trouble}
          </p>
        )}
        <ul class="list">
          {parcel &&
            Object.entries(parcel.things).map(([key, thing]) => (
              <Brought thingKey={key} thing={thing} parcel={parcel} />
            ))}
        </ul>
      </Scroller>
      <div class="dock slim">
        <div class="buttons">
          <button onClick={() => show(undefined)}>{parcel ? "No, thank you" : "Close"}</button>
          {parcel && (
            <button class="primary" onClick={() => keepAll(parcel)}>
              Keep it
            </button>
          )}
        </div>
      </div>
    </>
  );
}
