// The first screen: the three jobs, and everything that is kept.
import { useContext } from "preact/hooks";
import { startGame } from "../game/list";
import { Chips, Fold, Scroller, TextField } from "../parts/controls";
import { download } from "../parts/files";
import { BuiltIn, useRulesets } from "../parts/ruleset";
import { title, when } from "../parts/words";
import { go } from "../place";
import { startFrom } from "../rules/starters";
import { backup, isLink } from "../store/parcel";
import { all, draft, write } from "../store/store";
import { kindOf, kinds, restore, thingsOf, written, type Deleted } from "../store/things";
import { offerLink } from "./arrival";
import { OpenFile } from "./open";
import { ThingList } from "./thing";

export const saveBackup = () =>
  download(`Umpire backup ${new Date().toISOString().slice(0, 10)}.json`, written(backup()));

function Jobs() {
  // A game of miniatures is what a newcomer most likely has in mind, and those come in the middle.
  const builtIn = useContext(BuiltIn).filter(({ scenarios }) => scenarios.length);
  const { id = "", scenarios = [] } = builtIn[Math.floor(builtIn.length / 2)] ?? {};
  const scenario = scenarios.at(-1) ?? "";
  const jobs = [
    [
      "Get a ruling",
      "Set the situation, see the odds, and tap in the dice that were thrown.",
      "Try a volley",
      () => go({ screen: "ruling", ruleset: id }),
    ],
    [
      "Run a game",
      "Keep both armies, the turn and every order, on a board or from a roster.",
      "Try a small battle",
      () => void startGame(id, scenario, title(scenario)),
    ],
    [
      "Use your own rules",
      "Change a figure, paste a chart or write a ruleset, and see what it does.",
      "Try a ruleset to change",
      () => startFrom(Object.keys(STARTERS)[0] ?? ""),
    ],
  ] as const;
  return (
    <div class="jobs">
      {jobs.map(([name, what, example, onClick]) => (
        <section>
          <h2>{name}</h2>
          <p>{what}</p>
          <button class="primary" onClick={onClick}>
            {example}
          </button>
        </section>
      ))}
    </div>
  );
}

function DeletedThings() {
  const deleted = all<Deleted>("deleted").sort(([, a], [, b]) => b.when - a.when);
  if (!deleted.length) return null;
  const purge = () =>
    confirm("Erase everything in this list? It cannot be put back.") &&
    deleted.forEach(([key]) => write(key, undefined));
  return (
    <Fold summary={`Deleted (${deleted.length})`}>
      <ul class="list" aria-label="Deleted">
        {deleted.map(([binKey, { key, label, when: time }]) => (
          <li key={binKey} class="row">
            <span>
              {label}{" "}
              <small class="line">
                {title(kinds[kindOf(key)].called)} · {when(time)}
              </small>
            </span>
            <button aria-label={`Put back ${label}`} onClick={() => restore(binKey)}>
              Put back
            </button>
          </li>
        ))}
      </ul>
      <button onClick={purge}>Erase these to make room</button>
    </Fold>
  );
}

function PasteLink() {
  const [{ text }, edit] = draft("link", { text: "" });
  const rulesets = useRulesets();
  return (
    <Fold summary="Paste a link">
      <TextField
        label="A link that someone shared"
        value={text}
        onChange={(typed) => edit({ text: typed })}
      />
      <button disabled={!isLink(text)} onClick={() => void offerLink(text, rulesets)}>
        See what it brings
      </button>
    </Fold>
  );
}

function Licences() {
  return (
    <Fold summary="Licences">
      <p>
        This page holds libcsv, under the GNU LGPL. To use another version of it, rebuild the page
        from Umpire’s source with examples/web/build.sh.
      </p>
      {Object.entries(NOTICES).map(([name, text]) => (
        <Fold summary={name}>
          <pre>{text}</pre>
        </Fold>
      ))}
    </Fold>
  );
}

export function HomeScreen() {
  const rules = [...thingsOf("ruleset"), ...thingsOf("variant"), ...thingsOf("chart")];
  return (
    <Scroller label="Home" class="pane">
      <p class="name" aria-hidden="true">
        Umpire
      </p>
      <Jobs />
      <ThingList heading="Your games" things={[...thingsOf("game"), ...thingsOf("set-up")]} />
      <ThingList heading="Your rules" things={rules} />
      <h2>Files</h2>
      <p class="hint">
        Everything is kept in this browser, and nothing is sent anywhere. A browser may clear what
        it keeps, so save a backup of what matters.
      </p>
      <Chips label="Files">
        <button onClick={saveBackup}>Save a backup</button>
        <OpenFile />
      </Chips>
      <PasteLink />
      <DeletedThings />
      <Licences />
    </Scroller>
  );
}
