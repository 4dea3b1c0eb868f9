// What is done to a game as a whole: showing it, saving it, and the umpire's own entries.
import { ThingHeader } from "../home/thing";
import { run } from "../library/client";
import { Chips } from "../parts/controls";
import { download } from "../parts/files";
import { InForceLine } from "../parts/ruleset";
import { toast } from "../parts/toast";
import { title } from "../parts/words";
import { go } from "../place";
import type { Thing } from "../store/things";
import { Score } from "./log";
import type { Play } from "./play";

export function GameMenu({ gameKey, thing, play }: { gameKey: string; thing: Thing; play: Play }) {
  const { position, rules } = play.game;
  async function save(what: string, call: string, format: string, side?: string) {
    const { value, faults } = await run(
      "paper",
      { journal: thing.text, call, format, ...(side !== undefined && { side }) },
      { slow: true },
    );
    if (value) download(`${thing.name} - ${what}.${format}`, value);
    else toast(faults[0]?.message ?? "");
  }
  return (
    <>
      <Score position={position} />
      <p class="hint">This game keeps the rules that it began with: {title(position.ruleset)}.</p>
      <InForceLine names={rules.inForce} />
      <h2>The umpire’s entries</h2>
      <Chips label="The umpire’s entries">
        <button onClick={() => play.start({ verb: "add" })}>Add a unit</button>
        <button onClick={() => play.start({ verb: "set" })}>Set the turn or winner</button>
        <button onClick={() => play.start({ verb: "note" })}>Add a note</button>
        <button onClick={() => play.start({ typed: "" })}>Type an order</button>
        {play.everyones
          .filter(({ verb, units, due }) => !units.length && !due && verb !== "next")
          .map(({ verb }) => (
            <button onClick={() => play.start({ verb })}>{title(verb)}</button>
          ))}
      </Chips>
      {position.sides.map((side) => (
        <>
          <h2>For {side}, with no secrets</h2>
          <Chips label={`For ${side}`}>
            <button onClick={() => go({ shownTo: side })}>Show it to {side}</button>
            <button onClick={() => void save(`${side} report`, "game.report", "html", side)}>
              Save {side}’s report
            </button>
            <button onClick={() => void save(`${side} sheet`, "game.show", "html", side)}>
              Save {side}’s sheet
            </button>
          </Chips>
        </>
      ))}
      <h2>For the umpire alone</h2>
      <Chips label="For the umpire alone">
        <button onClick={() => void save("report", "game.report", "html")}>Save the report</button>
        <button onClick={() => void save("roster", "game.show", "csv")}>Save the roster</button>
      </Chips>
      <ThingHeader thingKey={gameKey} thing={thing} />
    </>
  );
}
