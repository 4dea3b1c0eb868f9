// The frame: the ruleset, what is in force, and the four screens.
import { useMemo } from "preact/hooks";
import { bareRuleset, listChanges, noChanges, rulesWith, type Changes } from "./changes";
import { ChangesScreen } from "./changes-screen";
import { CompareScreen } from "./compare-screen";
import { Faults, title } from "./controls";
import { useGame } from "./game";
import { GameScreen, saveJournal } from "./game-screen";
import { call } from "./library";
import { NewGame } from "./new-game";
import { OwnRules } from "./own-rules";
import { failed, faultsOf, type Description, type Ruleset } from "./replies";
import { RuleScreen } from "./rule-screen";
import { useSituation } from "./situation";
import { useStored } from "./storage";

const screens = ["Rule", "Change", "Compare", "Game"] as const;

function Licences() {
  return (
    <details class="licences">
      <summary>Licences</summary>
      <p>
        This page holds libcsv, under the GNU LGPL. To use another version of it, rebuild the page
        from Umpire’s source with examples/web/build.sh.
      </p>
      {Object.entries(NOTICES).map(([name, text]) => (
        <details>
          <summary>{name}</summary>
          <pre>{text}</pre>
        </details>
      ))}
    </details>
  );
}

export function App({ builtIn }: { builtIn: [Ruleset, ...Ruleset[]] }) {
  const [own, setOwn, ownKept] = useStored<Ruleset[]>("rulesets", []);
  const [screen, setScreen] = useStored<(typeof screens)[number]>("screen", "Rule");
  const [chosen, setChosen] = useStored("ruleset", "");
  const [allChanges, setAllChanges, changesKept] = useStored<Record<string, Changes>>(
    "changes",
    {},
  );
  const keeper = useGame();

  // A game keeps the rules that it began with, whatever is chosen since.
  const game = screen === "Game" ? keeper.game : undefined;
  const rulesets = game?.ownRules ? [game.ownRules] : [...builtIn, ...own];
  const named = (name: string) => rulesets.find(({ id }) => id === name);
  const ruleset = named(game?.position.ruleset ?? chosen) ?? builtIn[0];
  const changes = allChanges[ruleset.id] ?? noChanges;
  const rulesFor = (id: string) =>
    rulesWith(named(id) ?? bareRuleset(id), allChanges[id] ?? noChanges);
  const described = useMemo(
    () => call<Description>("describe", rulesFor(ruleset.id)),
    [ruleset, changes],
  );
  const situation = useSituation(ruleset.id, failed(described) ? [] : described.actions);
  const inForce = game?.changes ?? listChanges(changes);

  return (
    <>
      <header>
        <h1>Umpire</h1>
        <select
          aria-label="Ruleset"
          value={ruleset.id}
          disabled={!!game}
          onChange={(event) => setChosen(event.currentTarget.value)}
        >
          {rulesets.map(({ id, title: name }) => (
            <option value={id}>
              {title(id)}: {name}
            </option>
          ))}
        </select>
        <p class={inForce.length ? "in-force changed" : "in-force"} tabIndex={0}>
          In force{game && " in this game"}: {inForce.join(", ") || "the base rules"}
        </p>
        {!(changesKept && ownKept) && (
          <p role="alert" class="faults">
            This browser is not keeping your changes. Save them as a file.
          </p>
        )}
        {!keeper.kept && (
          <p role="alert" class="faults row">
            <span>
              This browser’s storage is refused or full, so closing the page loses the game.
            </span>
            <button onClick={() => keeper.game && saveJournal(keeper.game)}>Save the file</button>
          </p>
        )}
      </header>
      <nav aria-label="Screens">
        {screens.map((name) => (
          <button
            aria-current={name === screen ? "page" : undefined}
            onClick={() => {
              setScreen(name);
              scrollTo(0, 0);
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      <main key={ruleset.id}>
        <Faults faults={faultsOf(described)} />
        {screen === "Rule" && situation && (
          <RuleScreen rules={rulesFor(ruleset.id)} situation={situation} />
        )}
        {screen === "Change" && (
          <>
            <ChangesScreen
              ruleset={ruleset}
              changes={changes}
              onChange={(to) => setAllChanges({ ...allChanges, [ruleset.id]: to })}
            />
            <OwnRules builtIn={builtIn} own={own} onChange={setOwn} onLoad={setChosen} />
            <Licences />
          </>
        )}
        {screen === "Compare" && situation && (
          <CompareScreen ruleset={ruleset} changes={changes} situation={situation} />
        )}
        {game && <GameScreen key={game.id} game={game} keeper={keeper} />}
        {screen === "Game" && !game && (
          <NewGame keeper={keeper} ruleset={ruleset} rulesFor={rulesFor} />
        )}
      </main>
    </>
  );
}
