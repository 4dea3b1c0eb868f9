// The jobs of changing rules: what there is to change, and what the library makes of a file.
import Papa from "papaparse";
import type { Scalar, Text } from "umpire-wargames";
import { textOf } from "../parts/values";
import { heldText } from "../rules/file";
import { rulesOf, umpire, unlessRefused, type RulesIn } from "./rules";

interface Schema {
  type?: string;
  enum?: Scalar[];
  description?: string;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
}

interface AsVariant {
  set?: Record<string, Scalar | null | { value: Scalar | null; basis?: string }>;
  add?: Record<string, Record<string, Record<string, Scalar>>>;
  charts?: Record<string, string[][] | { rows: string[][] }>;
}

export interface Figure {
  key: string;
  help: string;
  value: string;
  options?: string[];
  isDistance: boolean;
  isHouse: boolean;
}

export interface Table {
  name: string;
  help: string;
  columns: string[];
  rows: { name: string; cells: Figure[] }[];
}

export interface Checked {
  charts: { table?: string; reading: string; rows: string[][] }[];
  warning?: string;
}

const formsOf = (schema: Schema): Schema[] => schema.anyOf?.flatMap(formsOf) ?? [schema];

const variantOf = (rules: RulesIn) => rulesOf(rules).call<{ variant: AsVariant }>("rules").variant;

/** Every value that the rules hold, by key. A whole chart counts as one. */
function valuesOf(rules: RulesIn) {
  const { set = {}, add = {}, charts = {} } = variantOf(rules);
  const values = new Map(Object.entries(set).map(([key, figure]) => [key, heldText(figure)]));
  for (const [table, rows] of Object.entries(add))
    for (const [row, cells] of Object.entries(rows))
      for (const [column, cell] of Object.entries(cells))
        values.set(`${table}.${row}.${column}`, textOf(cell));
  for (const [slot, rows] of Object.entries(charts)) values.set(slot, JSON.stringify(rows));
  return values;
}

export const jobs = {
  /** The figures, tables and charts of some rules. */
  contents({ rules: source }: { rules: RulesIn }) {
    const rules = rulesOf(source);
    const parts = (JSON.parse(rules.call<Text>("schema").text) as Schema).properties ?? {};
    const { set = {}, charts = {} } = variantOf(source);
    const schemas = parts.set?.properties ?? {};
    function figure(key: string, value = heldText(set[key])): Figure {
      const forms = formsOf(schemas[key] ?? {});
      const held = set[key];
      return {
        key,
        value,
        help: schemas[key]?.description ?? "",
        options: forms[0]?.type === "boolean" ? ["yes", "no"] : forms[0]?.enum?.map(String),
        isDistance: forms[0]?.type === "number" && forms[1]?.type === "string",
        isHouse: typeof held === "object" && held?.basis === "house",
      };
    }
    const cellsOf = (slot: string) =>
      Papa.parse<string[]>(rules.call<Text>("chart", { slot }).text.trimEnd(), {
        delimiter: ",",
        // The library guards a cell that a spreadsheet would take for a formula.
        transform: (cell) => cell.replace(/^'/, ""),
      }).data;
    const slots = Object.keys(parts.charts?.properties ?? {});
    const declared = parts.add?.properties ?? {};
    const tables = slots
      .filter((slot) => slot in declared)
      .map((name): Table => {
        const [[, ...columns] = [], ...rows] = cellsOf(name);
        return {
          name,
          help: declared[name]?.description ?? "",
          columns,
          rows: rows.map(([row = "", ...cells]) => ({
            name: row,
            cells: columns.map((column, index) => figure(`${name}.${row}.${column}`, cells[index])),
          })),
        };
      });
    const isInTable = (key: string) =>
      Object.keys(declared).some(
        (table) => key.startsWith(`${table}.`) && key.split(".").length > 2,
      );
    return {
      tables,
      figures: Object.keys(schemas)
        .filter((key) => !isInTable(key))
        .map((key) => figure(key)),
      slots: slots.map((name) => ({
        name,
        isChart: !(name in declared),
        cells: name in charts || name in declared ? cellsOf(name) : [],
      })),
    };
  },

  /** For each variant, the values of its own that a later one has changed, and which one. */
  overrides({ rules }: { rules: RulesIn }) {
    const { variants = [] } = rules;
    const stages = [...variants, undefined].map((_, count) =>
      valuesOf({ ...rules, variants: variants.slice(0, count) }),
    );
    const changes = (index: number, key: string) =>
      stages[index]?.get(key) !== stages[index + 1]?.get(key);
    return variants.map((_, index) =>
      [...(stages[index + 1]?.keys() ?? [])]
        .filter((key) => changes(index, key))
        .filter((key) => stages[index + 1]?.get(key) !== stages.at(-1)?.get(key))
        .map((key) => ({ key, by: variants.findLastIndex((_, later) => changes(later, key)) })),
    );
  },

  /** With no `rules`, the text is a ruleset. This tries a script in many situations. */
  check({ rules, ...members }: { rules?: RulesIn; text: string; name: string; slot?: string }) {
    return (rules ? rulesOf(rules) : umpire).call<Checked>("check", members);
  },

  /** What a variant changes, without running its script. */
  changesOf({ rules, variant }: { rules: RulesIn; variant: string }) {
    const before = valuesOf(rules);
    const after = unlessRefused(() => valuesOf({ ...rules, variants: [variant] }));
    return [...(after ?? [])]
      .filter(([key, value]) => value !== before.get(key))
      .map(([key, value]) => ({ key, from: before.get(key), to: value }));
  },

  sheet: ({ rules }: { rules: RulesIn }) =>
    rulesOf(rules).call<Text>("rules", { format: "html" }).text,
};
