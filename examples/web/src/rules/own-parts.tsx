// The tables, charts, figures and actions of the user's own ruleset.
import { Fold, Input, TextField } from "../parts/controls";
import { cellsOf, csvOf, Sheet, type Cells } from "../parts/sheet";
import { choice, distinct, fileValue, textRemoved } from "../parts/values";
import { title, words } from "../parts/words";
import type { EditFile } from "../store/things";
import { Adder } from "./adder";
import { heldText, withText, type Held, type Rows, type RulesFile, type Slot } from "./file";

interface Props {
  fileKey: string;
  file: RulesFile;
  alter: EditFile<RulesFile>;
}

const hasRows = (slot: Slot): slot is Slot & { rows: Rows; help?: string } =>
  typeof slot === "object" && "rows" in slot;

function asCells(name: string, rows: Rows): Cells {
  if (typeof rows === "string") return cellsOf(rows);
  if (Array.isArray(rows)) return rows.map((row) => row.map(heldText));
  const columns = distinct(Object.values(rows).flatMap((row) => Object.keys(row)));
  return [
    [name, ...columns],
    ...Object.entries(rows).map(([row, cells]) => [
      row,
      ...columns.map((column) => heldText(cells[column])),
    ]),
  ];
}

/** Rows that are named objects stay so, with their reasons, while only their values change. */
function withCells(name: string, rows: Rows, cells: Cells): Rows {
  if (typeof rows === "string" || Array.isArray(rows)) return cells;
  const edges = (grid: Cells) => JSON.stringify([grid[0], grid.map(([first]) => first)]);
  const before = asCells(name, rows);
  if (edges(before) !== edges(cells)) return cells;
  const edited = structuredClone(rows);
  cells.forEach(([row = "", ...values], down) =>
    values.forEach((text, across) => {
      const [held, column = ""] = [edited[row], cells[0]?.[across + 1]];
      if (held && text !== before[down]?.[across + 1]) held[column] = withText(held[column], text);
    }),
  );
  return edited;
}

const BLANKS = {
  tables: [
    ["name", "value"],
    ["first", "1"],
  ],
  charts: [
    ["d6", "Result"],
    ["1-3", "0"],
    ["4-6", "1"],
  ],
};

export function Sheets({ kind, fileKey, file, alter }: Props & { kind: "tables" | "charts" }) {
  const slots = Object.entries(file[kind] ?? {});
  return (
    <>
      {slots.map(([name, slot], index) => {
        const rows = hasRows(slot) ? slot.rows : slot;
        const text =
          typeof rows === "string" ? rows.replace(/\n$/, "") : csvOf(asCells(name, rows));
        const set = (changed: Rows, removes?: string) =>
          alter(
            (edited) =>
              ((edited[kind] ??= {})[name] = {
                ...(typeof slot === "object" && hasRows(slot) ? slot : {}),
                rows: changed,
              }),
            removes,
          );
        return (
          <Fold
            key={name}
            summary={(hasRows(slot) && slot.help) || title(name)}
            demand={!index && kind === "tables"}
          >
            <Sheet
              label={title(name)}
              cells={asCells(name, rows)}
              onChange={(cells, removes) => set(withCells(name, rows, cells), removes)}
            />
            <Fold summary="Paste over it">
              <TextField
                label={`${title(name)} as text`}
                rows={6}
                value={text}
                onChange={(typed) => set(`${typed}\n`, textRemoved(text, typed))}
              />
            </Fold>
            <button onClick={() => alter((edited) => delete edited[kind]?.[name], name)}>
              Remove {words(name)}
            </button>
          </Fold>
        );
      })}
      <Adder
        draftKey={fileKey}
        what={kind.slice(0, -1)}
        taken={slots.map(([name]) => name)}
        onAdd={(name) => alter((edited) => ((edited[kind] ??= {})[name] = { rows: BLANKS[kind] }))}
      />
    </>
  );
}

const helpOf = (held: Held) => (typeof held === "object" ? held?.help : undefined);

export function OwnFigures({ fileKey, file, alter }: Props) {
  const figures = Object.entries(file.figures ?? {});
  return (
    <>
      {figures.map(([name, held]) => (
        <div key={name} class="field row">
          <span>
            <b>{title(name)}</b> <small>{helpOf(held)}</small>
          </span>
          <Input
            class="short"
            aria-label={title(name)}
            value={heldText(held)}
            onChange={(text) =>
              alter((edited) => ((edited.figures ??= {})[name] = withText(held, text.trim())))
            }
          />
          <button
            aria-label={`Remove ${name}`}
            onClick={() => alter(({ figures: all }) => delete all?.[name], name)}
          >
            ×
          </button>
        </div>
      ))}
      <Adder
        draftKey={fileKey}
        what="figure"
        taken={figures.map(([name]) => name)}
        params={[{ name: "value", type: "number", help: "", default: 0 }]}
        onAdd={(name, { value = "" }) =>
          alter((edited) => ((edited.figures ??= {})[name] = fileValue(value)))
        }
      />
    </>
  );
}

const ANSWERS: Record<string, object> = {
  number: {},
  distance: { type: "distance" },
  "yes or no": { type: "flag" },
};

function addAction(file: RulesFile, name: string) {
  (file.actions ??= {})[name] = { params: { attackers: {} }, outcome: { defender_losses: {} } };
  const head = /^[a-z_]\w*$/.test(name)
    ? `function actions.${name}(p, out)`
    : `actions[${JSON.stringify(name)}] = function(p, out)`;
  const body = `  out.defender_losses = pool{"To hit", dice = p.attackers, at_least = 4}`;
  file.script = [...[file.script ?? []].flat(2), "", head, body, "end"];
}

export function Actions({ fileKey, file, alter }: Props) {
  const actions = Object.entries(file.actions ?? {});
  const tables = Object.keys(file.tables ?? {}).map(
    (table) => [`a row of ${table}`, { from: table }] as const,
  );
  const answers = { ...ANSWERS, ...Object.fromEntries(tables) };
  return (
    <>
      <p class="hint">
        Each action asks the umpire some questions. The script reads an answer as p.NAME.
      </p>
      {actions.map(([action, { help, params = {} }]) => (
        <Fold key={action} summary={title(action)}>
          <p class="hint">{help}</p>
          <div class="chips">
            {Object.keys(params).map((name) => (
              <button
                class="chosen"
                aria-label={`Remove ${name} from ${action}`}
                onClick={() =>
                  alter(({ actions: all }) => delete all?.[action]?.params?.[name], name)
                }
              >
                {name} ×
              </button>
            ))}
          </div>
          <Adder
            draftKey={`${fileKey} ${action}`}
            what="question"
            taken={Object.keys(params)}
            params={[
              { ...choice("answer", Object.keys(answers), { default: "number" }), verbatim: true },
            ]}
            onAdd={(name, { answer = "" }) =>
              alter(
                ({ actions: all = {} }) =>
                  (((all[action] ??= {}).params ??= {})[name] = answers[answer] ?? {}),
              )
            }
          />
          <button onClick={() => alter(({ actions: all }) => delete all?.[action], action)}>
            Remove {words(action)}
          </button>
        </Fold>
      ))}
      <Adder
        draftKey={fileKey}
        what="action"
        taken={actions.map(([name]) => name)}
        onAdd={(name) => alter((edited) => addAction(edited, name))}
      />
    </>
  );
}
