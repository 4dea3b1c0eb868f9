// Everything that the page keeps. It is read from memory, written through to IndexedDB, and shared
// with other tabs. A browser may refuse storage, or run out of it, at any time.
import { openDB, type IDBPDatabase } from "idb";
import { useLayoutEffect, useReducer } from "preact/hooks";
import { whileBusy } from "../busy";

const RECORDS = "records";

let database: IDBPDatabase | undefined;
const memory = new Map<string, unknown>();
/** Counts this tab's writes to each key, so that a read which is overtaken can be dropped. */
const versions = new Map<string, number>();
const unsaved = new Set<string>();
const listeners = new Set<() => void>();
const otherTabs = new BroadcastChannel("umpire");

export const announce = () => listeners.forEach((listener) => listener());

export const hasUnsavedWork = () => [...unsaved].some((key) => key !== "place");

export const read = <T>(key: string) => memory.get(key) as T | undefined;

/** The records whose keys start with `kind/`. */
export const all = <T>(kind: string) =>
  [...memory].filter(([key]) => key.startsWith(`${kind}/`)) as [string, T][];

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

function hold(key: string, value: unknown) {
  if (value === undefined) memory.delete(key);
  else memory.set(key, value);
  announce();
}

/** Saves `value`, or else what `edit` makes of the stored record, and returns what was saved. */
async function save(key: string, value: unknown, edit?: (stored: never) => unknown) {
  const version = (versions.get(key) ?? 0) + 1;
  versions.set(key, version);
  hold(key, value);
  try {
    if (!database) throw new Error("storage is refused");
    const transaction = database.transaction(RECORDS, "readwrite");
    const { store, done } = transaction;
    const put = async () => {
      if (edit && !unsaved.has(key)) value = edit((await store.get(key)) as never);
      const request = value === undefined ? store.delete(key) : store.put(value, key);
      // Without this, a reload that comes at once would undo the write.
      transaction.commit();
      await request;
    };
    await Promise.all([put(), done]);
    unsaved.delete(key);
    otherTabs.postMessage(key);
    if (versions.get(key) === version) memory.set(key, value);
    if (memory.get(key) === undefined) memory.delete(key);
  } catch {
    unsaved.add(key);
  }
  announce();
  return value;
}

/** Sets a record, or with `undefined` removes it. */
export const write = (key: string, value: unknown) => void whileBusy(save(key, value));

/**
 * Edits a record as it is stored, so that what another tab has done to it is kept. `edit` runs
 * twice, and must do nothing else.
 */
export const change = <T>(key: string, edit: (record: T | undefined) => T | undefined) =>
  whileBusy(save(key, edit(read<T>(key)), edit)) as Promise<T | undefined>;

/** Work in progress, and a function that changes parts of it. */
export function draft<T extends object>(key: string, blank: T) {
  const current = () => ({ ...blank, ...read<T>(key) });
  const edit = (part: Partial<T>) => write(key, { ...current(), ...part });
  return [current(), edit, current] as const;
}

async function catchUp(only?: string) {
  if (!database) return;
  const before = new Map(versions);
  const { store } = database.transaction(RECORDS);
  const [keys, values] = await Promise.all([store.getAllKeys(only), store.getAll(only)]);
  const stored = new Map((keys as string[]).map((key, index) => [key, values[index] as unknown]));
  for (const key of only ? [only] : new Set([...memory.keys(), ...stored.keys()]))
    if (versions.get(key) === before.get(key) && !unsaved.has(key)) hold(key, stored.get(key));
}

export async function openStore() {
  try {
    database = await openDB("umpire", 1, {
      upgrade: (fresh) => void fresh.createObjectStore(RECORDS),
    });
  } catch {
    // The first write will say that nothing is being kept.
  }
  await catchUp();
  otherTabs.onmessage = ({ data }: MessageEvent<string>) => void whileBusy(catchUp(data));
  // A tab that a phone has put to sleep hears nothing.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) void whileBusy(catchUp());
  });
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
}

export const saveAgain = () => unsaved.forEach((key) => write(key, read(key)));

/** Renders the component again whenever anything changes. */
export function useStore() {
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    listeners.add(rerender);
    return () => void listeners.delete(rerender);
  }, []);
}
