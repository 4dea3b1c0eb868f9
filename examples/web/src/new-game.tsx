// The ways to start a game.
import { useState } from "preact/hooks";
import { Faults, title } from "./controls";
import { download, FileButton } from "./files";
import type { GameKeeper } from "./game";
import { call } from "./library";
import { failed, type Fault, type Ruleset, type Text } from "./replies";

/** A scenario names its own ruleset. If it is broken, the library says how. */
function rulesetNamedIn(text: string) {
  try {
    return (JSON.parse(text) as { ruleset?: string }).ruleset;
  } catch {
    return undefined;
  }
}

export function NewGame(props: {
  keeper: GameKeeper;
  ruleset: Ruleset;
  rulesFor: (id: string) => object;
}) {
  const { keeper, ruleset, rulesFor } = props;
  const { damaged } = keeper;
  const [faults, setFaults] = useState<Fault[]>([]);
  function saveRoster() {
    const reply = call<Text>("game.template", rulesFor(ruleset.id));
    if (failed(reply)) setFaults(reply.errors);
    else download(`${ruleset.id}-roster.csv`, reply.text);
  }
  return (
    <div>
      {damaged && (
        <section>
          <h2>The stored game will not open</h2>
          <Faults faults={damaged.faults} />
          <button onClick={() => download("damaged.jsonl", damaged.text)}>Save its journal</button>
        </section>
      )}
      <h2>Start a game</h2>
      <div class="chips">
        {ruleset.scenarios.map((scenario) => (
          <button
            class="primary"
            onClick={() =>
              setFaults(keeper.begin("game.new", { ...rulesFor(ruleset.id), scenario }))
            }
          >
            {title(scenario)}
          </button>
        ))}
        <FileButton
          label="Load a roster or scenario"
          onLoad={(name, text) =>
            keeper.begin("game.new", {
              ...rulesFor(rulesetNamedIn(text) ?? ruleset.id),
              name,
              text,
            })
          }
        />
        <button onClick={saveRoster}>Save a roster to fill in</button>
      </div>
      <Faults faults={faults} />
      <small>The rules now in force hold for the whole game.</small>
      <h2>Go on with one</h2>
      <FileButton
        label="Load a journal"
        onLoad={(name, text) => keeper.begin("game.open", { name, text })}
      />
    </div>
  );
}
