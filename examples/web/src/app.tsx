// The frame: one screen, the way to the others, and notices.
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import type { Ruleset } from "umpire-wargames";
import { CompareScreen } from "./compare/screen";
import { GameList } from "./game/list";
import { GameScreen } from "./game/screen";
import { SidesView } from "./game/sides-view";
import { Arrival, hasArrival, useLinkInAddress } from "./home/arrival";
import { HomeScreen, saveBackup } from "./home/screen";
import { AsText, ThingHeader } from "./home/thing";
import { BuiltIn, useRuleset } from "./parts/ruleset";
import { Toast } from "./parts/toast";
import { go, place, type Place } from "./place";
import { RulesScreen } from "./rules/screen";
import { RulingScreen } from "./ruling/screen";
import { SetUpScreen } from "./set-up/screen";
import { hasUnsavedWork, read, saveAgain, useStore } from "./store/store";
import { kindOf, type Thing } from "./store/things";

const screens: Record<Place["screen"], string> = {
  home: "Home",
  ruling: "Ruling",
  game: "Game",
  rules: "My rules",
  compare: "Compare",
};

const openKey = () => ({ game: place.game, rules: place.editing })[place.screen as string];

function Screen() {
  const key = openKey() ?? "";
  const thing = read<Thing>(key);
  if (hasArrival()) return <Arrival />;
  if (place.screen === "ruling") return <RulingScreen />;
  if (place.screen === "rules") return <RulesScreen thingKey={key} thing={thing} />;
  if (place.screen === "compare") return <CompareScreen />;
  if (place.screen !== "game") return <HomeScreen />;
  if (!thing) return <GameList />;
  return kindOf(key) === "game" ? (
    <GameScreen gameKey={key} thing={thing} />
  ) : (
    <SetUpScreen setUpKey={key} thing={thing} />
  );
}

/** A file in a shape that no control expects must not shut the user out of the rest, or of itself. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary(console.error) as [unknown, () => void];
  const key = openKey() ?? "";
  const thing = read<Thing>(key);
  if (!error) return <>{children}</>;
  return (
    <div class="pane">
      <p role="alert" class="faults">
        This could not be shown. Nothing is lost.
      </p>
      <button onClick={retry}>Try again</button>{" "}
      <button onClick={() => go({ game: undefined, editing: undefined })}>Close it</button>
      {thing && <ThingHeader thingKey={key} thing={thing} />}
      {thing && <AsText thingKey={key} thing={thing} />}
    </div>
  );
}

function Umpires() {
  useLinkInAddress();
  const { id } = useRuleset();
  return (
    <>
      {hasUnsavedWork() && (
        <aside class="faults row" aria-label="Storage">
          <span role="alert">
            This browser’s storage is refused or full, so closing the page would lose your work.
          </span>
          <button onClick={() => (saveBackup(), saveAgain())}>Save a backup</button>
        </aside>
      )}
      <main>
        <h1 class="unseen">Umpire: {screens[place.screen]}</h1>
        <Guarded key={`${place.screen} ${id} ${openKey()}`}>
          <Screen />
        </Guarded>
      </main>
      <nav aria-label="Screens" hidden={hasArrival()}>
        {Object.entries(screens).map(([screen, name]) => (
          <button
            aria-current={screen === place.screen ? "page" : undefined}
            onClick={() => go({ screen: screen as Place["screen"] })}
          >
            {name}
          </button>
        ))}
      </nav>
      <Toast />
    </>
  );
}

export function App({ builtIn }: { builtIn: Ruleset[] }) {
  useStore();
  return (
    <BuiltIn.Provider value={builtIn}>
      {place.shownTo === undefined ? (
        <Umpires />
      ) : (
        <main>
          <h1 class="unseen">Umpire</h1>
          <SidesView journal={read<Thing>(place.game ?? "")?.text ?? ""} side={place.shownTo} />
        </main>
      )}
    </BuiltIn.Provider>
  );
}
