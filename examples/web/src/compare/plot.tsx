// One measure across a sweep, drawn to be read on a phone.
import { Fold, Scroller } from "../parts/controls";
import { rounded } from "../parts/words";

export interface Series {
  name: string;
  values: (number | undefined)[];
}

interface Props {
  title: string;
  axis: string;
  points: string[];
  series: Series[];
  format: (value: number) => string;
}

const SIZE = { width: 330, height: 220, left: 42, right: 12, top: 10, bottom: 38 };

/** About four round numbers that span the values. */
function ticks(least: number, most: number) {
  const rough = (most - least || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from(
    { length: Math.max(2, Math.ceil(most / step - 1e-9) - first + 1) },
    (_, index) => (first + index) * step,
  );
}

function Lines({ title, axis, points, series, format }: Props) {
  const { width, height, left, right, top, bottom } = SIZE;
  const across = points.map(Number);
  const all = series.flatMap(({ values }) => values.filter((value) => value !== undefined));
  const levels = ticks(Math.min(0, ...all), Math.max(0, ...all));
  const [least, most] = [Math.min(...across), Math.max(...across)];
  const [low = 0, high = 1] = [levels[0], levels.at(-1)];
  const x = (value: number) =>
    left + ((value - least) / (most - least || 1)) * (width - left - right);
  const y = (value: number) => top + ((high - value) / (high - low)) * (height - top - bottom);
  const marks =
    across.length <= 8
      ? across
      : ticks(least, most).filter((value) => value >= least && value <= most);
  return (
    <>
      <svg
        class="plot"
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label={`${title}, by ${axis}. The figures are in the table below.`}
      >
        {levels.map((level) => (
          <g>
            <path class="rule" d={`M${left} ${y(level)}H${width - right}`} />
            <text x={left - 5} y={y(level) + 4} text-anchor="end">
              {format(level)}
            </text>
          </g>
        ))}
        {marks.map((mark) => (
          <text x={x(mark)} y={height - bottom + 16} text-anchor="middle">
            {rounded(mark)}
          </text>
        ))}
        <text x={(left + width) / 2} y={height - 4} text-anchor="middle">
          {axis}
        </text>
        {series.map(({ values }, index) => (
          <g class={`series-${index}`}>
            <path
              d={values
                .map((value, at) =>
                  value === undefined
                    ? ""
                    : `${values[at - 1] === undefined ? "M" : "L"}${x(across[at] ?? 0)} ${y(value)}`,
                )
                .join("")}
            />
            {values.map(
              (value, at) =>
                value !== undefined && <circle cx={x(across[at] ?? 0)} cy={y(value)} r={2.5} />,
            )}
          </g>
        ))}
      </svg>
      <ul class="legend">
        {series.map(({ name }, index) => (
          <li>
            <svg viewBox="0 0 30 10" class={`plot series-${index}`} aria-hidden="true">
              <path d="M0 5H30" />
            </svg>
            {name}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Bar(props: { name: string; share: number; text: string; index: number }) {
  return (
    <li class={`bar-line series-${props.index}`}>
      <span>{props.name}</span> <b>{props.text}</b>
      <i style={{ width: `${100 * Math.max(0, props.share)}%` }} />
    </li>
  );
}

function Bars({ points, series, format }: Props) {
  const most = Math.max(...series.flatMap(({ values }) => values.map((value) => value ?? 0))) || 1;
  const group = (point: string, at: number) =>
    series.map(({ name, values }, index) => (
      <Bar
        name={series.length > 1 || !point ? name : point}
        index={index}
        share={(values[at] ?? 0) / most}
        text={values[at] === undefined ? "none" : format(values[at])}
      />
    ));
  if (series.length === 1) return <ul>{points.map(group)}</ul>;
  return points.map((point, at) => (
    <>
      {point && <h3>{point}</h3>}
      <ul>{group(point, at)}</ul>
    </>
  ));
}

export function Plot(props: Props & { isNumeric: boolean }) {
  const { axis, points, series, format } = props;
  if (!props.isNumeric || points.length < 2) return <Bars {...props} />;
  return (
    <>
      <Lines {...props} />
      <Fold summary="The figures">
        <Scroller label="The figures" class="wide">
          <table>
            <thead>
              <tr>
                {[axis, ...series.map(({ name }) => name)].map((heading) => (
                  <th scope="col">{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {points.map((point, at) => (
                <tr>
                  <th scope="row">{point}</th>
                  {series.map(({ values }) => (
                    <td>{values[at] === undefined ? "none" : format(values[at])}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      </Fold>
    </>
  );
}
