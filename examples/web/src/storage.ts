// What the page remembers. A browser may refuse storage or run out of it at any time.
import { useState } from "preact/hooks";

export const storageKey = (name: string) => `umpire.1.${name}`;

export function recall<T>(name: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(storageKey(name)) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the value was kept. */
export function remember(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** State that outlasts the page. The third item is false if the last change was not kept. */
export function useStored<T>(name: string, initial: T): [T, (value: T) => void, boolean] {
  const [state, setState] = useState(() => ({ value: recall<T>(name) ?? initial, kept: true }));
  return [state.value, (value) => setState({ value, kept: remember(name, value) }), state.kept];
}
