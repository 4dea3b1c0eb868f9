// The tables, figures and switches of a house rule. Its file holds only those that differ.
import type { Figure, Table } from "../library/editing";
import { Fold, Input, Scroller, Select } from "../parts/controls";
import { choice, distinct, without } from "../parts/values";
import { figureName, title, words } from "../parts/words";
import { BasisMark } from "../parts/working";
import { draft } from "../store/store";
import type { EditFile } from "../store/things";
import { Adder } from "./adder";
import { flatSettings, heldText, withText, type RulesFile } from "./file";

interface Props {
  fileKey: string;
  file: RulesFile;
  alter: EditFile<RulesFile>;
}

/** A figure as the house rule leaves it. */
interface Shown extends Figure {
  mine?: string;
  set: (text: string) => void;
}

function settable({ file, alter }: Props) {
  const settings = flatSettings(file.set);
  return (figure: Figure): Shown => ({
    ...figure,
    mine: figure.key in settings ? heldText(settings[figure.key]) : undefined,
    set: (text) =>
      alter((edited) => {
        const set = flatSettings(edited.set);
        const isUsual = !text || text === figure.value;
        edited.set = isUsual
          ? without(set, figure.key)
          : { ...set, [figure.key]: withText(set[figure.key], text) };
        if (!Object.keys(edited.set).length) delete edited.set;
      }),
  });
}

/** The table's own rows, and then those that the house rule adds. */
function rowsOf(props: Props, table: Table) {
  const own = table.rows.map(({ name, cells }) => ({
    name,
    isAdded: false,
    cells: cells.map(settable(props)),
  }));
  const added = Object.entries(props.file.add?.[table.name] ?? {}).map(([name, row]) => {
    const model = table.rows.find((other) => other.name === row.like);
    const cells = table.columns.map((column, index): Shown => ({
      ...((model ?? table.rows[0])?.cells[index] as Figure),
      ...(!model && { value: "" }),
      key: `${table.name}.${name}.${column}`,
      mine: column in row ? heldText(row[column]) : undefined,
      set: (text) =>
        props.alter(({ add }) =>
          Object.assign(add?.[table.name]?.[name] ?? {}, {
            [column]: text ? withText(row[column], text) : undefined,
          }),
        ),
    }));
    return { name, isAdded: true, cells };
  });
  return [...own, ...added];
}

/** Neighbouring distances that rise in every row of the rules, such as short and long, should still. */
export function oddities(props: Props, tables: Table[]) {
  return tables.flatMap((table) =>
    table.columns.slice(1).flatMap((column, before) => {
      const pair = <Cell,>(cells: Cell[]) => cells.slice(before, before + 2);
      const rises = table.rows.every(({ cells }) => {
        const [near, far] = pair(cells);
        return near?.isDistance && far?.isDistance && Number(near.value) < Number(far.value);
      });
      return rowsOf(props, table).flatMap(({ name, cells }) => {
        const [near = 0, far = 0] = pair(cells).map(({ mine, value }) => Number(mine ?? value));
        return rises && far < near
          ? `${title(name)}: ${words(column)} (${far}) is less than ${words(table.columns[before] ?? "")} (${near}). Is that meant?`
          : [];
      });
    }),
  );
}

function Value({ figure: { key, value, mine, options, set } }: { figure: Shown }) {
  const label = figureName(key);
  if (!options)
    return (
      <Input
        class={mine === undefined ? "short" : "short mine"}
        aria-label={label}
        placeholder={value}
        value={mine ?? value}
        onChange={(text) => set(text.trim())}
      />
    );
  const names = distinct([value, ...options, mine ?? value]);
  return (
    <span class={mine === undefined ? "" : "mine"}>
      <Select
        label={label}
        value={mine ?? value}
        options={names.map((name) => [name, words(name) || "not set"])}
        onChange={set}
      />
    </span>
  );
}

function TableView({ table, ...props }: Props & { table: Table }) {
  const rows = rowsOf(props, table);
  const [first] = table.rows;
  return (
    <>
      <Scroller label={title(table.name)} class="wide">
        <table class="grid">
          <thead>
            <tr>
              <th scope="col">{title(table.name)}</th>
              {table.columns.map((column, index) => (
                <th scope="col" title={first?.cells[index]?.help}>
                  {title(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, isAdded, cells }) => (
              <tr key={name}>
                <th scope="row">{words(name)}</th>
                {cells.map((figure) => (
                  <td class={figure.isHouse && figure.mine === undefined ? "house" : ""}>
                    <Value figure={figure} />
                  </td>
                ))}
                {isAdded && (
                  <td>
                    <button
                      aria-label={`Remove ${name}`}
                      onClick={() =>
                        props.alter(({ add }) => delete add?.[table.name]?.[name], name)
                      }
                    >
                      ×
                    </button>
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {table.rows.some(({ cells }) => cells.some(({ isHouse }) => isHouse)) && (
        <p class="hint">A dashed box holds a house value of ours, and not the author’s.</p>
      )}
      <Adder
        draftKey={`${props.fileKey} ${table.name}`}
        what="row"
        taken={rows.map(({ name }) => name)}
        params={[
          {
            ...choice(
              "like",
              table.rows.map(({ name }) => name),
              { default: first?.name },
            ),
            label: "Starts as, and plays like",
          },
        ]}
        onAdd={(name, { like = "" }) =>
          props.alter((file) => (((file.add ??= {})[table.name] ??= {})[name] = { like }))
        }
      />
    </>
  );
}

function FigureLine({ figure }: { figure: Shown }) {
  return (
    <div class="field beside">
      <span>
        <b>{figureName(figure.key)}</b> <small>{figure.help}</small>{" "}
        {figure.mine === undefined ? (
          figure.isHouse && <BasisMark basis="house" />
        ) : (
          <BasisMark basis="user" />
        )}
      </span>
      <Value figure={figure} />
    </div>
  );
}

export function Figures({
  tables,
  figures,
  ...props
}: Props & { tables: Table[]; figures: Figure[] }) {
  const [{ search }, edit] = draft(`search/${props.fileKey}`, { search: "" });
  const sought = words(search)
    .toLowerCase()
    .split(/[\s.›]+/)
    .filter(Boolean);
  const loose = figures.map(settable(props));
  const all = [
    ...tables.flatMap((table) => rowsOf(props, table).flatMap(({ cells }) => cells)),
    ...loose,
  ];
  const found = all.filter(({ key, help }) =>
    sought.every((word) => `${figureName(key)} ${help}`.toLowerCase().includes(word)),
  );
  const lines = (some: Shown[]) =>
    some.map((figure) => <FigureLine key={figure.key} figure={figure} />);
  return (
    <>
      <input
        type="search"
        aria-label="Find a figure"
        placeholder="Find a figure"
        value={search}
        onInput={(event) => edit({ search: event.currentTarget.value })}
      />
      {sought.length ? (
        found.length ? (
          lines(found)
        ) : (
          <p>No figure has all of those words.</p>
        )
      ) : (
        <>
          {tables.map((table) => (
            <Fold key={table.name} summary={table.help || title(table.name)}>
              <TableView {...props} table={table} />
            </Fold>
          ))}
          <Fold summary="Switches">{lines(loose.filter(({ options }) => options))}</Fold>
          <Fold summary="Other figures">{lines(loose.filter(({ options }) => !options))}</Fold>
        </>
      )}
    </>
  );
}
