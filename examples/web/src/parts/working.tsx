// The steps of a ruling, each with its basis.
import type { Answer, Basis } from "umpire-wargames";
import { figureName, plain } from "./words";

const bases = { printed: "printed", reading: "our reading", house: "house value", user: "yours" };

export const BasisMark = ({ basis }: { basis: Basis }) => (
  <span class={`basis ${basis}`}>{bases[basis]}</span>
);

/** A step that rests on a figure cites its key, which the list of house values spells out. */
const isKey = (rule: string) => /^[a-z][\w.-]*$/.test(rule);

export function Working({ ruling }: { ruling: Pick<Answer, "steps" | "house_values"> }) {
  return (
    <ol class="working" aria-label="Working">
      {ruling.steps.map(({ text, rule, basis }) => (
        <li>
          {plain(text)}{" "}
          <small>
            {!isKey(rule) && rule} <BasisMark basis={basis} />
          </small>
        </li>
      ))}
      {ruling.house_values?.map(({ key, value, why }) => (
        <li>
          <small>
            {figureName(key)}
            {value !== undefined && ` is ${String(value)}`}. {why} <BasisMark basis="house" />
          </small>
        </li>
      ))}
    </ol>
  );
}
