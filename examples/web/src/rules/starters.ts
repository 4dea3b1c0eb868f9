// The example rulesets that a user's own can start from.
import { openThing } from "../home/thing";
import { blankScenario, keepSetUp, type Scenario } from "../set-up/scenario";
import { keep, parsed, thingsOf, unused, written } from "../store/things";
import { pack, type Packable } from "./folder";

type Starter = Packable & { title: string };

export const starterTitle = (name: string) =>
  parsed<Starter>(STARTERS[name]?.["rules.json"] ?? "")?.title.split(":")[0] ?? name;

/** Drops the comments that tell where to find things in a folder, since here there is none. */
const withoutDirections = (script: string) =>
  script.replace(/^--\n(--.+\n)+/gm, (paragraph) =>
    /spreadsheet|--rules/.test(paragraph) ? "" : paragraph,
  );

export function startFrom(starter: string) {
  const {
    "rules.json": rules = "",
    "rules.lua": lua = "",
    "scenario.json": scenario = "",
    ...others
  } = STARTERS[starter] ?? {};
  const id = unused(
    `my-${starter}`,
    thingsOf("ruleset").map(([, { ruleset }]) => ruleset),
    "-",
  );
  const name = unused(
    `My ${starterTitle(starter).toLowerCase()}`,
    thingsOf("ruleset").map(([, thing]) => thing.name),
  );
  const file = { ...parsed<Starter>(rules), id, title: name };
  // The worked cases are left behind, since they would fail once a figure is changed.
  const sheets = Object.entries(others).filter(([path]) => path.endsWith(".csv"));
  pack(
    file,
    [...sheets, ["rules.lua", withoutDirections(lua)] as const].map(([path, text]) => ({
      name: path,
      text,
    })),
  );
  keepSetUp(id, parsed<Scenario>(scenario) ?? blankScenario);
  openThing(keep("ruleset", { name, ruleset: id, text: written(file) }));
}
