// The units on a board. They are laid out in pixels, so that they can be read at any zoom.
import type { Unit } from "umpire-wargames";
import { degreesOf, distance, type Geometry, type Point } from "./geometry";
import { SYMBOL, UnitSymbol } from "./symbol";

export interface Piece {
  unit: Unit;
  at: Point;
  degrees: number;
  /** On a table: the ground that it covers. */
  size?: Point;
  scale: number;
}

export interface Marks {
  selected: string[];
  targets: string[];
  due: string[];
  /** Units with no order left to give. */
  spent: string[];
  /** What each has done, and the odds on each. */
  status: (unit: Unit) => string;
  odds: Record<string, string>;
}

const LETTER_PX = 6;
const LINE_PX = 12;
const LONGEST_NAME = 16;

export function layOut(
  units: Unit[],
  geometry: Geometry,
  toScreen: (point: Point) => Point,
  zoom: number,
) {
  const stacks = new Map<string, Unit[]>();
  for (const unit of units)
    if (unit.at && unit.arrives === undefined)
      stacks.set(unit.at, [...(stacks.get(unit.at) ?? []), unit]);
  return [...stacks].flatMap(([place, stack]) => {
    const centre = geometry.centre(place);
    if (!centre) return [];
    const { x, y } = toScreen(centre);
    const fitting = geometry.isTable ? zoom / 11 : zoom / (stack.length > 1 ? 46 : 34);
    const scale = Math.min(1.5, Math.max(geometry.isTable ? 0.7 : 0.45, fitting));
    return stack.map((unit, index): Piece => {
      const shift = stack.length > 1 ? (index / (stack.length - 1) - 0.5) * 0.42 * zoom : 0;
      return {
        unit,
        at: { x: x + shift / 2, y: y + shift },
        degrees: degreesOf(geometry, unit.facing),
        size: unit.width && unit.depth ? { x: unit.width * zoom, y: unit.depth * zoom } : undefined,
        scale,
      };
    });
  });
}

/** The pixels from a point to the nearest part of a piece. */
export function gapTo({ at, degrees, size = { x: 0, y: 0 }, scale }: Piece, point: Point) {
  const turn = (degrees * Math.PI) / 180;
  const [east, south] = [point.x - at.x, point.y - at.y];
  const along = Math.abs(east * Math.cos(turn) + south * Math.sin(turn)) - size.x / 2;
  const across = Math.abs(south * Math.cos(turn) - east * Math.sin(turn)) - size.y / 2;
  const toGround = Math.hypot(Math.max(along, 0), Math.max(across, 0));
  return Math.min(toGround, Math.max(0, distance(at, point) - (scale * SYMBOL.height) / 2));
}

export function PieceView(props: { piece: Piece; sides: string[]; class: string; due?: boolean }) {
  const { unit, at, degrees, size, scale } = props.piece;
  const { strength = 0, full = 0 } = unit;
  const front = Math.max(
    (size?.y ?? 0) / 2,
    scale * (9 + 4 * Math.abs(Math.sin((degrees * Math.PI) / 180))),
  );
  return (
    <g
      class={`piece side-${props.sides.indexOf(unit.side)} ${props.class}`}
      transform={`translate(${at.x} ${at.y})`}
      data-unit={unit.name}
    >
      <g transform={`rotate(${degrees})`}>
        {size && (
          <rect class="ground" x={-size.x / 2} y={-size.y / 2} width={size.x} height={size.y} />
        )}
        {unit.facing !== undefined && (
          <path
            class="front"
            d={`M${-4 * scale} ${-front}h${8 * scale}L0 ${-front - 5 * scale}Z`}
          />
        )}
      </g>
      <g transform={`scale(${scale})`}>
        <rect class="halo" x={-16} y={-12} width={32} height={24} rx={5} />
        <UnitSymbol unit={unit} sides={props.sides} />
        {strength < full && <path class="strength" d={`M-12 7h${(24 * strength) / full}`} />}
        {props.due && <circle class="due" cx={12} cy={-8} r={4.5} />}
      </g>
    </g>
  );
}

/** Names, states and odds. A label that would cover another, or a unit, waits for a closer zoom. */
export function Labels({ pieces, marks }: { pieces: Piece[]; marks: Marks }) {
  const isNamed = ({ unit }: Piece) => [...marks.selected, ...marks.targets].includes(unit.name);
  const taken = pieces.map(({ at, scale }) => ({ ...at, half: 11 * scale, tall: 5 * scale }));
  function place(piece: Piece, text: string, line: number, always = false) {
    const x = piece.at.x;
    const y = piece.at.y + Math.sign(line) * (9 * piece.scale + LINE_PX * (Math.abs(line) - 0.45));
    const half = (text.length * LETTER_PX) / 2;
    const covers = taken.some(
      (other) =>
        Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < other.tall + 5,
    );
    if (!text || (covers && !always)) return undefined;
    taken.push({ x, y, half, tall: 5 });
    return { x, y: y + 4, children: text };
  }
  const short = (text: string, most: number) =>
    text.length > most
      ? `${text.slice(0, Math.ceil(most / 2))}…${text.slice(1 - Math.floor(most / 2))}`
      : text;
  const first = [...pieces.filter(isNamed), ...pieces.filter((piece) => !isNamed(piece))];
  const odds = first.map((piece) => place(piece, marks.odds[piece.unit.name] ?? "", -1, true));
  const names = first.map((piece) => {
    const { name } = piece.unit;
    return (
      place(piece, short(name, LONGEST_NAME), 1, isNamed(piece)) ??
      place(piece, short(name, LONGEST_NAME), -1) ??
      place(piece, short(name, 6), 1)
    );
  });
  const states = first.map((piece) => place(piece, marks.status(piece.unit), 2));
  return (
    <g class="labels">
      {names.map((label) => label && <text {...label} />)}
      {states.map((label) => label && <text class="state" {...label} />)}
      {odds.map((label) => label && <text class="odds-label" {...label} />)}
    </g>
  );
}
