// A board to look at and to tap. The cards and forms do the same for a keyboard or a screen reader.
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Board, GameDescription, Unit } from "umpire-wargames";
import { words } from "../parts/words";
import { degreesOf, pathOf, type Geometry, type Point } from "./geometry";
import { Ground, TerrainKey } from "./ground";
import { gapTo, Labels, layOut, PieceView, type Marks } from "./pieces";
import { useZoom } from "./zoom";

/** The units that may have been meant, the likeliest first, and the place. */
export interface Tap {
  units: string[];
  place?: string;
}

export interface Plan {
  /** The places that the order could name, and those that the unit sees. */
  places?: string[];
  seen?: string[];
  /** On a table: how far the unit may go. */
  reach?: number;
  /** Where the order takes the unit, or points it. */
  to?: string;
  at?: string;
  facing?: string;
  length?: string;
  isRefused?: boolean;
}

export interface Field {
  geometry: Geometry;
  board: Board;
  kinds: GameDescription["terrain"];
  units: Unit[];
  sides: string[];
  /** Objectives, and where units were last seen. */
  spots: { name: string; at?: string }[];
}

/** Half the width of a fingertip. */
const NEAR_PX = 18;

const unmarked: Marks = {
  selected: [],
  targets: [],
  due: [],
  spent: [],
  status: () => "",
  odds: {},
};

export function BoardView(props: {
  field: Field;
  marks?: Partial<Marks>;
  plan?: Plan;
  onTap?: (tap: Tap) => void;
}) {
  const { geometry, board, kinds, units, sides } = props.field;
  const { plan = {} } = props;
  const marks = { ...unmarked, ...props.marks };
  const { frame, view, fit, bringUp, zoomBy } = useZoom(geometry);
  const toScreen = ({ x, y }: Point) => ({ x: view.applyX(x), y: view.applyY(y) });
  const pieces = layOut(units, geometry, toScreen, view.k);
  const actor = pieces.find(({ unit }) => unit.name === marks.selected[0]);
  const origin = geometry.centre(actor?.unit.at ?? "");

  useLayoutEffect(() => {
    // The first fit comes with the first frame.
    const pending = requestAnimationFrame(() => origin && bringUp(origin));
    return () => cancelAnimationFrame(pending);
  }, [actor?.unit.name, view.k === 1]);

  const ground = useMemo(
    () => <Ground geometry={geometry} board={board} kinds={kinds} />,
    [geometry, JSON.stringify(board)],
  );
  const cells = (places: string[] = []) => pathOf(places.map(geometry.outline));
  const seen = useMemo(() => cells(plan.seen), [plan.seen]);

  function tap({ clientX, clientY, currentTarget }: MouseEvent) {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    const point = { x: clientX - left, y: clientY - top };
    const place = geometry.placeAt({ x: view.invertX(point.x), y: view.invertY(point.y) });
    // A tap beside the unit that is acting is a short move.
    const near = pieces.filter((piece) =>
      geometry.isTable
        ? gapTo(piece, point) <= (piece === actor ? 0 : NEAR_PX)
        : piece.unit.at === place,
    );
    near.sort((a, b) => gapTo(a, point) - gapTo(b, point));
    props.onTap?.({ units: near.map(({ unit }) => unit.name), place });
  }

  function classOf({ name }: Unit) {
    if (marks.selected.includes(name)) return "selected";
    return marks.targets.includes(name) ? "target" : marks.spent.includes(name) ? "spent" : "";
  }

  const named = geometry.centre(plan.to ?? plan.at ?? "");
  const aim = named
    ? toScreen(named)
    : pieces.find(({ unit }) => unit.name === marks.targets[0])?.at;
  const ghost = actor &&
    (plan.to ?? plan.facing) && {
      ...actor,
      at: plan.to && aim ? aim : actor.at,
      degrees: plan.facing ? degreesOf(geometry, plan.facing) : actor.degrees,
    };
  const spots = [
    ...props.field.spots,
    ...(board.sites ?? []).map(({ kind, side, at }) => ({ name: `${side} ${words(kind)}`, at })),
  ].map(({ name, at = "" }) => ({ name, shapes: geometry.shapes(at) }));

  return (
    <div class="board">
      <div ref={frame} class="surface" onClick={tap}>
        <svg role="img" aria-label="The board. Its units are listed under Units.">
          <g transform={view.toString()} class="map">
            {ground}
            <path class="seen" d={seen} />
            <path class="places" d={cells(plan.places)} />
            <path class="spots" d={pathOf(spots.flatMap(({ shapes }) => shapes))} />
            {origin && plan.reach && (
              <circle class="reach" cx={origin.x} cy={origin.y} r={plan.reach} />
            )}
          </g>
          <g class="labels">
            {spots.map(({ name, shapes }) => {
              const corner = shapes[0]?.[0];
              const { x, y } = toScreen(corner ?? { x: -Infinity, y: 0 });
              return (
                corner && (
                  <text class="spot" x={x} y={y - 2}>
                    {name}
                  </text>
                )
              );
            })}
          </g>
          {pieces.map((piece) => (
            <PieceView
              key={piece.unit.name}
              piece={piece}
              sides={sides}
              class={classOf(piece.unit)}
              due={marks.due.includes(piece.unit.name)}
            />
          ))}
          <g class={plan.isRefused ? "plan refused" : "plan"}>
            {actor && aim && <path d={`M${actor.at.x} ${actor.at.y}L${aim.x} ${aim.y}`} />}
            {aim && !ghost && <circle cx={aim.x} cy={aim.y} r={7} />}
            {ghost && <PieceView piece={ghost} sides={sides} class="ghost" />}
          </g>
          <Labels pieces={pieces} marks={marks} />
          <g class="labels">
            {aim && plan.length && (
              <text class="length" x={aim.x + 18} y={aim.y + 4}>
                {plan.length}
              </text>
            )}
          </g>
        </svg>
      </div>
      <TerrainKey board={board} kinds={kinds} />
      <div class="zoom" role="group" aria-label="Zoom">
        <button data-repeats aria-label="Zoom in" onClick={() => zoomBy(1.6)}>
          +
        </button>
        <button aria-label="Show the whole board" onClick={fit}>
          ⤢
        </button>
      </div>
    </div>
  );
}
