// One ruling, with its odds beforehand.
import { useState } from "preact/hooks";
import { Faults } from "./controls";
import { Form, given } from "./form";
import { call, useWorker } from "./library";
import { OddsView } from "./odds";
import { failed, type Odds, type Reply, type Ruling } from "./replies";
import { Dock, problems } from "./ruling";
import { ActionPicker, type Situation } from "./situation";

export function RuleScreen({ rules, situation }: { rules: object; situation: Situation }) {
  const { action, values } = situation;
  const request = { ...rules, action: action.name, params: given(action.params, values) };
  const odds = useWorker<Odds>({ call: "odds", ...request });

  // A ruling goes as soon as the form no longer says what it was for.
  const asked = JSON.stringify(request);
  const [last, setLast] = useState<{ asked: string; ruling?: Reply<Ruling> }>();
  if (last && last.asked !== asked) setLast(undefined);
  const ruling = last?.asked === asked ? last.ruling : undefined;

  return (
    <div class="columns">
      <div>
        <ActionPicker situation={situation} />
        <Form
          key={action.name}
          params={action.params}
          values={values}
          faults={problems(ruling ?? odds.reply)}
          onChange={situation.setValues}
        />
      </div>
      <Dock
        label="Roll"
        ruling={ruling}
        onThrow={(dice) => call<Ruling>("resolve", { ...request, dice })}
        onRuling={(ruling) => setLast({ asked, ruling })}
      >
        <div aria-busy={odds.busy}>
          {!odds.reply ? (
            <p>Working out the odds…</p>
          ) : failed(odds.reply) ? (
            !ruling && <Faults faults={odds.reply.errors.slice(0, 1)} />
          ) : (
            <OddsView odds={odds.reply} fields={action.outcome} />
          )}
        </div>
      </Dock>
    </div>
  );
}
