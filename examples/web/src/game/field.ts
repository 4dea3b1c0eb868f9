import { useMemo } from "preact/hooks";
import type { Unit } from "umpire-wargames";
import type { Field } from "../board/board";
import { geometryOf } from "../board/geometry";
import { notesOn, type Described } from "./forms";

/** What there is to draw of a position, if it has a board. */
export function useField({ position, rules }: Described): Field | undefined {
  const { board, units, sides, victory, last_seen = [] } = position;
  const geometry = useMemo(() => board && geometryOf(rules.board, board), [JSON.stringify(board)]);
  const spots = [
    ...(victory?.objectives ?? []).map(({ name, at, held_by }) => ({
      at,
      name: `⚑ ${name}${held_by ? ` (${held_by})` : ""}`,
    })),
    ...last_seen.map(({ name, at, turn }) => ({ at, name: `${name}, on turn ${turn}` })),
  ];
  return board && geometry && { geometry, board, kinds: rules.terrain, units, sides, spots };
}

export const statusUnder = (rules: Described["rules"]) => (unit: Unit) =>
  notesOn(unit, rules)
    .slice(0, 2)
    .map(({ word }) => word)
    .join(", ");
