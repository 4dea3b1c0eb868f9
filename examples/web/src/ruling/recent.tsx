// The list of recent rulings.
import { emptyHand } from "../parts/dice";
import { title, when, words } from "../parts/words";
import { go } from "../place";
import type { Recent } from "../store/parcel";
import { all, newId, read, write } from "../store/store";
import { chooseAction, draftKey } from "./situation";

const MOST_KEPT = 200;

const newestFirst = () => all<Recent>("ruling").sort(([, a], [, b]) => b.when - a.when);

/** Changing one of a ruling's dice changes its entry, and does not add another. */
export function record(id: string, ruling: Omit<Recent, "when">) {
  const key = `ruling/${id} ${ruling.under}`;
  const known = read<Recent>(key);
  const entry = { ...ruling, when: known?.when ?? Date.now() };
  if (JSON.stringify(entry) === JSON.stringify(known)) return;
  write(key, entry);
  for (const [oldest] of newestFirst().slice(MOST_KEPT)) write(oldest, undefined);
}

function reopen({ ruleset, action, values, faces }: Recent) {
  const earlier = faces.map((face) => ({ face }));
  write(draftKey(ruleset, action), { ...emptyHand, values, earlier, id: newId() });
  chooseAction(ruleset, action);
  go({ ruleset });
}

export function RecentRulings({ onReopen }: { onReopen: () => void }) {
  const rulings = newestFirst();
  if (!rulings.length) return <p>Your last {MOST_KEPT} rulings will be listed here.</p>;
  return (
    <ol class="list" aria-label="Recent rulings">
      {rulings.map(([key, ruling]) => (
        <li key={key}>
          <button class="entry" onClick={() => (reopen(ruling), onReopen())}>
            <b>{ruling.verdict}</b>
            <span>
              {title(ruling.action)}:{" "}
              {Object.entries(ruling.values)
                .map(([name, value]) => words(value === "yes" ? name : `${name} ${value}`))
                .join(", ")}
              {ruling.faces.length > 0 && `. Dice ${ruling.faces.join(" ")}`}
            </span>
            <small>
              {[title(ruling.ruleset), ruling.under, when(ruling.when)].filter(Boolean).join(" · ")}
            </small>
          </button>
        </li>
      ))}
    </ol>
  );
}
