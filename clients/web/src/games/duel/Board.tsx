import { ViewSchema } from "@rapsheet/client/duel";
import { t } from "../../i18n/index.ts";
import { at } from "../../ui/svg.tsx";
import { open } from "../kit/messages.ts";
import { type BoardProps, InTray } from "../kit/table.tsx";
import { DiceTray } from "./DiceTray.tsx";
import { District } from "./District.tsx";
import { GangMat } from "./GangMat.tsx";
import { centreOf, closeUpOf, EDGE } from "./layout.ts";
import { ids } from "./moves.ts";
import { Powers } from "./Powers.tsx";
import { Scores } from "./Scores.tsx";
import { settlementOf } from "./settlement.ts";
import { Track } from "./Track.tsx";

const CITY = { x: -EDGE.x, y: -EDGE.y, width: 2 * EDGE.x, height: 2 * EDGE.y };

export function Board(props: BoardProps) {
  const { game, acting, picker } = props;
  const view = open(props.game.view, ViewSchema);
  const settlement = settlementOf(props, view);
  const opened = view.districts.find(({ number }) => picker.picked.at(-1) === ids.closeUp(number));
  const close = opened ?? view.districts.find(({ number }) => number === settlement?.district);
  const shared = { view, picker, seats: game.seats };
  return (
    <>
      <div class="side">
        <ul class="mats" aria-label={t("Players")}>
          {view.gangs.map((gang, seat) => (
            <GangMat key={seat} {...{ game, acting, gang, seat }} />
          ))}
        </ul>
        {game.result ? <Scores {...props} view={view} /> : <DiceTray {...props} view={view} />}
      </div>
      <svg class="frame" viewBox={Object.values(CITY).join(" ")} aria-label={t("The city")}>
        <g class={close ? "districts dimmed" : "districts"}>
          {view.districts
            .filter((district) => district !== close)
            .map((district) => (
              <g key={district.number} transform={at(centreOf(district.number))}>
                <District {...shared} district={district} />
              </g>
            ))}
        </g>
        <Track view={view} picker={picker} />
        {opened && <rect {...CITY} fill="transparent" onPointerUp={picker.clear} />}
        {close && (
          <g key={close.number} class="close-up" style={closeUpOf(close.number)}>
            <District {...shared} district={close} settlement={settlement} />
          </g>
        )}
      </svg>
      <InTray>
        <Powers view={view} />
      </InTray>
    </>
  );
}
