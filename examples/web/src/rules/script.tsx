// A script, with each error beside its line.
import type { Fault } from "umpire-wargames";
import { textRemoved } from "../parts/values";
import type { EditFile } from "../store/things";
import type { RulesFile } from "./file";

export const lineOf = ({ where }: Fault) => Number(/script, line (\d+)/.exec(where)?.[1] ?? 0);

export function ScriptEditor({
  file,
  faults,
  alter,
}: {
  file: RulesFile;
  faults: Fault[];
  alter: EditFile<RulesFile>;
}) {
  const script = [file.script ?? []].flat();
  if (script.some(Array.isArray))
    return <p>This file has several scripts. Edit it as text, under Share.</p>;
  const text = script.join("\n");
  const lines = text.split("\n");
  const set = (typed: string) =>
    alter(
      (edited) => (edited.script = typed ? typed.split("\n") : undefined),
      textRemoved(text, typed),
    );
  return (
    // The copy underneath wraps as the text does, so it can number the lines and hold their errors.
    <div class="script">
      <ol>
        {lines.map((line, index) => {
          const own = faults.filter((fault) => Math.min(lineOf(fault), lines.length) === index + 1);
          return (
            <li class={own.length ? "wrong" : ""}>
              <span aria-hidden="true">{line || " "}</span>
              {own.length > 0 && (
                <p aria-hidden="true">{own.map(({ message }) => message).join(" ")}</p>
              )}
            </li>
          );
        })}
      </ol>
      <textarea
        aria-label="The script"
        aria-invalid={faults.some(lineOf)}
        spellcheck={false}
        autocapitalize="off"
        autocorrect="off"
        value={text}
        onInput={(event) => set(event.currentTarget.value)}
      />
    </div>
  );
}
