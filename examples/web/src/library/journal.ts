// What the page reads of a journal for itself: its first line.
import type { Scenario } from "../set-up/scenario";

export interface Header {
  ruleset: string;
  /** A user's own ruleset, whole. */
  rules?: object;
  changes?: { name: string; variant?: object }[];
  strict?: boolean;
  scenario: Scenario;
}

export function headerOf(journal: string) {
  try {
    const header = JSON.parse(journal.trimStart().split("\n", 1)[0] ?? "") as Header & {
      kind?: string;
    };
    return header.kind === "umpire game" && typeof header.ruleset === "string" ? header : undefined;
  } catch {
    return undefined;
  }
}

/** Tells journals apart cheaply, since each line ends with a sum of itself. */
export const stampOf = (journal: string) => `${journal.length}${journal.slice(-40)}`;
