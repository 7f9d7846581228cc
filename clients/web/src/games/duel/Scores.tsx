import * as pb from "@rapsheet/client/duel";
import type { GameEvent } from "@rapsheet/client/table";
import { t } from "../../i18n/index.ts";
import { Name } from "../kit/Mat.tsx";
import { openIf } from "../kit/messages.ts";
import type { BoardProps } from "../kit/table.tsx";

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
export function Scores({ game, view }: Pick<BoardProps, "game"> & { view: pb.View }) {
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
        <tbody>
          {[...pointsBySource(game.events)].map(([label, points]) => row(label, points))}
        </tbody>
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

function pointsBySource(events: GameEvent[]) {
  const rows = new Map(
    [pb.Source.LOOT, pb.Source.CASHED_TILE].map((each) => [SOURCES[each], [0, 0]]),
  );
  function add(label: string, { seat = 0, points }: { seat?: number; points: number }) {
    const sums = rows.get(label) ?? [0, 0];
    rows.set(label, sums.with(seat, (sums[seat] ?? 0) + points));
  }
  for (const event of events) {
    const start = openIf(event, pb.HeadStartGivenSchema);
    if (start?.headStart?.points)
      add(t("Head start"), { ...start, points: start.headStart.points });
    const scored = openIf(event, pb.PointsScoredSchema);
    if (scored) add(SOURCES[scored.source], scored);
    const bonus = openIf(event, pb.BusinessScoredSchema);
    if (bonus) add(BONUSES[bonus.business] ?? "", bonus);
  }
  return rows;
}
