// Each seat's chance of winning, from the game's start to its end.
import type { Analysis, Seat } from "@rapsheet/client";
import { useMemo } from "preact/hooks";
import { t } from "../i18n/index.ts";
import { Name, seatClass } from "../ui/Names.tsx";
import { Sign } from "./Marks.tsx";
import { percent } from "./words.ts";

/** A seat's line has its own dashes as well as its colour. */
const DASHES = ["none", "5 3", "1.5 3", "9 3 1.5 3", "12 4", "1.5 2 1.5 7"];
/** More signs would hide the lines. The list of marked moves has them all. */
const MOST_SIGNS = 8;

const dashesOf = (seat: number) => DASHES[seat % DASHES.length];

export function Chart({
  analysis,
  first,
  last,
}: {
  analysis: Analysis;
  first: number;
  last: number;
}) {
  return useMemo(() => {
    const { seats, chances, markedMoves } = analysis;
    const x = (version: number) => (100 * (version - first)) / Math.max(1, last - first);
    const pointsOf = (seat: number) =>
      chances.map(({ version, win }) => `${x(version)},${100 * (1 - (win[seat] ?? 0))}`).join(" ");
    const worst = markedMoves.toSorted((a, b) => a.loss - b.loss).slice(-MOST_SIGNS);
    return (
      <div class="chances" aria-hidden="true">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="half" d="M0 50H100" />
          {seats.map(({ seat }) => (
            <g key={seat} class={seatClass(seat)}>
              <polygon points={`0,100 ${pointsOf(seat)} 100,100`} />
              <polyline points={pointsOf(seat)} stroke-dasharray={dashesOf(seat)} />
            </g>
          ))}
        </svg>
        {worst.map((move) => {
          const chance = chances.findLast((each) => each.version <= move.version)?.win[move.seat];
          const place = { left: `${x(move.version)}%`, bottom: `${100 * (chance ?? 0)}%` };
          return (
            <span key={move.version} class="pin" style={place}>
              <Sign move={move} />
            </span>
          );
        })}
      </div>
    );
  }, [analysis, first, last]);
}

/** Which line is whose, and each seat's chance at the moment shown. */
export function Legend({ seats, win }: { seats: readonly Seat[]; win: number[] }) {
  return (
    <ul class="chances-legend" aria-label={t("Chances of winning")}>
      {seats.map(({ seat }) => (
        <li key={seat}>
          <svg class={seatClass(seat)} viewBox="0 0 24 4" aria-hidden="true">
            <polyline points="0,2 24,2" stroke-dasharray={dashesOf(seat)} />
          </svg>
          <Name seats={seats} seat={seat} /> <span>{percent(win[seat] ?? 0)}</span>
        </li>
      ))}
    </ul>
  );
}
