// Compare: what a change does to the odds, or to whole battles.
import { Faults, Scroller, Tabs } from "../parts/controls";
import { RulesetPicker, useRuleset } from "../parts/ruleset";
import { useSituation, type Situation } from "../ruling/situation";
import { draft } from "../store/store";
import { useBattlesStudy } from "./battles";
import { useOddsStudy } from "./odds";
import { StudyButtons } from "./study";

const KINDS = ["Odds", "Whole battles"] as const;

const choices = () =>
  draft<{ kind: (typeof KINDS)[number]; showsResult: boolean }>("compare", {
    kind: "Odds",
    showsResult: false,
  });

/** A phone shows the set-up or the result, and a wider screen both. */
function Layout({
  work,
  setUp,
  result,
  label,
}: ReturnType<typeof useOddsStudy | typeof useBattlesStudy>) {
  const [{ kind, showsResult }, edit] = choices();
  const { start } = work;
  return (
    <div class={showsResult ? "stage study showing-result" : "stage study"}>
      <Tabs
        label="What to compare"
        names={KINDS}
        open={kind}
        onOpen={(name) => edit({ kind: name, showsResult: false })}
      />
      <div class="halves">
        <Scroller label="The set-up" class="pane set-up">
          <RulesetPicker />
          {setUp}
        </Scroller>
        <Scroller label="The result" class="pane result">
          {result}
        </Scroller>
      </div>
      <StudyButtons
        study={{ ...work, start: start && (() => (edit({ showsResult: true }), start())) }}
        label={label}
      >
        <button
          class="on-phone"
          disabled={!showsResult && !work.kept}
          onClick={() => edit({ showsResult: !showsResult })}
        >
          {showsResult ? "Change the set-up" : "Last result"}
        </button>
      </StudyButtons>
    </div>
  );
}

const OddsStudy = ({ situation }: { situation: Situation }) => (
  <Layout {...useOddsStudy(situation)} />
);
const BattlesStudy = () => <Layout {...useBattlesStudy()} />;

export function CompareScreen() {
  const { situation, faults } = useSituation(useRuleset().id);
  if (situation)
    return choices()[0].kind === "Odds" ? <OddsStudy situation={situation} /> : <BattlesStudy />;
  return (
    <div class="pane">
      <RulesetPicker />
      <Faults faults={faults} />
    </div>
  );
}
