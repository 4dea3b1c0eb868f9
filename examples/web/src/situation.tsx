// The action and its values, which Rule and Compare share.
import { Chip, Chips, title } from "./controls";
import type { Values } from "./form";
import type { Action } from "./replies";
import { useStored } from "./storage";

/** Takes only what the action needs from its example, so that no modifier is on unasked. */
function startingValues({ example, params }: Action): Values {
  const anyRequired = params.some((param) => param.required);
  const needed = params.filter(
    (param) =>
      param.required ||
      (param.default === undefined && !param.list && (!!param.options || !anyRequired)),
  );
  const pairs = example.split(" ").map((pair) => pair.split("=") as [string, string]);
  return Object.fromEntries(pairs.filter(([key]) => needed.some(({ name }) => name === key)));
}

export function useSituation(ruleset: string, actions: Action[]) {
  const [names, setNames] = useStored<Record<string, string>>("actions", {});
  const [forms, setForms] = useStored<Record<string, Values>>("forms", {});
  const action = actions.find(({ name }) => name === names[ruleset]) ?? actions[0];
  if (!action) return undefined;
  const key = `${ruleset} ${action.name}`;
  return {
    actions,
    action,
    values: forms[key] ?? startingValues(action),
    setAction: (name: string) => setNames({ ...names, [ruleset]: name }),
    setValues: (values: Values) => setForms({ ...forms, [key]: values }),
    reset: () => setForms({ ...forms, [key]: startingValues(action) }),
  };
}

export type Situation = NonNullable<ReturnType<typeof useSituation>>;

export function ActionPicker({ situation }: { situation: Situation }) {
  return (
    <>
      <Chips label="Action">
        {situation.actions.map(({ name }) => (
          <Chip on={name === situation.action.name} onClick={() => situation.setAction(name)}>
            {title(name)}
          </Chip>
        ))}
      </Chips>
      <div class="row">
        <small>{situation.action.help}</small>
        <button class="quiet" onClick={situation.reset}>
          Reset
        </button>
      </div>
    </>
  );
}
