// Where a board's places lie. A cell is one unit across, and on a table the unit is an inch.
import type { Board, GameDescription } from "umpire-wargames";

export interface Point {
  x: number;
  y: number;
}

export interface Geometry {
  isTable: boolean;
  width: number;
  height: number;
  facings: string[];
  centre: (place: string) => Point | undefined;
  placeAt: (point: Point) => string | undefined;
  /** Every cell, or on a table a mesh of points. */
  cells: string[];
  /** The corners of a cell, or of the mesh's square round a point. */
  outline: (place: string) => Point[];
  /** The shapes that make up a cell, or a block such as "c4:e6". */
  shapes: (block: string) => Point[][];
  /** The cells of such a block. */
  cellsOf: (block: string) => string[];
}

const COMPASS = [
  "north",
  "north-east",
  "east",
  "south-east",
  "south",
  "south-west",
  "west",
  "north-west",
];
const HEX_COMPASS = COMPASS.filter((point) => point !== "east" && point !== "west");
const HEX_SIDE = 1 / Math.sqrt(3);
const MESH = 48;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export const toward = ({ x, y }: Point, degrees: number, length: number): Point => ({
  x: x + length * Math.sin((degrees * Math.PI) / 180),
  y: y - length * Math.cos((degrees * Math.PI) / 180),
});

export const bearing = (from: Point, to: Point) =>
  Math.round((Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI + 360) % 360;

export function degreesOf({ facings }: Geometry, facing: unknown) {
  const index = facings.indexOf(facing as string);
  return index < 0 ? Number(facing) || 0 : (360 / facings.length) * index;
}

const upTo = (count: number, from = 1) =>
  Array.from({ length: Math.max(0, count - from + 1) }, (_, index) => from + index);

const box = (a: Point, b: Point) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

function inches(length: string | number) {
  const text = String(length).trim();
  return parseFloat(text) / (text.endsWith("cm") ? 2.54 : text.endsWith("mm") ? 25.4 : 1);
}

export const tablePlace = ({ x, y }: Point) => `${Number(x.toFixed(2))},${Number(y.toFixed(2))}`;

function table(board: Board): Geometry {
  const [width, height] = [inches(board.width), inches(board.height)];
  const step = Math.max(width, height) / MESH;
  function centre(place: string) {
    const parts = place.includes(";") ? place.replaceAll(",", ".").split(";") : place.split(",");
    const [x = NaN, y = NaN] = parts.map(inches);
    return isNaN(x + y) ? undefined : { x, y };
  }
  const square = ({ x, y }: Point, half: number) =>
    box({ x: x - half, y: y - half }, { x: x + half, y: y + half });
  return {
    isTable: true,
    width,
    height,
    facings: COMPASS,
    centre,
    placeAt: ({ x, y }) =>
      x < 0 || y < 0 || x > width || y > height
        ? undefined
        : tablePlace({ x: Math.round(x * 4) / 4, y: Math.round(y * 4) / 4 }),
    cells: upTo(Math.round(height / step)).flatMap((row) =>
      upTo(Math.round(width / step)).map((column) =>
        tablePlace({ x: (column - 0.5) * step, y: (row - 0.5) * step }),
      ),
    ),
    outline: (place) => square(centre(place) ?? { x: 0, y: 0 }, step / 2),
    shapes(block) {
      const [from, to] = block.split(":").map(centre);
      return from ? [to ? box(from, to) : square(from, 0.5)] : [];
    },
    cellsOf: (block) => [block],
  };
}

function grid(board: Board, isHexes: boolean): Geometry {
  const isNumbered = isHexes && !board.labels;
  const letter = (number: number) => String.fromCharCode((isHexes ? 65 : 97) + ((number - 1) % 26));
  function nameOf(column: number, row: number) {
    if (isNumbered) return [column, row].map((part) => String(part).padStart(2, "0")).join("");
    const round = Math.floor((column - 1) / 26);
    if (board.labels === "AA-BB") return letter(column).repeat(round + 1) + row;
    return (round ? letter(round) : "") + letter(column) + row;
  }
  function cellOf(place: string) {
    const [, digits, letters = "", row] =
      /^(?:(\d\d)|([a-z]+))(\d+)$/.exec(place.trim().toLowerCase()) ?? [];
    const values = [...letters].map((each) => each.charCodeAt(0) - 96);
    const column =
      board.labels === "AA-BB"
        ? (values[0] ?? 0) + 26 * (values.length - 1)
        : values.reduce((sum, value) => sum * 26 + value, 0);
    return row ? ([digits ? Number(digits) : column, Number(row)] as const) : undefined;
  }
  function middle(column: number, row: number): Point {
    if (!isHexes) return { x: column - 0.5, y: row - 0.5 };
    const isLow = column % 2 === Number(board.stagger === "odd-low");
    return { x: (1.5 * column - 0.5) * HEX_SIDE, y: row - (isLow ? 0 : 0.5) };
  }
  function centre(place: string) {
    const cell = cellOf(place);
    return cell && middle(...cell);
  }
  function outline(place: string) {
    const at = centre(place);
    const [sides, radius] = isHexes ? [6, HEX_SIDE] : [4, Math.SQRT1_2];
    return at
      ? upTo(sides).map((corner) => toward(at, (360 / sides) * (corner - 0.5), radius))
      : [];
  }
  function cellsOf(block: string) {
    const [from, to = from] = block.split(":").map(cellOf);
    if (!from || !to) return [];
    const span = (part: 0 | 1, most: number) =>
      upTo(Math.min(most, Math.max(from[part], to[part])), Math.min(from[part], to[part]));
    return span(1, board.height).flatMap((row) =>
      span(0, board.width).map((column) => nameOf(column, row)),
    );
  }
  const cells = cellsOf(`${nameOf(1, 1)}:${nameOf(board.width, board.height)}`);
  function placeAt(point: Point) {
    const away = (place: string) => distance(centre(place) ?? point, point);
    const nearest = cells.reduce(
      (best, place) => (away(place) < away(best) ? place : best),
      cells[0] ?? "",
    );
    return away(nearest) <= Math.SQRT1_2 ? nearest : undefined;
  }
  return {
    isTable: false,
    width: isHexes ? (1.5 * board.width + 0.5) * HEX_SIDE : board.width,
    height: board.height + (isHexes ? 0.5 : 0),
    facings: isHexes ? HEX_COMPASS : COMPASS,
    centre,
    placeAt,
    cells,
    outline,
    shapes: (block) => cellsOf(block).map(outline),
    cellsOf,
  };
}

export const geometryOf = (kind: GameDescription["board"], board: Board) =>
  kind === "table" ? table(board) : grid(board, kind === "hexes");

export const pathOf = (shapes: Point[][]) =>
  shapes
    .filter((corners) => corners.length)
    .map((corners) => `M${corners.map(({ x, y }) => `${x.toFixed(3)} ${y.toFixed(3)}`).join("L")}Z`)
    .join("");
