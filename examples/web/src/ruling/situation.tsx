// The action and its values, which Ruling, My rules and Compare share.
import type { Action, Fault } from "umpire-wargames";
import { useJob } from "../library/client";
import { Chip, Chips } from "../parts/controls";
import { emptyHand, type Hand } from "../parts/dice";
import { Form } from "../parts/form";
import { startingValues, type Values } from "../parts/values";
import { actionTitle } from "../parts/words";
import { inForce, rulesFor } from "../store/in-force";
import { draft, read, write } from "../store/store";

export interface RulingDraft extends Hand {
  values: Values;
  /** Names this ruling among the recent ones. It is empty until the user has done something. */
  id: string;
  /** The dice of the ruling before, in case it was a modifier that he forgot. */
  earlier: Hand["dice"];
}

export const draftKey = (ruleset: string, action: string) => `form/${ruleset} ${action}`;

export const chooseAction = (ruleset: string, action: string) => write(`action/${ruleset}`, action);

export function useSituation(ruleset: string, layers = inForce(ruleset).on) {
  const rules = rulesFor(ruleset, layers);
  const { value, faults } = useJob("describe", { rules });
  const actions = value?.actions ?? [];
  const action =
    actions.find(({ name }) => name === read(`action/${ruleset}`)) ??
    actions.find(({ kind }) => kind === "combat") ??
    actions[0];
  if (!action) return { faults };
  const blank = { ...emptyHand, values: startingValues(action), id: "", earlier: [] };
  const [held, edit, current] = draft<RulingDraft>(draftKey(ruleset, action.name), blank);
  const question = { rules, action: action.name, values: held.values };
  return { faults, situation: { ruleset, actions, action, question, held, edit, current } };
}

export type Situation = NonNullable<ReturnType<typeof useSituation>["situation"]>;

export function ActionPicker({
  situation: { ruleset, actions, action },
}: {
  situation: Situation;
}) {
  return (
    <Chips label="Action" class="chips actions">
      {actions.map((other: Action) => (
        <Chip on={other === action} onClick={() => chooseAction(ruleset, other.name)}>
          {actionTitle(other)}
        </Chip>
      ))}
    </Chips>
  );
}

export function SituationForm(props: {
  situation: Situation;
  faults?: Fault[];
  /** Rare parameters to bring out from under More. */
  awakened?: string[];
  except?: string;
  onChange?: (values: Values) => void;
}) {
  const { action, question, held, edit } = props.situation;
  const { value: idle = {} } = useJob("idleOptions", question);
  const params = action.params
    .filter(({ name }) => name !== props.except)
    .map((param) => ({
      ...param,
      rare: param.rare && !props.awakened?.includes(param.name),
      options: param.options?.filter(({ name }) => !idle[param.name]?.includes(name)),
    }))
    // A choice that has come down to one option, which need not be given, is no choice.
    .filter(
      ({ name, options, required }) => required || !idle[name]?.length || options?.length !== 1,
    );
  // Away from the dice, a new situation is a new ruling.
  const startAfresh = (values: Values) => edit({ ...emptyHand, values, id: "" });
  return (
    <Form
      params={params}
      values={held.values}
      faults={props.faults}
      onChange={props.onChange ?? startAfresh}
    />
  );
}
