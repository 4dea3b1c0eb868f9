// Makes one file of a ruleset's or a house rule's folder, as `umpire pack` does.
import type { TextFile } from "../parts/files";

type Slots = Record<string, string | { rows?: unknown }>;

/** The parts of a ruleset or a variant that may name a file. */
export interface Packable {
  script?: string | string[];
  cases?: string | string[];
  tables?: Slots;
  charts?: Slots;
}

/** Throws an error that is fit to show. Returns the names of the files that it used. */
export function pack(file: Packable, others: TextFile[]) {
  const used: string[] = [];
  function textOf(path: string) {
    const found = others.find(({ name }) => name === path.split(/[\\/]/).at(-1));
    if (!found) throw new Error(`It needs ${path}. Choose all of its files together.`);
    used.push(found.name);
    return `${found.text.trimEnd()}\n`;
  }
  const isPath = (value: unknown): value is string =>
    typeof value === "string" && !value.includes("\n");
  if (others.some(({ name }) => name === "cases.txt")) file.cases ??= "cases.txt";
  for (const key of ["script", "cases"] as const)
    if (isPath(file[key])) file[key] = textOf(file[key]).trimEnd().split(/\r?\n/);
  for (const slots of [file.tables ?? {}, file.charts ?? {}])
    for (const [name, slot] of Object.entries(slots)) {
      if (isPath(slot)) slots[name] = textOf(slot);
      else if (typeof slot === "object" && isPath(slot?.rows)) slot.rows = textOf(slot.rows);
    }
  return used;
}
