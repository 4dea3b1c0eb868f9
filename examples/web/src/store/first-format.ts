// Carries over what release 1.0 kept in localStorage. That is left as it is, for older copies of
// the page, and any part that one of them changes is carried over again.
import { headerOf } from "../library/journal";
import type { Values } from "../parts/values";
import { title } from "../parts/words";
import type { Place } from "../place";
import { setInForce } from "./in-force";
import { draft, read, write } from "./store";
import { keep, written, type Fresh, type Kind, thingsOf } from "./things";

interface Changes {
  shipped: string[];
  files: Record<string, string>;
  charts: Record<string, string>;
  set: Record<string, string>;
  strict: boolean;
}

function keepOnce(kind: Kind, thing: Fresh) {
  const same = thingsOf(kind, thing.ruleset).find(
    ([, { text, slot }]) => text === thing.text && slot === thing.slot,
  );
  return same?.[0] ?? keep(kind, thing);
}

function carryChanges(ruleset: string, { shipped, files, charts, set, strict }: Changes) {
  const figures = { name: "My figures", ruleset, text: written({ format: 1, ruleset, set }) };
  const on = [
    ...shipped.map((name) => `shipped/${name}`),
    ...Object.entries(files).map(([name, text]) => keepOnce("variant", { name, ruleset, text })),
    ...Object.entries(charts).map(([slot, text]) =>
      keepOnce("chart", { name: `My ${slot} chart`, ruleset, slot, text }),
    ),
    ...(Object.keys(set).length ? [keepOnce("variant", figures)] : []),
  ];
  setInForce(ruleset, () => ({ on, strict }));
}

const screens = { Rule: "ruling", Change: "rules", Compare: "compare", Game: "game" } as const;

const moveTo = (part: Partial<Place>) =>
  draft<Place>("place", { screen: "ruling", ruleset: "" })[1](part);

const carriers: Record<string, (stored: never) => void> = {
  ruleset: (ruleset: string) => moveTo({ ruleset }),
  screen: (screen: keyof typeof screens) => moveTo({ screen: screens[screen] ?? "home" }),
  actions: (names: Record<string, string>) =>
    Object.entries(names).forEach(([ruleset, name]) => write(`action/${ruleset}`, name)),
  forms: (forms: Record<string, Values>) =>
    Object.entries(forms).forEach(([key, values]) => write(`form/${key}`, { values })),
  rulesets: (own: { id: string; title: string; packed: string }[]) =>
    own.forEach(({ id, title: name, packed }) =>
      keepOnce("ruleset", { name, ruleset: id, text: packed }),
    ),
  changes: (all: Record<string, Changes>) =>
    Object.entries(all).forEach(([ruleset, changes]) => carryChanges(ruleset, changes)),
  journal(text: string) {
    const { ruleset = "", scenario } = headerOf(text) ?? {};
    const name = scenario?.name || `${title(ruleset)} game`;
    moveTo({ game: keepOnce("game", { name, ruleset, text }) });
  },
};

export function carryOver() {
  for (const [name, carry] of Object.entries(carriers)) {
    try {
      const text = localStorage.getItem(`umpire.1.${name}`);
      if (!text || text === "null" || text === read(`carried/${name}`)) continue;
      carry(JSON.parse(text) as never);
      write(`carried/${name}`, text);
    } catch {
      // Release 1.0 could not read this part either.
    }
  }
}
