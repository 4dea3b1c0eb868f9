// The usual military symbol for a unit, guessed from the words in the name of its type.
import type { Unit } from "umpire-wargames";

export const SYMBOL = { width: 24, height: 16 };

const arms = {
  staff: /general|leader|command|overall|superior|officer|chief/,
  guns: /artillery|gun|battery|cannon|howitzer/,
  horse: /cavalry|horse|hussar|lancer|dragoon|cuirass|knight|rider/,
  armour: /armou?r|tank/,
  foot: /infantry|foot|rifle|musket|militia|levy|spear|pike|archer|guard|grenadier|skirmish/,
};

function Device({ unit }: { unit: Unit }) {
  const type = `${unit.role ?? ""} ${unit.type ?? unit.labels?.type ?? ""}`.toLowerCase();
  const is = (arm: keyof typeof arms) => arms[arm].test(type);
  if (unit.hidden === "dummy" || (unit.hidden === "marker" && !unit.state))
    return <text y={5}>?</text>;
  if (is("staff"))
    return (
      <path class="solid" d="M0-6 1.6-1.8 6-1.8 2.5 1 3.7 5.5 0 3-3.7 5.5-2.5 1-6-1.8-1.6-1.8Z" />
    );
  return (
    <>
      {is("guns") && <circle class="solid" r={3.5} />}
      {is("horse") && <path d="M-12 8 12-8" />}
      {is("armour") && <rect x={-8} y={-4} width={16} height={8} rx={4} />}
      {is("foot") && !is("guns") && !is("horse") && <path d="M-12 8 12-8M-12-8 12 8" />}
    </>
  );
}

/** Drawn round the origin, in pixels. */
export function UnitSymbol({ unit, sides }: { unit: Unit; sides: string[] }) {
  const { width, height } = SYMBOL;
  return (
    <g class={`symbol side-${sides.indexOf(unit.side)} ${unit.hidden ? "hidden" : ""}`}>
      <rect class="frame" x={-width / 2} y={-height / 2} width={width} height={height} />
      <Device unit={unit} />
    </g>
  );
}
