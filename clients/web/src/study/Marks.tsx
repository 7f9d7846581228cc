// The moves that an analysis has marked, each with the better one.
import { Grade, type MarkedMove, type Seat } from "@rapsheet/client";
import { t, tx } from "../i18n/index.ts";
import { Name, Sentence, seatClass } from "../ui/Names.tsx";
import { percent } from "./words.ts";

/** The signs are those of chess. */
const GRADES: Partial<Record<Grade, { sign: string; name: string }>> = {
  [Grade.INACCURACY]: { sign: "?!", name: t("Inaccuracy") },
  [Grade.MISTAKE]: { sign: "?", name: t("Mistake") },
  [Grade.BLUNDER]: { sign: "??", name: t("Blunder") },
};

export function Sign({ move: { seat, grade } }: { move: MarkedMove }) {
  return (
    <span class={`sign ${seatClass(seat)}`} aria-hidden="true">
      {GRADES[grade]?.sign}
    </span>
  );
}

export function Mark({ move, seats }: { move: MarkedMove; seats: readonly Seat[] }) {
  const { seat, grade, loss, played, better } = move;
  return (
    <span class="mark">
      <span>
        <Sign move={move} />{" "}
        {tx("{grade} by {name} at event {version}: −{loss} chance", {
          grade: <b>{GRADES[grade]?.name}</b>,
          name: <Name seats={seats} seat={seat} />,
          version: move.version,
          // Rounded down, so that no move seems to have passed the next grade's bound.
          loss: percent(Math.floor(100 * loss + 1e-6) / 100),
        })}
      </span>{" "}
      <span class="played">
        <i>{t("Played:")}</i> <Sentence seats={seats} text={played?.description ?? ""} />
      </span>{" "}
      <span>
        <i>{t("Better:")}</i> <Sentence seats={seats} text={better?.description ?? ""} />
      </span>
    </span>
  );
}
