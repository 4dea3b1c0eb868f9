// The story of the game so far.
import { useState } from "preact/hooks";
import type { LogLine, Position } from "umpire-wargames";
import { counted, words } from "../parts/words";

const FIRST_SHOWN = 40;

export function standing({ finished, winner, turn, active, phase, sides }: Position) {
  if (!finished) return `Turn ${turn} (${active}) · ${words(phase)}`;
  return sides.includes(winner ?? "")
    ? `The game is over. Winner: ${winner}`
    : "The game is over, and drawn";
}

export function Log<Entry extends Omit<LogLine, "line">>(props: {
  log: Entry[];
  onAmend?: (entry: Entry) => void;
}) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const { log, onAmend } = props;
  if (!log.length) return <p>Nothing has happened yet.</p>;
  return (
    <>
      <ol reversed class="list" aria-label="Log">
        {log
          .slice(-shown)
          .reverse()
          .map((entry) => (
            <li class="row">
              <span>
                {entry.verdict === "Done" ? "" : entry.verdict}{" "}
                <small class="line">
                  Turn {entry.turn}
                  {"line" in entry && `, line ${String(entry.line)}`}:{" "}
                  {entry.order === "next" ? "next phase" : entry.order}
                  {entry.dice.length > 0 && ` (dice ${entry.dice.join(" ")})`}
                  {entry.by_umpire && " [by the umpire]"}
                </small>
              </span>
              {onAmend && (
                <button aria-label={`Amend ${entry.order}`} onClick={() => onAmend(entry)}>
                  Amend
                </button>
              )}
            </li>
          ))}
      </ol>
      {log.length > shown && (
        <button onClick={() => setShown(shown * 4)}>Show earlier orders</button>
      )}
    </>
  );
}

export function Score({ position: { totals, victory } }: { position: Position }) {
  return (
    <ul class="list" aria-label="How it stands">
      {totals.map(({ side, strength, full }) => {
        const score = victory?.sides.find((other) => other.side === side);
        const held = victory?.objectives.filter(({ held_by }) => held_by === side) ?? [];
        return (
          <li>
            <b>{side}</b>: {strength} of {full} left
            {score?.break_point && `, and breaks on losing ${score.break_point.breaks_at}`}.
            {held.length > 0 &&
              ` Holds ${held.map(({ name }) => name).join(", ")}, for ${counted(score?.points ?? 0, "point")}.`}
          </li>
        );
      })}
    </ul>
  );
}
