// The control that turns a unit.
import { Chip, Chips } from "../parts/controls";
import { words } from "../parts/words";
import { degreesOf, type Geometry } from "./geometry";

const NUDGE = 10;

export function FacingControl(props: {
  geometry: Geometry;
  /** The way that it faces now, and the way that has been chosen. */
  now: unknown;
  value?: string;
  /** On a grid, those that the rules allow. */
  allowed?: string[];
  /** On a table, the bearing of its move. */
  ahead?: number;
  onChange: (facing?: string) => void;
}) {
  const { geometry, now, value, allowed, ahead, onChange } = props;
  const degrees = degreesOf(geometry, value ?? now);
  const nudge = (by: number, name: string, sign: string) => (
    <button
      data-repeats
      aria-label={name}
      onClick={() => onChange(String((degrees + by + 360) % 360))}
    >
      {sign}
    </button>
  );
  return (
    <Chips label="Facing" class="chips facings">
      <b>Facing</b>
      {geometry.facings
        .filter((facing) => !allowed || facing === now || allowed.includes(facing))
        .map((facing) => (
          <Chip
            on={degreesOf(geometry, facing) === degrees}
            onClick={() => onChange(facing === now ? undefined : facing)}
          >
            <span aria-hidden="true" style={{ rotate: `${degreesOf(geometry, facing)}deg` }}>
              ↑
            </span>
            <span class="unseen">{words(facing)}</span>
          </Chip>
        ))}
      {geometry.isTable && nudge(-NUDGE, "Turn a little to the left", "↺")}
      {geometry.isTable && nudge(NUDGE, "Turn a little to the right", "↻")}
      {ahead !== undefined && (
        <Chip on={ahead === degrees} onClick={() => onChange(String(ahead))}>
          The way it goes
        </Chip>
      )}
    </Chips>
  );
}
