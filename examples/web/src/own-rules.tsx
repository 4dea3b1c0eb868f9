// The user's own rulesets, each one file from `umpire pack`.
import { bareRuleset } from "./changes";
import { FileButton } from "./files";
import { call } from "./library";
import { failed, type Ruleset } from "./replies";

export function OwnRules(props: {
  builtIn: Ruleset[];
  own: Ruleset[];
  onChange: (to: Ruleset[]) => void;
  onLoad: (id: string) => void;
}) {
  const allBut = (name: string) => props.own.filter(({ id }) => id !== name);
  function load(name: string, packed: string) {
    const reply = call<{ ruleset: string; title: string }>("describe", { rules: packed });
    if (failed(reply)) return reply.errors;
    const { ruleset: id, title } = reply;
    if (props.builtIn.some((ruleset) => ruleset.id === id.toLowerCase()))
      return [
        { where: name, message: `there is already a ruleset '${id}'. Give yours another id` },
      ];
    props.onChange([...allBut(id), { ...bareRuleset(id), title, packed }]);
    props.onLoad(id);
    return [];
  }
  return (
    <section>
      <h2>Your own rulesets</h2>
      <div class="chips">
        <FileButton label="Load a packed ruleset" onLoad={load} />
        {props.own.map(({ id }) => (
          <button
            class="chosen"
            aria-label={`Remove the ruleset ${id}`}
            onClick={() => confirm(`Remove ${id} from this browser?`) && props.onChange(allBut(id))}
          >
            {id} ×
          </button>
        ))}
      </div>
    </section>
  );
}
