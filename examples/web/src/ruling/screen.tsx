// One ruling: the situation above, and the answer under the thumb.
import { useLayoutEffect, useState } from "preact/hooks";
import { run, useJob } from "../library/client";
import { Chip, Faults, Scroller, Warning } from "../parts/controls";
import { diceOf, emptyHand, Keypad, Throws, withTyped, type Hand } from "../parts/dice";
import { OddsView } from "../parts/odds";
import { RulesetPicker, useRuleset } from "../parts/ruleset";
import { toast } from "../parts/toast";
import { startingValues, type Values } from "../parts/values";
import { Headline, headlineOf, WaitingChoice } from "../parts/waiting";
import { plain } from "../parts/words";
import { Working } from "../parts/working";
import { go } from "../place";
import { namesInForce } from "../store/in-force";
import { newId } from "../store/store";
import { RecentRulings, record } from "./recent";
import { ActionPicker, SituationForm, useSituation, type Situation } from "./situation";

/** An answer that takes no dice counts as a ruling once it has stood for this long. */
const SETTLED_MS = 1500;

function useRuling(situation: Situation) {
  const { ruleset, action, question, held } = situation;
  const job = useJob("ruling", { ...question, dice: held.dice });
  const thrown = job.value;
  const isMade = thrown?.ruling.status === "resolved";
  useLayoutEffect(() => {
    if (!isMade || job.busy || !held.id) return;
    const faces = thrown.throws.flatMap(({ dice }) => dice.map(({ face }) => face));
    const under = namesInForce(ruleset).join(", ");
    const { verdict } = thrown.ruling;
    const entry = { ruleset, action: action.name, values: thrown.params, faces, verdict, under };
    if (faces.length) return record(held.id, entry);
    const timer = setTimeout(() => record(held.id, entry), SETTLED_MS);
    return () => clearTimeout(timer);
  }, [thrown, job.busy]);
  return { ...job, thrown, isMade };
}

function Heading({ recent, onRecent }: { recent: boolean; onRecent: () => void }) {
  return (
    <div class="row top">
      <RulesetPicker />
      <Chip on={recent} onClick={onRecent}>
        Recent
      </Chip>
    </div>
  );
}

function Ruling({ situation, onRecent }: { situation: Situation; onRecent: () => void }) {
  const { action, question, held, edit, current } = situation;
  const { thrown, faults, isMade, busy } = useRuling(situation);
  const needsDice = !!thrown?.throws.length;
  const odds = useJob("odds", faults.length ? undefined : question, { slow: true });

  function alterHand(alter: (hand: Hand) => Hand | undefined) {
    const hand = alter(current());
    if (hand) edit({ ...hand, id: current().id || newId() });
  }
  function startAnother(values: Values) {
    const earlier = thrown && held.dice.length ? diceOf(thrown) : held.earlier;
    edit({ ...emptyHand, values, earlier, id: newId() });
  }
  // A finished ruling is among the recent ones, and its dice must not pass for the next one's.
  const setValues = (values: Values) => (isMade ? startAnother(values) : edit({ values }));
  async function roll() {
    const hand = withTyped(current(), thrown);
    if (!hand) return;
    const { value } = await run("ruling", { ...question, dice: hand.dice, roll: true });
    const isUnchanged = JSON.stringify(current()) === JSON.stringify(held);
    if (value && isUnchanged) alterHand(() => ({ ...emptyHand, dice: diceOf(value) }));
  }
  function reset() {
    edit({ ...emptyHand, values: startingValues(action), id: "" });
    toast("The form is reset", () => edit(held));
  }

  const isBegun = held.dice.length > 0;
  const sameDice = !isBegun && needsDice && held.earlier.length > 0;
  return (
    <>
      <Scroller label="The situation" class="pane">
        <Heading recent={false} onRecent={onRecent} />
        <ActionPicker situation={situation} />
        <SituationForm
          situation={situation}
          faults={faults}
          awakened={odds.value?.awakened}
          onChange={setValues}
        />
        <div class="row">
          <small>{plain(action.help)}</small>
          <button onClick={reset}>Reset</button>
        </div>
      </Scroller>
      <section class="dock" aria-label="The ruling" aria-busy={busy}>
        <Headline {...headlineOf(thrown?.ruling, faults)} />
        <Scroller label="Odds, dice and working" class="sheet">
          <Warning text={thrown?.ruling.warning} />
          <WaitingChoice
            ruling={thrown?.ruling}
            onChoose={(key, value) => edit({ values: { ...held.values, [key]: value } })}
          />
          {thrown && isBegun && (
            <Throws thrown={thrown} picked={held.picked} onPick={(picked) => edit({ picked })} />
          )}
          {needsDice && !isBegun && (
            <div aria-busy={odds.busy}>
              {odds.value && <OddsView odds={odds.value.odds} fields={action.outcome} />}
              {!odds.value &&
                (odds.busy ? <p>Working out the odds…</p> : <Faults faults={odds.faults} />)}
            </div>
          )}
          {thrown && <Working ruling={thrown.ruling} />}
        </Scroller>
        {(needsDice || isBegun) && (
          <Keypad hand={held} thrown={thrown} onChange={alterHand}>
            {sameDice && (
              <button onClick={() => alterHand((hand) => ({ ...hand, dice: held.earlier }))}>
                Same dice
              </button>
            )}
            {isBegun && (
              <button class={isMade ? "primary" : ""} onClick={() => startAnother(held.values)}>
                {isMade ? "New ruling" : "Start again"}
              </button>
            )}
            {!isMade && (
              <button
                class="primary"
                disabled={thrown?.ruling.status !== "needs_dice"}
                onClick={() => void roll()}
              >
                {isBegun ? "Roll the rest" : "Roll for me"}
              </button>
            )}
          </Keypad>
        )}
      </section>
    </>
  );
}

export function RulingScreen() {
  const { id } = useRuleset();
  const { situation, faults } = useSituation(id);
  const [recent, setRecent] = useState(false);
  if (situation && !recent)
    return (
      <Ruling key={situation.action.name} situation={situation} onRecent={() => setRecent(true)} />
    );
  return (
    <div class="pane">
      <Heading recent={recent} onRecent={() => setRecent(!recent)} />
      {recent && <RecentRulings onReopen={() => setRecent(false)} />}
      {!recent && faults.length > 0 && (
        <>
          <p>The rules in force have a fault, so there can be no ruling under them.</p>
          <Faults faults={faults} />
          <button class="primary" onClick={() => go({ screen: "rules" })}>
            Mend it under My rules
          </button>
        </>
      )}
    </div>
  );
}
