// The named things that a user makes. Each is the text of a file that the command reads too.
import { toast } from "../parts/toast";
import { all, change, newId, read, write } from "./store";

/** What each kind is called, and the ending of its file's name. */
export const kinds = {
  game: { called: "game", ending: "jsonl" },
  "set-up": { called: "set-up", ending: "json" },
  ruleset: { called: "ruleset", ending: "json" },
  variant: { called: "house rule", ending: "json" },
  chart: { called: "chart", ending: "csv" },
};

export type Kind = keyof typeof kinds;

export interface Thing {
  name: string;
  /** The id of the ruleset that it is, or is for. */
  ruleset: string;
  text: string;
  touched: number;
  /** Of a chart: which of the ruleset's it takes the place of. */
  slot?: string;
  /** Of a game: the id of the last draft that became an order. */
  given?: string;
}

export type Fresh = Omit<Thing, "touched">;

export const kindOf = (key: string) => key.split("/")[0] as Kind;

/** A call names a ruleset by its id, so there can be only one of each. */
export const keyFor = (kind: Kind, { ruleset }: Fresh) =>
  `${kind}/${kind === "ruleset" ? ruleset : newId()}`;

export const thingsOf = (kind: Kind, ruleset?: string) =>
  all<Thing>(kind).filter(([, thing]) => ruleset === undefined || thing.ruleset === ruleset);

export const newestFirst = (things: [string, Thing][]) =>
  things.sort(([, a], [, b]) => b.touched - a.touched);

/** `name`, or that with the first number which no other has. */
export function unused(name: string, taken: string[], joiner = " ") {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = name + joiner + number;
  return free;
}

export function keep(kind: Kind, thing: Fresh, key = keyFor(kind, thing)) {
  const others = thingsOf(kind, thing.ruleset).filter(([other]) => other !== key);
  const name = unused(
    thing.name,
    others.map(([, other]) => other.name),
  );
  if (read(key)) setAside(key, `${read<Thing>(key)?.name}, before it was replaced`);
  write(key, { ...thing, name, touched: Date.now() });
  // Otherwise a browser that is short of room may clear it. Some are not secure enough to ask.
  void navigator.storage?.persist?.();
  return key;
}

export function edit(key: string, part: (thing: Thing) => Partial<Thing>) {
  const touched = Date.now();
  return change<Thing>(key, (thing) => thing && { ...thing, ...part(thing), touched });
}

/** Undefined unless the text is a JSON object. The library says what else is wrong with a file. */
export function parsed<File>(text: string) {
  try {
    const file: unknown = JSON.parse(text);
    return file && typeof file === "object" && !Array.isArray(file) ? (file as File) : undefined;
  } catch {
    return undefined;
  }
}

export const written = (file: object) => `${JSON.stringify(file, null, 2)}\n`;

/** Changes a thing's JSON in place. If that takes something out, `removes` says what. */
export type EditFile<File> = (alter: (file: File) => unknown, removes?: string) => void;

export function editorOf<File extends object>(key: string): EditFile<File> {
  return (alter, removes) => {
    if (removes) offerUndo(key, removes);
    void edit(key, ({ text }) => {
      const file = parsed<File>(text);
      if (file) alter(file);
      return file ? { text: written(file) } : {};
    });
  };
}

export interface Deleted {
  key: string;
  thing: Thing;
  label: string;
  when: number;
}

function setAside(key: string, label: string) {
  const binKey = `deleted/${newId()}`;
  write(binKey, { key, thing: read(key), label, when: Date.now() });
  return binKey;
}

export function restore(binKey: string) {
  const deleted = read<Deleted>(binKey);
  if (!deleted) return;
  keep(kindOf(deleted.key), deleted.thing, deleted.key);
  write(binKey, undefined);
}

/** Call it before `what` is taken out of a thing. */
export function offerUndo(key: string, what: string) {
  const binKey = setAside(key, `${read<Thing>(key)?.name}, before removing ${what}`);
  toast(`Removed ${what}`, () => restore(binKey));
}

export function remove(key: string) {
  const name = read<Thing>(key)?.name ?? "";
  const binKey = setAside(key, name);
  write(key, undefined);
  toast(`Deleted ${name}`, () => restore(binKey));
}
