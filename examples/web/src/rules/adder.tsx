// A button that adds something, once it has been given a name.
import { fault } from "../library/client";
import { Fold } from "../parts/controls";
import { Form, type Asked } from "../parts/form";
import { textOf, type Values } from "../parts/values";
import { draft, write } from "../store/store";
import { asName } from "./file";

export function Adder(props: {
  /** Keeps what has been typed apart from any other adder's. */
  draftKey: string;
  what: string;
  taken: string[];
  params?: Asked[];
  onAdd: (name: string, values: Values) => void;
}) {
  const key = `adding/${props.draftKey} ${props.what}`;
  const [{ values }, edit] = draft<{ values: Values }>(key, { values: {} });
  const params: Asked[] = [
    { name: "name", type: "text", help: "", label: `Name of the ${props.what}` },
    ...(props.params ?? []),
  ];
  const name = asName(values.name ?? "");
  const isTaken = props.taken.some(
    (other) => asName(other).replaceAll("-", "_") === name.replaceAll("-", "_"),
  );
  function add() {
    props.onAdd(name, {
      ...Object.fromEntries(params.map((param) => [param.name, textOf(param.default)])),
      ...values,
    });
    write(key, undefined);
  }
  return (
    <div class="adder">
      <Fold
        summary={`Add ${/^[aeiou]/.test(props.what) ? "an" : "a"} ${props.what}`}
        demand={!!values.name}
      >
        <Form
          params={params}
          values={values}
          faults={isTaken ? [fault("There is one of that name already", "name")] : []}
          onChange={(changed) => edit({ values: changed })}
        />
        <button class="primary" disabled={!name || isTaken} onClick={add}>
          Add the {props.what}
        </button>
      </Fold>
    </div>
  );
}
