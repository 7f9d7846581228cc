import { ViewSchema } from "@rapsheet/client/duel";
import { open } from "../any.ts";
import type { BoardProps } from "../table.ts";
import { District } from "./District.tsx";
import { GangMat } from "./GangMat.tsx";
import { REACH, TRACK } from "./layout.ts";
import { DiceTray, Powers } from "./Supplies.tsx";
import { Track } from "./Track.tsx";

const [X, Y] = [REACH.x + TRACK / 2 + 2, REACH.y + TRACK / 2 + 2];

export function Board(props: BoardProps) {
  const { game, picker } = props;
  const view = open(props.view, ViewSchema);
  return (
    <>
      <div class="board duel">
        <DiceTray {...props} view={view} />
        <svg class="frame" viewBox={`${-X} ${-Y} ${2 * X} ${2 * Y}`} aria-label="The city">
          <Track view={view} picker={picker} />
          {view.districts.map((district) => (
            <District key={district.number} {...{ district, view, picker }} seats={game.seats} />
          ))}
        </svg>
        <Powers {...props} view={view} />
      </div>
      <ul class="tray mats" aria-label="Players">
        {view.gangs.map((gang, seat) => (
          <GangMat key={seat} game={game} gang={gang} seat={seat} />
        ))}
      </ul>
    </>
  );
}
