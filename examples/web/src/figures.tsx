// Every figure and switch, from the ruleset's schema and the values in force.
import { useState } from "preact/hooks";
import { Faults, title, words } from "./controls";
import type { Fault, Scalar } from "./replies";

export interface Schema {
  type?: string;
  enum?: Scalar[];
  description?: string;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
}

export type Figure = Scalar | null | { value: Scalar | null; basis?: string };

const forms = (schema: Schema): Schema[] => schema.anyOf?.flatMap(forms) ?? [schema];

function optionsOf(schema: Schema) {
  const [first] = forms(schema);
  return first?.type === "boolean" ? ["yes", "no"] : first?.enum?.map(String);
}

function textOf(figure: Figure | undefined): string {
  if (figure === undefined || figure === null) return "";
  if (typeof figure === "object") return textOf(figure.value);
  return figure === true ? "yes" : figure === false ? "no" : String(figure);
}

interface Props {
  schemas: Record<string, Schema>;
  figures: Record<string, Figure>;
  changed: Record<string, string>;
  /** An empty value puts the figure back. */
  onSet: (key: string, value: string) => Fault[];
}

function FigureField({ name, schemas, figures, changed, onSet }: Props & { name: string }) {
  const [refused, setRefused] = useState<{ text: string; faults: Fault[] }>();
  const schema = schemas[name] ?? {};
  const figure = figures[name];
  const options = optionsOf(schema);
  const id = `figure-${encodeURIComponent(name)}`;
  function set(text: string) {
    const faults = onSet(name, text.trim());
    setRefused(faults.length ? { text, faults } : undefined);
  }
  const shared = {
    id,
    "aria-invalid": !!refused,
    "aria-describedby": `${id}-faults`,
    onChange: (event: { currentTarget: { value: string } }) => set(event.currentTarget.value),
  };
  return (
    <div class="field">
      <div class="beside">
        <span>
          <label for={id}>{name}</label>{" "}
          {name in changed ? (
            <span class="basis user">yours</span>
          ) : (
            typeof figure === "object" &&
            figure?.basis === "house" && <span class="basis house">house value</span>
          )}
          <small>{schema.description}</small>
        </span>
        {options ? (
          <select {...shared} value={textOf(figure)}>
            {!textOf(figure) && <option value="">not set</option>}
            {options.map((option) => (
              <option value={option}>{words(option)}</option>
            ))}
          </select>
        ) : (
          <input {...shared} value={refused?.text ?? textOf(figure)} autocomplete="off" />
        )}
      </div>
      <Faults faults={refused?.faults ?? []} id={`${id}-faults`} />
    </div>
  );
}

export function Figures(props: Props) {
  const [search, setSearch] = useState("");
  const sought = search.trim().toLowerCase();
  const groups = new Map<string, string[]>();
  for (const [name, schema] of Object.entries(props.schemas)) {
    if (!`${name} ${words(name)} ${schema.description}`.toLowerCase().includes(sought)) continue;
    const [table = "", , column] = name.split(".");
    const group = optionsOf(schema) && !column ? "switches" : table;
    groups.set(group, [...(groups.get(group) ?? []), name]);
  }
  const switchesFirst = [...groups].sort(
    ([a], [b]) => Number(b === "switches") - Number(a === "switches"),
  );
  return (
    <section>
      <h2>Switches and figures</h2>
      <input
        type="search"
        aria-label="Find a figure"
        placeholder="Find a figure"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      {switchesFirst.map(([group, names]) => (
        <details key={group} open={!!sought}>
          <summary>{title(group)}</summary>
          {names.map((name) => (
            <FigureField key={name} name={name} {...props} />
          ))}
        </details>
      ))}
      {!groups.size && <p>No figure matches.</p>}
    </section>
  );
}
