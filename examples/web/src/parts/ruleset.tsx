// The ruleset that a screen is under, and what is in force.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Ruleset } from "umpire-wargames";
import { go, place } from "../place";
import { namesInForce } from "../store/in-force";
import { thingsOf } from "../store/things";
import { Select } from "./controls";
import { title } from "./words";

export const BuiltIn = createContext<Ruleset[]>([]);

export function useRulesets(): Ruleset[] {
  const own = thingsOf("ruleset").map(([, { ruleset: id, name }]) => ({
    ...{ id, title: name, author: "" },
    ...{ actions: [], variants: [], scenarios: [] },
  }));
  return [...useContext(BuiltIn), ...own];
}

export function useRuleset() {
  const rulesets = useRulesets();
  return (rulesets.find(({ id }) => id === place.ruleset) ?? rulesets[0]) as Ruleset;
}

export const InForceLine = ({ names }: { names: string[] }) =>
  names.length ? <p class="in-force">In force: {names.join(", ")}</p> : null;

export function RulesetPicker() {
  const { id } = useRuleset();
  return (
    <div class="ruleset">
      <Select
        label="Ruleset"
        value={id}
        options={useRulesets().map((ruleset) => [
          ruleset.id,
          ruleset.author ? `${title(ruleset.id)}: ${ruleset.title}` : `${ruleset.title} (yours)`,
        ])}
        onChange={(ruleset) => go({ ruleset, editing: undefined })}
      />
      <InForceLine names={namesInForce(id)} />
    </div>
  );
}
