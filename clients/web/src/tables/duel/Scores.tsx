import { type Event, unpack } from "@rapsheet/client";
import * as pb from "@rapsheet/client/duel";
import { t } from "../../i18n/index.ts";
import { Name } from "../../ui/Names.tsx";
import type { BoardProps } from "../table.ts";

const SOURCES: Record<pb.Source, string> = {
  [pb.Source.UNSPECIFIED]: "",
  [pb.Source.LOOT]: t("Loot"),
  [pb.Source.CASHED_TILE]: t("Cashed tiles"),
  [pb.Source.TRIBUTE]: t("Tribute"),
  [pb.Source.FENCE]: t("Fence"),
};

const BONUSES: Partial<Record<pb.TileKind, string>> = {
  [pb.TileKind.GAMBLING]: t("Gambling bonus"),
  [pb.TileKind.WEAPONS]: t("Weapons bonus"),
  [pb.TileKind.SMUGGLING]: t("Smuggling bonus"),
};

/** Where each player's points came from. */
export function Scores({
  game,
  events,
  view,
}: Pick<BoardProps, "game" | "events"> & { view: pb.View }) {
  const row = (label: string, points: number[]) => (
    <tr key={label}>
      <th scope="row">{label}</th>
      {points.map((each, seat) => (
        <td key={seat}>{each}</td>
      ))}
    </tr>
  );
  return (
    <section class="card scores">
      <table aria-label={t("Final score")}>
        <thead>
          <tr>
            <th scope="col">{t("Points")}</th>
            {view.gangs.map((_, seat) => (
              <th key={seat} scope="col">
                <Name seats={game.seats} seat={seat} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{[...pointsBySource(events)].map(([label, points]) => row(label, points))}</tbody>
        <tfoot>
          {row(
            t("Total"),
            view.gangs.map(({ score }) => score),
          )}
        </tfoot>
      </table>
    </section>
  );
}

function pointsBySource(events: Event[]) {
  const rows = new Map(
    [pb.Source.LOOT, pb.Source.CASHED_TILE].map((each) => [SOURCES[each], [0, 0]]),
  );
  function add(label: string, { seat = 0, points }: { seat?: number; points: number }) {
    const sums = rows.get(label) ?? [0, 0];
    rows.set(label, sums.with(seat, (sums[seat] ?? 0) + points));
  }
  for (const { payload } of events) {
    const start = unpack(payload, pb.HeadStartGivenSchema);
    if (start?.headStart?.points)
      add(t("Head start"), { ...start, points: start.headStart.points });
    const scored = unpack(payload, pb.PointsScoredSchema);
    if (scored) add(SOURCES[scored.source], scored);
    const bonus = unpack(payload, pb.BusinessScoredSchema);
    if (bonus) add(BONUSES[bonus.business] ?? "", bonus);
  }
  return rows;
}
