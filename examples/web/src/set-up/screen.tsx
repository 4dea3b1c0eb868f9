// A set-up: armies, and perhaps a board, from which any number of games can start.
import type { Fault } from "umpire-wargames";
import { startGame } from "../game/list";
import { BackToGames } from "../game/screen";
import { AsText, ThingHeader } from "../home/thing";
import { useJob, useLast } from "../library/client";
import { Faults, faultText, Scroller, Tabs, Warning } from "../parts/controls";
import { Form } from "../parts/form";
import { InForceLine } from "../parts/ruleset";
import { fileValue, textOf, type Values } from "../parts/values";
import { Headline } from "../parts/waiting";
import { counted, title } from "../parts/words";
import { namesInForce, rulesFor } from "../store/in-force";
import { draft } from "../store/store";
import { editorOf, type Thing } from "../store/things";
import { Armies, type Editing } from "./armies";
import { blankBoard, useMap } from "./map";
import { editableScenario, type Scenario } from "./scenario";

interface Props {
  setUpKey: string;
  thing: Thing;
}

function Settings({ scenario, alter }: Editing) {
  const fog = [
    {
      name: "hide_strengths",
      type: "flag",
      help: "A side does not see how strong its enemy’s units are",
    },
    ...(scenario.board
      ? [
          { name: "sight", type: "count", min: 1, help: "Hidden units are seen within this range" },
          { name: "lose_sight", type: "flag", help: "A unit that no enemy sees is hidden" },
        ]
      : []),
  ];
  const params = [
    { name: "turns", type: "count", min: 1, help: "The last turn, if there is one" },
    ...fog,
  ];
  const held: Record<string, unknown> = { turns: scenario.turns, ...scenario.fog };
  const values = Object.fromEntries(params.map(({ name }) => [name, textOf(held[name])]));
  const set = ({ turns, ...rest }: Values) =>
    alter((file) => {
      const given = Object.entries(rest).filter(([, value]) => value);
      file.turns = turns ? (fileValue(turns) as number) : undefined;
      file.fog = given.length
        ? Object.fromEntries(given.map(([key, value]) => [key, fileValue(value)]))
        : undefined;
    });
  return <Form params={params} values={values} onChange={set} />;
}

/** The library knows a unit by its place in the file. */
const named =
  ({ units }: Scenario) =>
  (fault: Fault) => ({
    ...fault,
    where: fault.where.replace(
      /units\[(\d+)\]\.?/,
      (_, index: string) => `${units[Number(index)]?.name}: `,
    ),
  });

function Editor({ thing, ...editing }: Editing & { thing: Thing }) {
  const { setUpKey, ruleset, scenario, rules, alter } = editing;
  const tabs = rules.board ? ["Armies", "Board", "More"] : ["Armies", "More"];
  const [{ tab }, open] = draft(`tab/${setUpKey}`, { tab: "Armies" });
  const empty = scenario.sides.find((side) => !scenario.units.some((unit) => unit.side === side));
  const trial = useJob(
    "newGame",
    empty ? undefined : { rules: rulesFor(ruleset), scenario: thing.text },
  );
  // The last sizes that were known, so that units which overlap are seen to.
  const fielded = useLast(trial.value?.units) ?? [];
  const map = useMap(editing, fielded);
  const [fault] = trial.faults.map(named(scenario));
  const unplaced = scenario.board
    ? scenario.units.filter(({ at, arrives }) => !at && !arrives).length
    : 0;
  const state = empty
    ? { text: `Add a unit to ${empty}` }
    : {
        text: `${counted(scenario.units.length, "unit")}${unplaced ? `, and ${unplaced} not on the board` : ", ready to play"}`,
      };
  const isOnMap = tab === "Board" && map;
  return (
    <>
      <div class="stage">
        <div class="bar">
          <BackToGames />
          <h2 class="standing">
            {thing.name} · {title(ruleset)}
          </h2>
        </div>
        <Tabs
          label="Parts of the set-up"
          names={tabs}
          open={tab}
          onOpen={(name) => open({ tab: name })}
        />
        {isOnMap ? (
          map.board
        ) : (
          <Scroller key={tab} label={tab} class="pane">
            {tab === "Armies" && <Armies {...editing} fielded={fielded} />}
            {tab === "Board" && (
              <>
                <p>
                  With no board, you measure on your own table and type the ranges. With one, Umpire
                  measures, and shows where each unit may go.
                </p>
                <button
                  class="primary"
                  onClick={() => alter((file) => (file.board = blankBoard(rules.board)))}
                >
                  Add a board
                </button>
              </>
            )}
            {tab === "More" && (
              <>
                <ThingHeader thingKey={setUpKey} thing={thing} />
                <InForceLine names={namesInForce(ruleset)} />
                {namesInForce(ruleset).length > 0 && (
                  <p class="hint">
                    A link carries your own house rules and charts with it. A file does not.
                  </p>
                )}
                <Settings {...editing} />
                <AsText thingKey={setUpKey} thing={thing} />
              </>
            )}
          </Scroller>
        )}
      </div>
      <section class={isOnMap ? "dock" : "dock slim"} aria-label="Starting the game">
        {fault ? (
          <Headline text={faultText(fault)} kind="error" />
        ) : (
          <Headline text={isOnMap ? map.prompt : state.text} />
        )}
        {isOnMap && fault && <p class="who">{map.prompt}</p>}
        {isOnMap
          ? map.tools
          : trial.value?.warning && (
              <Scroller label="Warnings" class="sheet">
                <Warning text={trial.value.warning} />
              </Scroller>
            )}
        <div class="buttons">
          <button
            class="primary"
            disabled={!trial.value}
            onClick={() => void startGame(ruleset, thing.text, thing.name)}
          >
            Start the game
          </button>
        </div>
      </section>
    </>
  );
}

export function SetUpScreen({ setUpKey, thing }: Props) {
  const { ruleset } = thing;
  const { value: rules, faults } = useJob("gameRules", { rules: rulesFor(ruleset) });
  const scenario = editableScenario(thing.text);
  const unreadable = useJob(
    "newGame",
    scenario ? undefined : { rules: rulesFor(ruleset), scenario: thing.text },
  );
  if (rules && scenario)
    return <Editor {...{ setUpKey, thing, ruleset, scenario, rules }} alter={editorOf(setUpKey)} />;
  return (
    <div class="pane">
      <BackToGames />
      <Faults faults={faults.length ? faults : unreadable.faults} />
      {(!scenario || faults.length > 0) && (
        <>
          <ThingHeader thingKey={setUpKey} thing={thing} />
          <AsText thingKey={setUpKey} thing={thing} open />
        </>
      )}
    </div>
  );
}
