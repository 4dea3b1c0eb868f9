// The panel under an editor: whether the rules are sound, and the odds that they now give.
import type { Fault } from "umpire-wargames";
import { useJob } from "../library/client";
import { Faults, faultText, Fold, Scroller, Select, Warning } from "../parts/controls";
import { OddsView } from "../parts/odds";
import { Headline } from "../parts/waiting";
import { actionTitle, words } from "../parts/words";
import { go } from "../place";
import { chooseAction, SituationForm, useSituation } from "../ruling/situation";
import { lineOf } from "./script";

/** A script's own names are shown just as they are typed. */
const told = (fault: Fault) =>
  lineOf(fault) ? `Line ${lineOf(fault)}: ${fault.message}` : faultText(fault);

export function Trial(props: {
  ruleset: string;
  layers: string[];
  faults: Fault[];
  warnings?: string[];
}) {
  const { situation, faults: unsound } = useSituation(props.ruleset, props.layers);
  const odds = useJob("odds", situation?.question, { slow: true });
  const [first, ...others] = props.faults.length ? props.faults : unsound;
  const values = Object.entries(situation?.held.values ?? {}).map(([key, value]) =>
    words(value === "yes" ? key : `${key} ${value}`),
  );
  return (
    <section class="dock low" aria-label="Trying the rules">
      {first && <Headline text={told(first)} kind="error" />}
      <Scroller label="The odds" class="sheet">
        {others.map((fault) => (
          <p class="faults">{told(fault)}</p>
        ))}
        <div role="status">
          {props.warnings?.map((text) => (
            <Warning text={text} />
          ))}
        </div>
        {situation && (
          <>
            <div class="row">
              <Select
                label="Action to try"
                value={situation.action.name}
                options={situation.actions.map((action) => [action.name, actionTitle(action)])}
                onChange={(name) => chooseAction(props.ruleset, name)}
              />
              <button onClick={() => go({ screen: "ruling" })}>Rule on it</button>
            </div>
            <div aria-busy={odds.busy}>
              {odds.value && <OddsView odds={odds.value.odds} fields={situation.action.outcome} />}
              {!first && <Faults faults={odds.faults.slice(0, 1)} />}
            </div>
            <Fold summary={values.join(", ") || "The situation"}>
              <SituationForm situation={situation} faults={odds.faults} />
            </Fold>
          </>
        )}
      </Scroller>
    </section>
  );
}
