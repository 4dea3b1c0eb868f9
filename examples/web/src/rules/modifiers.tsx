// The named modifiers that a file adds.
import type { Action } from "umpire-wargames";
import { Chip, Chips, Input } from "../parts/controls";
import { distinct, fileValue, textOf, toggled } from "../parts/values";
import { title } from "../parts/words";
import type { EditFile } from "../store/things";
import { Adder } from "./adder";
import type { Modifier, RulesFile } from "./file";

/** An action stands for all its die modifiers. Shifts of a column go by their own names. */
const usesOf = (actions: Action[]) =>
  actions.flatMap(({ name, params }) => {
    const modifiers = params.filter(({ type }) => type === "modifier");
    const shifts = modifiers
      .filter(({ min = 0 }) => min >= 0)
      .map((param) => `${name}.${param.name}`);
    return modifiers.length > shifts.length ? [name, ...shifts] : shifts;
  });

const useName = (use: string) => title(use.replace(".", ": "));

export function Modifiers(props: {
  fileKey: string;
  file: RulesFile;
  actions: Action[];
  alter: EditFile<RulesFile>;
}) {
  const { file, alter } = props;
  const uses = usesOf(props.actions);
  const set = (name: string, part: Partial<Modifier>) =>
    alter(({ modifiers }) => Object.assign(modifiers?.[name] ?? {}, part));
  return (
    <>
      {Object.entries(file.modifiers ?? {}).map(
        ([name, { value, applies_to = [], help = "", when }]) => (
          <section class="inset" key={name} aria-label={`The modifier ${name}`}>
            <div class="row">
              <b>{title(name)}</b>
              <Input
                class="short"
                aria-label={`Value of ${name}`}
                value={textOf(value)}
                onChange={(text) => set(name, { value: fileValue(text.replace(/^\+/, "")) })}
              />
              <button
                aria-label={`Remove ${name}`}
                onClick={() => alter(({ modifiers }) => delete modifiers?.[name], name)}
              >
                Remove
              </button>
            </div>
            <Input
              aria-label={`When ${name} applies`}
              placeholder="When it applies"
              value={help}
              onChange={(text) => set(name, { help: text || undefined })}
            />
            <Chips label={`What ${name} applies to`}>
              {distinct([...uses, ...applies_to]).map((use) => (
                <Chip
                  on={applies_to.includes(use)}
                  onClick={() => set(name, { applies_to: toggled(applies_to, use) })}
                >
                  {useName(use)}
                </Chip>
              ))}
            </Chips>
            {when !== undefined && <p class="hint">A game applies it by itself.</p>}
          </section>
        ),
      )}
      {uses.length ? (
        <Adder
          draftKey={props.fileKey}
          what="modifier"
          taken={[
            ...Object.keys(file.modifiers ?? {}),
            ...props.actions.flatMap(({ params }) => params.map(({ name }) => name)),
          ]}
          params={[
            { name: "value", type: "modifier", help: "What it adds", default: -1 },
            {
              name: "use",
              label: "Applies to",
              type: "choice",
              help: "",
              verbatim: true,
              options: uses.map((use) => ({ name: useName(use) })),
              default: useName(uses[0] ?? ""),
            },
          ]}
          onAdd={(name, { value = "", use }) =>
            alter((edited) => {
              (edited.modifiers ??= {})[name] = {
                value: fileValue(value.replace(/^\+/, "")),
                applies_to: uses.filter((each) => useName(each) === use),
              };
            })
          }
        />
      ) : (
        <p class="hint">No action of these rules takes a modifier.</p>
      )}
    </>
  );
}
