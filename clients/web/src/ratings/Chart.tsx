import { inFigures } from "./numbers.tsx";

export interface Point {
  value: number;
  label: string;
}

const MOST_DOTS = 40;

/** A line through evenly spaced points. Sizes are percentages, so that text does not scale. */
export function Chart({ points, label }: { points: Point[]; label: string }) {
  const values = points.map(({ value }) => value);
  const ticks = ticksAround(Math.min(...values), Math.max(...values));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const x = (index: number) => (100 * index) / (points.length - 1);
  const y = (value: number) => (100 * (high - value)) / (high - low);
  const line = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  return (
    <svg class="chart" role="img" aria-label={label}>
      {ticks.map((tick) => (
        <g key={tick}>
          <line x2="100%" y1={`${y(tick)}%`} y2={`${y(tick)}%`} />
          <text x="-10" y={`${y(tick)}%`}>
            {inFigures(tick, 0)}
          </text>
        </g>
      ))}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${line} 100,100`} />
        <polyline points={line} />
      </svg>
      {points.map(({ value, label }, index) => (
        <circle
          key={index}
          class={points.length > MOST_DOTS ? "faint" : undefined}
          cx={`${x(index)}%`}
          cy={`${y(value)}%`}
          r="4"
        >
          <title>{label}</title>
        </circle>
      ))}
    </svg>
  );
}

/** A few round numbers, from at or below `least` to above `most`. */
function ticksAround(least: number, most: number) {
  const step = [1, 2, 5, 10, 20].find((each) => most - least <= 4 * each) ?? 50;
  const first = Math.floor(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 2 }, (_, i) => (first + i) * step);
}
