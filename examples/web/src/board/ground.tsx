// The board without its units, in the board's own measure.
import type { Board, GameDescription } from "umpire-wargames";
import { words } from "../parts/words";
import { distance, pathOf, type Geometry, type Point } from "./geometry";

const RULED_EVERY_INCHES = 6;

/** The side or corner that two cells share. */
function edgeOf({ outline }: Geometry, pair: string) {
  const [one = [], other = []] = pair.split("/").map(outline);
  return one.filter((corner) => other.some((theirs) => distance(corner, theirs) < 0.01));
}

function ruledLines({ width, height }: Geometry) {
  const lines: Point[][] = [];
  for (let x = RULED_EVERY_INCHES; x < width; x += RULED_EVERY_INCHES)
    lines.push([
      { x, y: 0 },
      { x, y: height },
    ]);
  for (let y = RULED_EVERY_INCHES; y < height; y += RULED_EVERY_INCHES)
    lines.push([
      { x: 0, y },
      { x: width, y },
    ]);
  return lines;
}

export function Ground(props: {
  geometry: Geometry;
  board: Board;
  kinds: GameDescription["terrain"];
}) {
  const { geometry, board, kinds } = props;
  const { isTable, cells, outline, shapes, width, height } = geometry;
  const placesOf = (kind: string) => board.terrain?.[kind] ?? [];
  const paper = isTable ? shapes(`0,0:${width},${height}`) : cells.map(outline);
  return (
    <>
      <path class="paper" d={pathOf(paper)} />
      {kinds
        .filter(({ edge }) => !edge)
        .flatMap(({ name, colour }) =>
          placesOf(name).map((block) => <path fill={colour} d={pathOf(shapes(block))} />),
        )}
      {Object.entries(board.levels ?? {})
        .filter(([level]) => Number(level) > 0)
        .map(([level, blocks]) => (
          <path
            opacity={(0.3 * Number(level)) / (Number(level) + 2)}
            d={pathOf(blocks.flatMap(shapes))}
          />
        ))}
      <path class="lines" d={pathOf(isTable ? [...paper, ...ruledLines(geometry)] : paper)} />
      {kinds
        .filter(({ edge }) => edge)
        .map(({ name, colour }) => (
          <path
            class="edge"
            stroke={colour}
            d={pathOf(placesOf(name).map((pair) => edgeOf(geometry, pair)))}
          />
        ))}
    </>
  );
}

export function TerrainKey({ board, kinds }: { board: Board; kinds: GameDescription["terrain"] }) {
  return (
    <p class="key" aria-hidden="true">
      {kinds
        .filter(({ name }) => board.terrain?.[name]?.length)
        .map(({ name, colour }) => (
          <span>
            <i style={{ backgroundColor: colour }} />
            {words(name)}
          </span>
        ))}
    </p>
  );
}
