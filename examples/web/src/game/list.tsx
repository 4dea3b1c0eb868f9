// The games that are kept, and the ways to start another.
import { useState } from "preact/hooks";
import type { Fault } from "umpire-wargames";
import { OpenFile } from "../home/open";
import { ThingList } from "../home/thing";
import { run } from "../library/client";
import { Faults } from "../parts/controls";
import { RulesetPicker, useRuleset } from "../parts/ruleset";
import { title } from "../parts/words";
import { go } from "../place";
import { blankScenario, keepSetUp } from "../set-up/scenario";
import { rulesFor } from "../store/in-force";
import { keep, thingsOf } from "../store/things";

/** `scenario` is a shipped one's name, or the text of a set-up. */
export async function startGame(ruleset: string, scenario: string, name: string) {
  const { value, faults } = await run("newGame", { rules: rulesFor(ruleset), scenario });
  if (value) go({ screen: "game", game: keep("game", { name, ruleset, text: value.journal }) });
  return faults;
}

export function GameList() {
  const { id, scenarios } = useRuleset();
  const [faults, setFaults] = useState<Fault[]>([]);
  async function copy(scenario: string) {
    const copied = await run("copyOfScenario", { rules: rulesFor(id), scenario });
    if (copied.value) go({ game: keepSetUp(id, copied.value) });
    setFaults(copied.faults);
  }
  return (
    <div class="pane">
      <ThingList heading="Your games" things={thingsOf("game")} />
      <h2>Start a game</h2>
      <RulesetPicker />
      <div class="chips">
        <button class="primary" onClick={() => go({ game: keepSetUp(id, blankScenario) })}>
          With your own armies
        </button>
        <OpenFile />
      </div>
      <ul class="list" aria-label="Our scenarios">
        {scenarios.map((scenario) => (
          <li class="row">
            <button
              class="entry"
              onClick={() => void startGame(id, scenario, title(scenario)).then(setFaults)}
            >
              <b>Play {title(scenario)}</b>
            </button>
            <button
              aria-label={`Change a copy of ${title(scenario)}`}
              onClick={() => void copy(scenario)}
            >
              Change a copy
            </button>
          </li>
        ))}
      </ul>
      <Faults faults={faults} />
      <ThingList heading="Your set-ups" things={thingsOf("set-up")} />
    </div>
  );
}
