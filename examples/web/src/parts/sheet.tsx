// Rows of cells, edited as in a spreadsheet.
import Papa from "papaparse";
import { useState } from "preact/hooks";
import { Chips, Scroller } from "./controls";

export type Cells = string[][];

/** Beyond this, a box for each cell would make typing slow. */
const MOST_CELLS = 2500;

export const cellsOf = (text: string): Cells =>
  Papa.parse<string[]>(text.replace(/\r\n?/g, "\n").replace(/\n+$/, ""), {
    delimitersToGuess: ["\t", ";", ",", "|"],
    // An apostrophe guards a cell that a spreadsheet would take for a formula or a date.
    transform: (cell) => cell.replace(/^'/, ""),
  }).data;

export const csvOf = (cells: Cells, { forSpreadsheet = false } = {}) =>
  `${cells.map((row) => Papa.unparse([row], { escapeFormulae: forSpreadsheet })).join("\n")}\n`;

export function Sheet(props: {
  label: string;
  cells: Cells;
  onChange: (cells: Cells, removes?: string) => void;
}) {
  const { label, cells, onChange } = props;
  const [[row, column], setPlace] = useState([-1, -1]);
  const width = Math.max(1, ...cells.map((line) => line.length));
  if (width * cells.length > MOST_CELLS)
    return <p>This is too large for a grid. Edit it as text.</p>;
  const padded = (line: string[], length: number) =>
    Array.from({ length }, (_, at) => line[at] ?? "");
  const set = (down: number, across: number, text: string) =>
    onChange(
      cells.map((line, at) =>
        at === down ? padded(line, Math.max(line.length, across + 1)).with(across, text) : line,
      ),
    );
  const widths = padded([], width).map((_, across) =>
    Math.max(
      3,
      ...cells
        .filter((line) => line.slice(1).some(Boolean))
        .map((line) => line[across]?.length ?? 0),
    ),
  );
  const after = (index: number, count: number) => (index < 0 || index >= count ? count : index + 1);
  return (
    <>
      <Scroller label={label} class="wide">
        <table class="grid">
          <tbody>
            {cells.map((line, down) => (
              <tr>
                {padded(line, width).map((cell, across) => (
                  <td>
                    <input
                      aria-label={`${label}, row ${down + 1}, column ${across + 1}`}
                      class={down === row && across === column ? "current" : ""}
                      style={{ width: `${Math.min(widths[across] ?? 0, 22) + 3}ch` }}
                      autocomplete="off"
                      autocapitalize="off"
                      value={cell}
                      onFocus={() => setPlace([down, across])}
                      onInput={(event) => set(down, across, event.currentTarget.value)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <Chips label={`Rows and columns of ${label}`}>
        <button
          onClick={() => onChange(cells.toSpliced(after(row, cells.length), 0, padded([], width)))}
        >
          Add a row
        </button>
        <button
          onClick={() =>
            onChange(
              cells.map((line) => padded(line, width).toSpliced(after(column, width), 0, "")),
            )
          }
        >
          Add a column
        </button>
        <button
          disabled={!cells[row]}
          onClick={() => onChange(cells.toSpliced(row, 1), `row ${row + 1}`)}
        >
          Remove the row
        </button>
        <button
          disabled={column < 0 || column >= width}
          onClick={() =>
            onChange(
              cells.map((line) => line.toSpliced(column, 1)),
              `column ${column + 1}`,
            )
          }
        >
          Remove the column
        </button>
      </Chips>
    </>
  );
}
