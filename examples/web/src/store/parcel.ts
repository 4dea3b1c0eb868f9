// A parcel holds things on their way to another browser, as a backup file or inside a link.
import { setInForce, type InForce } from "./in-force";
import { all, read, write } from "./store";
import { keep, keyFor, kindOf, kinds, parsed, type Thing } from "./things";

export interface Parcel {
  format: 1;
  kind: "umpire page";
  things: Record<string, Thing>;
  in_force?: Record<string, InForce>;
  rulings?: Record<string, Recent>;
}

/** A ruling in the list of recent ones. */
export interface Recent {
  ruleset: string;
  action: string;
  values: Record<string, string>;
  faces: string[];
  verdict: string;
  /** The variants and charts that were in force. */
  under: string;
  when: number;
}

const LARGEST_LINK = 4_000_000;
const LINK_MARK = "#share=";

export const parcelOf = (things: [string, Thing][]): Parcel => ({
  format: 1,
  kind: "umpire page",
  things: Object.fromEntries(things),
});

const section = <T>(kind: string) =>
  Object.fromEntries(all<T>(kind).map(([key, value]) => [key.slice(kind.length + 1), value]));

export const backup = (): Parcel => ({
  ...parcelOf(Object.keys(kinds).flatMap((kind) => all<Thing>(kind))),
  in_force: section("in-force"),
  rulings: section("ruling"),
});

const areTexts = (...values: unknown[]) => values.every((value) => typeof value === "string");
const isTexts = (list: unknown) => Array.isArray(list) && areTexts(...(list as unknown[]));

function isSound({ things, in_force = {}, rulings = {} }: Parcel) {
  const isThing = ([key, { name, ruleset, text, slot }]: [string, Thing]) =>
    Object.hasOwn(kinds, kindOf(key)) &&
    areTexts(name, ruleset, text, kindOf(key) === "chart" ? slot : (slot ?? ""));
  const isRuling = ({ ruleset, action, values, faces, verdict, under, when }: Recent) =>
    areTexts(ruleset, action, verdict, under, ...Object.values(values)) &&
    isTexts(faces) &&
    Number.isFinite(when);
  try {
    return (
      Object.entries(things).every(isThing) &&
      Object.values(in_force).every(({ on }) => isTexts(on)) &&
      Object.values(rulings).every(isRuling)
    );
  } catch {
    return false;
  }
}

/** Throws an error that is fit to show. */
export function readParcel(text: string) {
  const parcel = parsed<Parcel>(text);
  if (parcel?.kind === "umpire page" && parcel.format > 1)
    throw new Error("It was made by a later Umpire. Open it with that one.");
  if (parcel?.kind !== "umpire page" || parcel.format !== 1 || !isSound(parcel))
    throw new Error("It is damaged, or was not made by Umpire.");
  return parcel;
}

/** What keeping a thing would do to what is here. */
export function fate(key: string, thing: Thing) {
  const kind = kindOf(key);
  const same = all<Thing>(kind).find(
    ([, { name, ruleset, text, slot }]) =>
      text === thing.text &&
      ruleset === thing.ruleset &&
      slot === thing.slot &&
      (kind !== "game" || name === thing.name),
  );
  if (same) return { key: same[0], effect: "here" as const };
  const free = kind === "ruleset" || read(key) ? keyFor(kind, thing) : key;
  return { key: free, effect: read(free) ? ("replaces" as const) : ("adds" as const) };
}

/** Loses nothing that is here. Returns the keys that the parcel's things now have. */
export function unpack({ things, in_force = {}, rulings = {} }: Parcel) {
  const keys = new Map<string, string>();
  for (const [sent, thing] of Object.entries(things)) {
    const { key, effect } = fate(sent, thing);
    const { name, ruleset, text, slot } = thing;
    if (effect !== "here") keep(kindOf(key), { name, ruleset, text, slot }, key);
    keys.set(sent, key);
  }
  for (const [ruleset, { on, strict }] of Object.entries(in_force))
    if (!read(`in-force/${ruleset}`))
      setInForce(ruleset, () => ({ on: on.map((key) => keys.get(key) ?? key), strict: !!strict }));
  for (const [id, ruling] of Object.entries(rulings)) write(`ruling/${id}`, ruling);
  return [...keys.values()];
}

export async function linkTo(parcel: Parcel) {
  const stream = new Blob([JSON.stringify(parcel)]).stream();
  const packed = new Response(stream.pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.split("#")[0] + LINK_MARK + safe;
}

export const isLink = (address: string) => address.includes(LINK_MARK);

/** Throws an error that is fit to show. */
export async function readLink(address: string) {
  const safe = address.trim().split(LINK_MARK)[1] ?? "";
  let size = 0;
  const withinLimit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (part, next) =>
      (size += part.length) > LARGEST_LINK ? next.error() : next.enqueue(part),
  });
  let text;
  try {
    const letters = atob(safe.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
    const unpacked = stream.pipeThrough(new DecompressionStream("gzip")).pipeThrough(withinLimit);
    text = await new Response(unpacked).text();
  } catch {
    throw new Error(
      size > LARGEST_LINK
        ? "It holds more than 4 MB. Ask for it as a file."
        : "It is damaged, or was cut short on the way. Ask for it again, or for a file.",
    );
  }
  return readParcel(text);
}
