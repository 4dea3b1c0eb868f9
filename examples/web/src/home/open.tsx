// Opens any file that Umpire writes or reads, by what is in it.
import { headerOf } from "../library/journal";
import { FileButton, stemOf, type TextFile } from "../parts/files";
import { useRuleset, useRulesets } from "../parts/ruleset";
import { pack, type Packable } from "../rules/folder";
import { parcelOf, readParcel, type Parcel } from "../store/parcel";
import { keyFor, parsed, written, type Fresh, type Kind } from "../store/things";
import { offerParcel } from "./arrival";

interface AnyFile extends Packable {
  kind?: string;
  id?: unknown;
  title?: unknown;
  name?: unknown;
  ruleset?: unknown;
  units?: unknown;
}

const textOr = (value: unknown, otherwise: string) =>
  typeof value === "string" && value ? value : otherwise;

function thingIn(main: TextFile, others: TextFile[], chosen: string): [Kind, Fresh] {
  const { text } = main;
  const header = headerOf(text);
  const file = parsed<AnyFile>(text);
  const used = file && !header ? pack(file, others) : [];
  const left = others.filter(({ name }) => !used.includes(name));
  if (left.length && !file?.id)
    throw new Error(`${main.name} has no use for ${left[0]?.name}. Open them one at a time.`);
  if (header) return ["game", { name: stemOf(main), ruleset: header.ruleset, text }];
  if (!text.trimStart().startsWith("{"))
    throw new Error(
      "To use a chart, open it under My rules. To use a roster, start a game with your own armies.",
    );
  const thing = {
    ruleset: textOr(file?.ruleset, chosen),
    text: used.length && file ? written(file) : text,
  };
  if (typeof file?.id === "string")
    return ["ruleset", { ...thing, name: textOr(file.title, file.id), ruleset: file.id }];
  const isScenario = Array.isArray(file?.units) || typeof file?.units === "string";
  return [isScenario ? "set-up" : "variant", { ...thing, name: textOr(file?.name, stemOf(main)) }];
}

function parcelIn(files: [TextFile, ...TextFile[]], chosen: string): Parcel {
  const main =
    files.find(({ name }) => name === "rules.json") ??
    files.find(({ text }) => text.trimStart().startsWith("{")) ??
    files[0];
  // A thing inside it has its quotes escaped, so this is the parcel's own, even if it is damaged.
  if (files.length === 1 && /"kind":\s*"umpire page"/.test(main.text)) return readParcel(main.text);
  const [kind, thing] = thingIn(
    main,
    files.filter((file) => file !== main),
    chosen,
  );
  return parcelOf([[keyFor(kind, thing), { ...thing, touched: Date.now() }]]);
}

export function OpenFile() {
  const { id } = useRuleset();
  const rulesets = useRulesets();
  return (
    <FileButton
      label="Open a file"
      several
      onLoad={(files) => offerParcel(parcelIn(files, id), rulesets)}
    />
  );
}
